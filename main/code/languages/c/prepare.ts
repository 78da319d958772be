/**
 * The grammars know nothing of what macros expand to, and conditionals can cut through any
 * construct. So the conditionals are blanked out, and so are the macros that only decorate.
 */

const COMMENTS_AND_STRINGS =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|R"(\w*)\([^]*?\)\1"|"(?:\\[^]|[^"\\\n])*"|'(?:\\.\w{0,8}|[^'\\\n])'/g;
const DIRECTIVES = /^[ \t]*#[ \t]*(\w*)((?:\\\r?\n|.)*)/gm;

const MACRO = String.raw`\b(?:_*[A-Z][A-Z\d]*_[A-Z\d_]*|[A-Z]{3,}\d*)\b`;
const ARGUMENTS = String.raw`\((?:[^()]|\([^()]*\))*\)`;
const DEEP_ARGUMENTS = String.raw`\((?:[^()]|${ARGUMENTS})*\)`;
const DECORATION = `${MACRO}(?:${ARGUMENTS})?`;
const TAKES_TYPE = String.raw`(?:${MACRO}|\b(?:(?:min|max|clamp)_t|alloc_percpu\w*|sizeof_field))`;
const NOT_A_TYPE = String.raw`(?!(?:return|else|new|delete|throw|case|goto|do|co_\w+|operator)\b)`;

/** In each, the group is what gets blanked. */
const DECORATIONS = [
  // struct GLOW_EXPORT Lamp : Light {
  String.raw`\b(?:class|struct|union)\s+((?:${DECORATION}\s+){1,3})(?!final\b)[\w:]+\s*(?:final\s*)?[:{]`,
  // GLOW_EXPORT int dim(
  String.raw`^[ \t]*(?:template ?<[^;{}\n]*> )?(?:(?:static|extern|inline|virtual|friend|constexpr)\s+)*((?:${DECORATION}\s+){1,3})(?=template\b|(?:const\s+)?(?!const\b)${NOT_A_TYPE}[a-zA-Z_][\w:]*(?:<[^;(){}]*>)?[\s*&]+[a-zA-Z_~])`,
  // template <class T, GLOW_ENABLE_IF(is_lamp<T>::value)>
  String.raw`(,\s*[A-Z_]*(?:ENABLE_IF|REQUIRES)\w*${DEEP_ARGUMENTS})\s*>`,
  // GLOW_TRY { … } GLOW_CATCH(...) { … }
  String.raw`^[ \t]+([A-Z][A-Z_]*_(?:TRY|CATCH${ARGUMENTS}))\s*\{`,
  // GLOW_PRAGMA(push_options)
  String.raw`^[ \t]*([A-Z_]*(?:PRAGMA|DIAGNOSTIC|WARNING_(?:PUSH|POP|DISABLE))\w*${DEEP_ARGUMENTS})[ \t]*\r?$`,
  // extern template class Lamp<int>;
  String.raw`^(extern template\b[^;{}]*;)`,
  // new Lamp*[count]
  String.raw`\bnew [\w:]+ ?(\*+)\[`,
  // int WINAPI dim(
  String.raw`^[ \t]*(?:(?:static|extern|inline|const|unsigned)\s+)*${NOT_A_TYPE}(?!(?:static|extern|inline|const|unsigned|virtual|explicit|constexpr|friend|struct|enum|union|typedef)\b)\w+[ \t*]+(${MACRO})\s+[\w:]+\(`,
  // void dim() const LOCKS_EXCLUDED(mutex);
  String.raw`^[ \t]*(?!(?:if|for|while|else|return|do)\b)\w[\w:<>,]{0,99}[ \t*&][\w:<>,*& \t~]{0,199}${ARGUMENTS}(?:\s*(?:const|override|noexcept))*((?:\s+${DECORATION}){1,3})\s*(?:[;{:]|= 0|override)`,
  // int level GUARDED_BY(mutex);
  String.raw`[\w>*&][ \t]+[a-z]\w*(?:\[[\w:]*\])?\s+(\w*GUARDED_BY${ARGUMENTS})`,
  // emit changed(level);
  String.raw`\b(emit|Q_EMIT)[ \t]+[a-zA-Z_][\w.>:-]*\(`,
  // private slots:
  String.raw`\b(?:public|protected|private)\s+(slots|Q_SLOTS)\s*:`,
  // Q_PROPERTY(int level READ level)
  String.raw`^[ \t]*((?:Q_(?:PROPERTY|ENUMS?|FLAGS?|DECLARE_\w+|DISABLE_COPY\w*|INTERFACES|CLASSINFO)|QML_\w+)${ARGUMENTS};?)`,
  // static int __init dim(void __user *level)
  String.raw`(?<=[ \t*(])(__(?:(?:dev|mem|cpu|net_)?(?:init|exit)(?:data|const|_or_module)?|user|iomem|rcu|percpu|force|kernel|bitwise|must_check|(?:maybe|always)_unused|read_mostly|ro_after_init|packed|cold|weak|pure|noreturn|visible|sched|ref|used|randomize_layout|nonstring|(?:__)?cacheline_aligned\w*|(?:aligned|printf|acquires|releases|must_hold|counted_by|section|free)(?:${ARGUMENTS})))(?![\w(])`,
  // asmlinkage void dim(
  String.raw`(?<![\w.>])(asmlinkage|noinstr|notrace|noinline(?:_for_stack)?|__always_inline|__head)\s+(?=[\w*])`,
  // min_t(unsigned int, a, b)
  String.raw`${TAKES_TYPE}\((?:\s*\w+,)?\s*((?:(?:struct|union|enum|unsigned|const|long)\s+)+)\w+[ *]*[,)]`,
  // CAST(void *, lamp)
  String.raw`${TAKES_TYPE}\(\s*\w+ ?(\*+),`,
  // static DEFINE_MUTEX(lock);
  String.raw`^[ \t]*(static(?: const)?)[ \t]+${MACRO}${DEEP_ARGUMENTS}\s*;`,
  // case 1 ... 9:
  String.raw`\bcase\s[^:.\n]+(\.\.\.[^:\n]+):`,
  // container_of(node, struct lamp, link)
  String.raw`,\s*(struct)\s+\w+\s*,`,
  // Q_OBJECT or BEGIN_NAMESPACE, alone between declarations
  String.raw`(?:[;{}]|(?<![^]))\s*\n((?:[ \t]*[A-Z_][A-Z\d]*_[A-Z\d_]*[ \t]*\r?\n){1,3})(?=\s*(?:$(?![^])|(?:public|private|protected|namespace|class|struct|template|typedef|using|enum|static|extern|void|int|inline|constexpr|signals|Q_SIGNALS)\b))`,
].map((pattern) => new RegExp(pattern, 'dgm'));

/** `GLOW_API Lamp(`, in which the macro could also be the type that a function returns. */
const BEFORE_TYPELESS = new RegExp(
  String.raw`^[ \t]*(?:(?:explicit|inline|constexpr|virtual)\s+)*((?:${MACRO}\s+){1,3})(?:explicit\s+)?(?:\w+::)*?(?:(\w+)::)?(~\w+|operator [\w *&:]+|\w+)\(`,
  'dgm',
);

const LOOP_MACRO = new RegExp(
  String.raw`^([ \t]+\w*(?:for_each|foreach)\w*[ \t]*${DEEP_ARGUMENTS})(?: (?=\{)|(?=\r?\n\s*[{a-z*]))`,
  'gm',
);

const BARE_EXPORT = /^(?:\w*EXPORT_SYMBOL\w*|module_(?:init|exit))\(\w+\)(?=\r?$)/gm;

type Span = [start: number, end: number];

interface Conditional {
  /** Each from the end of its directive to the start of the next. */
  branches: { span: Span; isDead: boolean }[];
}

export function withoutPreprocessorNoise(text: string): string {
  const source = text.replace(
    /^([ \t]*)(signals|Q_SIGNALS)(?=\s*:\s*$)/gm,
    (_, indent: string, word: string) => indent + 'public'.padEnd(word.length),
  );
  const bare = source.replace(COMMENTS_AND_STRINGS, blank);
  const conditionals = conditionalSpans(bare);
  let code = blanked(bare.replace(DIRECTIVES, blank), conditionals);
  const spans = [...conditionals];
  for (const pattern of DECORATIONS) {
    const found = [...code.matchAll(pattern)].map((match) => match.indices?.[1] as Span);
    code = blanked(code, found);
    spans.push(...found);
  }
  spans.push(...constructorDecorations(code));
  // A comment that starts on a directive's line may go on below it.
  const comments = [...source.matchAll(COMMENTS_AND_STRINGS)].filter(([text]) => {
    return text.startsWith('/*') && text.includes('\n');
  });
  const ends = new Set(conditionals.map(([, end]) => end));
  for (const { 0: text, index } of comments) {
    if (ends.has(index + text.search(/\r?\n/))) spans.push([index, index + text.length]);
  }
  // `list_for_each(item, list) {` is read as a call and then a block.
  return blanked(source, spans).replace(LOOP_MACRO, '$1;').replace(BARE_EXPORT, '$&;');
}

/** The macros before constructors, destructors and conversions, which return no type. */
function constructorDecorations(code: string): Span[] {
  const heads = code.matchAll(/\b(?:class|struct|union)\s+(\w+)[^;(){}]{0,300}\{/g);
  const types = new Set(Array.from(heads, ([, name]) => name));
  return [...code.matchAll(BEFORE_TYPELESS)]
    .filter(
      ({ 2: owner, 3: name = '' }) =>
        /^(~|operator )/.test(name) || (owner ? name === owner : types.has(name)),
    )
    .map(({ indices }) => indices?.[1] as Span);
}

/** The conditional directives, and the branches that cannot stand beside the first. */
function conditionalSpans(code: string): Span[] {
  const spans: Span[] = [];
  const open: Conditional[] = [];
  for (const { 0: line, 1: directive = '', 2: condition = '', index } of code.matchAll(
    DIRECTIVES,
  )) {
    if (!/^(if|el|endif)/.test(directive)) continue;
    const end = index + line.length;
    spans.push([index, end]);
    if (directive.startsWith('if')) open.push({ branches: [] });
    const { branches = [] } = open.at(-1) ?? {};
    const previous = branches.at(-1);
    if (previous) previous.span[1] = index;
    if (directive !== 'endif') {
      branches.push({ span: [end, end], isDead: condition.trim() === '0' });
      continue;
    }
    open.pop();
    const live = branches.filter(({ isDead }) => !isDead);
    const canCoexist = live.length < 2 || live.every(({ span }) => isWhole(code.slice(...span)));
    const kept = canCoexist ? live : live.slice(0, 1);
    spans.push(...branches.filter((branch) => !kept.includes(branch)).map(({ span }) => span));
  }
  return spans;
}

/** Whether a branch holds whole statements or declarations. */
function isWhole(branch: string): boolean {
  const code = branch.replace(DIRECTIVES, '').trim();
  const count = (bracket: string): number => code.split(bracket).length;
  return count('{') === count('}') && count('(') === count(')') && /(^|[;},])$/.test(code);
}

function blanked(text: string, spans: readonly Span[]): string {
  let result = '';
  for (const [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    if (end <= result.length) continue;
    result += text.slice(result.length, Math.max(start, result.length));
    result += blank(text.slice(result.length, end));
  }
  return result + text.slice(result.length);
}

function blank(text: string): string {
  return text.replace(/[^\r\n]+/g, (run) => ' '.repeat(run.length));
}
