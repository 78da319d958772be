import { posix } from 'node:path';
import { Flag } from '../../extraction/declaration';
import { addMember, declared, draftDeclaration, member } from '../../extraction/drafts';
import type { FileReader } from '../../extraction/file-reader';
import { typescript } from '../javascript';
import { layout } from '../javascript/layout';
import type { SourceLanguage } from '../language';
import { svelteAsScript } from './svelte';
import { vueAsScript } from './vue';

/** A component is read as TypeScript, with its markup rewritten as statements on the same lines. */
function componentLanguage(title: string, asScript: (text: string) => string): SourceLanguage {
  const id = title.toLowerCase();
  return {
    ...typescript,
    id,
    title,
    extensions: [`.${id}`],
    testPaths: /(^|\/)(test|specs?)\/|[._-](test|spec)\.\w+$/i,
    // Its script may be plain JavaScript, and its compiler supplies names.
    checks: undefined,
    prepare: (text, parse) => typescript.prepare?.(asScript(text), parse) ?? text,
    layout: { ...layout, markup: markupOf },
    readFile: readComponent,
  };
}

/** Tags, text and styles, which the script that stands for a component leaves out. */
function markupOf(text: string): string {
  return text.replace(/<script\b.*?<\/script>|<!--.*?-->/gs, '').replace(/[\s'";,()]/g, '');
}

export const componentLanguages = [
  componentLanguage('Svelte', svelteAsScript),
  componentLanguage('Vue', vueAsScript),
];

/** The file as a whole is a function, which is its default export and runs its top-level code. */
function readComponent(file: FileReader): void {
  const name = posix.parse(file.path).name;
  const component = draftDeclaration('function', 'default', Flag.ExportOnly);
  file.defineSymbol(component, { name, kind: 'function', node: 0, exported: true });
  const { endLine } = file.symbols.at(0);
  const symbol = component.symbol ?? 0;
  Object.assign(file.symbols.at(symbol), {
    startLine: 1,
    docLine: 1,
    endLine,
    signature: `<${name}>`,
  });
  typescript.readFile(file);
  for (const use of file.uses) if (use[2] === 0 && use[0] !== 'imports') use[2] = symbol;

  // A script that exports a table of options lets the markup see what is in it.
  for (const options of file.module.members?.filter((each) => each.name === 'default') ?? []) {
    options.owner = undefined;
    const [value = declared(options)] = options.values ?? [];
    const table = value[0] === 'call' && value[2] ? (value[2] as typeof value) : value;
    file.module.opens = ['methods', 'computed', 'components'].map((group) => member(table, group));
  }
  addMember(file.module, component);
}
