/** Builds a script in which each piece stands on the line where it stood in the component. */
export class Script {
  private text = '';
  private offset = 0;
  private linesOwed = 0;

  constructor(private readonly source: string) {}

  /** Pieces must come in the order of their offsets. */
  add(offset: number, code: string): void {
    this.linesOwed += lineBreaksIn(this.source.slice(this.offset, offset));
    this.offset = Math.max(this.offset, offset);
    const breaks = Math.max(0, this.linesOwed);
    this.text += '\n'.repeat(breaks) + code;
    this.linesOwed -= breaks + lineBreaksIn(code);
  }

  addExpression(offset: number, code: string): void {
    if (code.trim() !== '') this.add(offset, `;[${code}];`);
  }

  finish(): string {
    // The last line must exist even if it holds only markup.
    this.add(this.source.trimEnd().length, ';');
    return this.text;
  }
}

export interface Attribute {
  name: string;
  value: string;
  /** Where the value begins, or the name if there is none. */
  offset: number;
}

export interface Tag {
  name: string;
  start: number;
  end: number;
  attributes: Attribute[];
  isSelfClosing: boolean;
}

/** Given the offset of an opening brace, the offset after its partner. */
type SkipBraces = (source: string, start: number) => number;

/** Reads the opening tag at `start`. With `skipBraces`, braces hold code in which anything goes. */
export function readTag(source: string, start: number, skipBraces?: SkipBraces): Tag {
  let at = start + 1;
  const readUntil = (end: RegExp): string => {
    const from = at;
    while (at < source.length && !end.test(source.slice(at, at + 2))) {
      at = skipBraces && source[at] === '{' ? skipBraces(source, at) : at + 1;
    }
    return source.slice(from, at);
  };
  const name = readUntil(/^[\s/>]/);
  const attributes: Attribute[] = [];
  for (readUntil(/^[^\s/]/); at < source.length && source[at] !== '>'; readUntil(/^[^\s/]/)) {
    const attribute = { offset: at, name: readUntil(/^([\s=>]|\/>)/), value: '' };
    attributes.push(attribute);
    readUntil(/^\S/);
    if (source[at] !== '=') continue;
    at++;
    readUntil(/^\S/);
    const quote = /["']/.test(source[at] ?? '') ? source[at++] : undefined;
    attribute.offset = at;
    attribute.value = readUntil(quote === '"' ? /^"/ : quote ? /^'/ : /^([\s>]|\/>)/);
    if (quote) at++;
  }
  return { name, start, end: at + 1, attributes, isSelfClosing: source[at - 1] === '/' };
}

/** Copies the content of a script element, and returns where that of any raw element ends. */
export function readRawElement(source: string, tag: Tag, script: Script): number {
  if (tag.isSelfClosing) return tag.end;
  const end = endOf(source, `</${tag.name}`, tag.end);
  const type = tag.attributes.find(({ name }) => name === 'type')?.value ?? 'module';
  if (tag.name === 'script' && /module|script/.test(type)) {
    const code = source.slice(tag.end, end).replace(/<\/script$/, '');
    // A comment on the last line would swallow what follows it there.
    script.add(tag.end, code.replace(/(^|\s)\/\/[^\n'"`]*$/, ''));
  }
  return end;
}

/** The offset after the next `closer`, or the end of the source. */
export function endOf(source: string, closer: string, from: number): number {
  const index = source.indexOf(closer, from);
  return index === -1 ? source.length : index + closer.length;
}

function lineBreaksIn(text: string): number {
  return text.split('\n').length - 1;
}
