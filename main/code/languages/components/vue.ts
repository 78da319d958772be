import { words } from '../language';
import { endOf, readRawElement, readTag, Script, type Attribute, type Tag } from './script';

const VOID_ELEMENTS = words('area base br col embed hr img input link meta source track wbr');
const BUILT_IN = words('Component KeepAlive Slot Suspense Teleport Transition TransitionGroup');

interface OpenElement {
  name: string;
  /** How many blocks of the script end with it. */
  blocks: number;
}

export function vueAsScript(source: string): string {
  const script = new Script(source);
  const open: OpenElement[] = [];
  const close = (depth: number, offset: number): void => {
    for (const { blocks } of open.splice(depth)) script.add(offset, '}'.repeat(blocks));
  };
  const next = /<!--|<[a-z]|<\/([\w.-]+)|\{\{/gi;
  for (let found = next.exec(source); found; found = next.exec(source)) {
    const start = found.index;
    if (found[0] === '<!--') {
      next.lastIndex = endOf(source, '-->', start);
    } else if (found[0] === '{{') {
      next.lastIndex = endOf(source, '}}', start);
      script.addExpression(start, source.slice(start + 2, next.lastIndex - 2));
    } else if (found[1] !== undefined) {
      const depth = open.findLastIndex(({ name }) => name === found[1]);
      if (depth !== -1) close(depth, start);
    } else {
      const tag = readTag(source, start);
      if (isRaw(tag, open.length)) {
        next.lastIndex = readRawElement(source, tag, script);
        continue;
      }
      next.lastIndex = tag.end;
      open.push({ name: tag.name, blocks: addElement(tag, script) });
      if (tag.isSelfClosing || VOID_ELEMENTS.has(tag.name)) close(open.length - 1, tag.end);
    }
  }
  close(0, source.trimEnd().length);
  return script.finish();
}

/** At the top, only a template in HTML is markup. */
function isRaw({ name, attributes }: Tag, depth: number): boolean {
  const language = attributes.find((each) => each.name === 'lang')?.value ?? 'html';
  if (depth === 0) return name !== 'template' || language !== 'html';
  return name === 'style' || attributes.some((each) => each.name === 'v-pre');
}

/** Returns the number of blocks that it opens. */
function addElement({ name, start, attributes }: Tag, script: Script): number {
  const component = name.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());
  const isComponent = /^[A-Z]|[-.]/.test(name) && /^[\w.]+$/.test(component);
  if (isComponent && !BUILT_IN.has(component)) {
    script.add(start, `;${name.includes('.') ? name : component}();`);
  }
  return attributes.filter((attribute) => addDirective(attribute, script)).length;
}

/** Returns whether it opens a block, in which the names that it binds hide the script's. */
function addDirective({ name, value, offset }: Attribute, script: Script): boolean {
  if (!/^(v-|[:@#])/.test(name) || value.trim() === '') return false;
  const [, item, items] =
    /^\s*\(?\s*(\{[^]*?\}|\[[^]*?\]|[\w$]+)[^]*?\s(?:in|of)\s([^]*)/.exec(value) ?? [];
  if (name === 'v-for') {
    if (item) script.add(offset, `;for (const ${item} of ${items}) {`);
    return item !== undefined;
  }
  if (/^(#|v-slot)/.test(name)) {
    script.add(offset, `;{let ${value} = undefined;`);
    return true;
  }
  if (/^(@|v-on:)/.test(name)) script.add(offset, `;{${value}};`);
  else script.addExpression(offset, value);
  return false;
}
