/** Edits to one definition. Every line keeps its number, so errors can be told from the old ones. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';

export const KINDS = ['rename', 'delete', 'move', 'required', 'optional', 'interface'] as const;
/** A moved function lacks its imports there, so nothing in these files is scored. */
export const NEW_HOME = /moved_\d+/;

const SPELLINGS = {
  '.ts': { required: 'added_: number', optional: 'added_?: number', method: 'added_(): void;' },
  '.py': { required: 'added_', optional: 'added_=None' },
  '.go': { required: 'added_ int', optional: 'added_ ...int', method: 'Added_();' },
  '.java': { required: 'int added_', optional: 'int... added_', method: 'void added_();' },
};

/** Whether this kind of mutation applies to a symbol. Python's interfaces are its overridden methods. */
export function suits(kind, symbol, isOverridden: boolean) {
  const isJava = symbol.file_path.endsWith('.java');
  if (kind === 'interface')
    return symbol.file_path.endsWith('.py') ? isOverridden : symbol.kind === 'interface';
  if (symbol.qualified_name.endsWith(`${symbol.name}.${symbol.name}`)) return false;
  if (kind === 'move' && !isJava)
    return symbol.kind === 'function' && symbol.name === symbol.qualified_name;
  return symbol.kind === 'function' || symbol.kind === 'method';
}

/** False where the definition is not of a shape that this can edit. */
export function mutate(root: string, symbol, kind, serial: number) {
  const { file_path, name } = symbol;
  const extension = extname(file_path);
  const spelling = SPELLINGS[extension];
  return rewrite(root, symbol, (text) => {
    if (symbol.kind === 'interface') {
      const head = new RegExp(`(interface ${name}\\b|\\b${name} interface)[^{]*{$`, 'm');
      return (
        head.test(text) && text.replace(head, `$& ${spelling.method.replace('_', `_${serial}`)}`)
      );
    }
    const head = new RegExp(`(?<![\\w.@#])${name}(<[^()]*>)?\\(([^()]*)\\)`).exec(text);
    if (!head || /overload|\.setter/.test(text)) return false;
    if (/[=(]/.test(text.slice(0, head.index).replace(/^func \(.*?\)|@.*/g, ''))) return false;
    const [whole, generics = '', list] = head;
    if (kind === 'rename') return text.replace(whole, () => `${name}Anew${generics}(${list})`);
    if (kind === 'move')
      writeNewHome(join(root, dirname(file_path)), `moved_${serial}`, extension, text);
    if (kind === 'delete' || kind === 'move') return blanked(text, symbol);

    const parameter = kind === 'optional' ? spelling.optional : spelling.required;
    if (/^\s*(@(\w+\.)?(cached_)?property|(\w+ )*[gs]et )/m.test(text.slice(0, head.index)))
      return false;
    if (/\.\.\.|\/\/|#/.test(list) || (extension === '.py' && list.includes('*'))) return false;
    if (kind !== 'optional' && /[=?]/.test(list)) return false;
    // In Go, either all parameters have names or none has.
    if (extension === '.go' && list !== '' && !/\w\s+[^\s,]/.test(list.replaceAll(', ', ',')))
      return false;
    const comma = /(^|,)\s*$/.test(list) ? '' : ', ';
    return text.replace(whole, () => `${name}${generics}(${list}${comma}${parameter})`);
  });
}

export function remove(root: string, symbol) {
  rewrite(root, symbol, (text) => blanked(text, symbol));
}

function rewrite(root: string, { file_path, start_line, end_line }, change) {
  const lines = readFileSync(join(root, file_path), 'utf8').split('\n');
  const changed = change(lines.slice(start_line - 1, end_line).join('\n'));
  if (!changed) return false;
  lines.splice(start_line - 1, end_line - start_line + 1, changed);
  writeFileSync(join(root, file_path), lines.join('\n'));
  return true;
}

/** No two lines are alike, so that a diff cannot pair the wrong ones. */
function blanked(text: string, { file_path, start_line }) {
  const isPython = file_path.endsWith('.py');
  const lines = text.split('\n').map((_, at) => `${isPython ? '#' : '//'} ${start_line + at}`);
  return (isPython ? `${/^ */.exec(text)[0]}pass ` : '') + lines.join('\n');
}

function writeNewHome(folder: string, name: string, extension: string, text: string) {
  const path = join(folder, extension === '.go' ? name : '', name + extension);
  const whole = {
    '.ts': `${text}\nexport {};`,
    '.go': `package ${name}\n\n${text}`,
    '.java': `abstract class ${name} {\n${text}\n}`,
  };
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${whole[extension] ?? text}\n`);
}
