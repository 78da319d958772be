import { endOf, readRawElement, readTag, Script, type Tag } from './script';

const NAME = /^[\w$]+(\.[\w$]+)*$/;
/** A brace, or a string, comment or pattern in which braces do not count. */
const CODE_TOKEN =
  /[{}]|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[^])*`|\/\*[^]*?\*\/|(?<=\s)\/\/.*|(?<=[(,=] ?)\/(?:[^/\\\n]|\\.)+\//g;

export function svelteAsScript(source: string): string {
  const script = new Script(source);
  const next = /<!--|<[a-z]|\{/gi;
  for (let found = next.exec(source); found; found = next.exec(source)) {
    const start = found.index;
    if (found[0] === '<!--') {
      next.lastIndex = endOf(source, '-->', start);
    } else if (found[0] === '{') {
      next.lastIndex = skipBraces(source, start);
      script.add(start, statementFor(source.slice(start + 1, next.lastIndex - 1)));
    } else {
      const tag = readTag(source, start, skipBraces);
      const isRaw = tag.name === 'script' || tag.name === 'style';
      if (!isRaw) addElement(tag, script);
      next.lastIndex = isRaw ? readRawElement(source, tag, script) : tag.end;
    }
  }
  return script.finish();
}

function addElement({ name, start, attributes }: Tag, script: Script): void {
  if (NAME.test(name) && /^[A-Z]|\./.test(name)) script.add(start, `;${name}();`);
  for (const { name, value, offset } of attributes) {
    const [, directive, target = ''] = /^(\w+):([^|]+)/.exec(name) ?? [];
    if (/^(use|transition|in|out|animate)$/.test(directive ?? '') && NAME.test(target)) {
      script.add(offset, `;${target}();`);
    }
    const text = name.startsWith('{') ? name : value;
    for (let open = text.indexOf('{'); open !== -1;) {
      const end = skipBraces(text, open);
      script.add(offset + open, statementFor(text.slice(open + 1, end - 1)));
      open = text.indexOf('{', end);
    }
  }
}

/** Blocks become blocks, so that the names which they bind hide the script's. */
function statementFor(content: string): string {
  const [, keyword, rest = ''] = /^\s*([#:@]\w+(?: if\b)?|\/\w+\s*$)([^]*)/.exec(content) ?? [];
  if (/^\s*(const|let)\s/.test(content)) return `;${content};`;
  if (keyword === undefined) return `;[${content}];`;
  if (keyword.startsWith('/')) return '}';
  switch (keyword) {
    case '#each':
      return loopFor(rest);
    case '#snippet':
      return `;function ${rest} {`;
    case '#await': {
      const [promise, name] = rest.split(/\s(?:then|catch)\b/);
      return `;{const $$promise = ${promise}; ${settled(name)}`;
    }
    case ':then':
      return `;${settled(rest)}`;
    case ':catch':
      return rest.trim() ? `;let ${rest} = undefined;` : '';
    case '@const':
      return `;const ${rest};`;
    default:
      return `;${keyword.startsWith('#') ? '{' : ''}[${rest}];`;
  }
}

function settled(name = ''): string {
  return name.trim() ? `const ${name} = await $$promise;` : '';
}

function loopFor(head: string): string {
  const [, items, item, key = ''] =
    /^([^]*)\sas\s+(\{[^]*\}|\[[^]*?\]|[\w$]+)\s*(?:,\s*[\w$]+\s*)?(\([^]*\))?\s*$/.exec(head) ??
    [];
  return item ? `;for (const ${item} of ${items}) {[${key}];` : `;{[${head}];`;
}

function skipBraces(source: string, start: number): number {
  let depth = 0;
  CODE_TOKEN.lastIndex = start;
  for (let token = CODE_TOKEN.exec(source); token; token = CODE_TOKEN.exec(source)) {
    if (token[0] === '{') depth++;
    else if (token[0] === '}' && --depth === 0) return CODE_TOKEN.lastIndex;
  }
  return source.length;
}
