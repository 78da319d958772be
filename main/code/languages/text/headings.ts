import { blocksOf } from '../../../platform/markdown';
import { Lines } from '../../extraction/lines';

/** Begins a part of a text file, which runs up to the next entry of its level or a lower one. */
export interface Entry {
  kind: 'section' | 'key';
  name: string;
  line: number;
  level: number;
}

/** Gives the entries in the order of the file. Broken text gives those that can be made out. */
export type Outliner = (text: string) => Entry[];

const FRONT_MATTER = /^---\n[^]*?\n---(?=\n|$)/;
const UNDERLINED = /^(?:([=\-~^*#"+`])\1{2,}\n)? ?(\S.*)\n([=\-~^*#"+`])\3{2,}$/gm;

export const markdownHeadings: Outliner = (text) => {
  const lines = new Lines(text);
  let from = FRONT_MATTER.exec(text)?.[0].length ?? 0;
  return blocksOf(text.slice(from)).flatMap(({ text: block, heading }) => {
    const start = Math.max(from, text.indexOf(block, from));
    from = start + block.length;
    return heading?.title ? section(heading.title, lines.at(start), heading.level) : [];
  });
};

/** As in reStructuredText, a style of underline takes its level from when it is first used. */
export const underlinedHeadings: Outliner = (text) => {
  const lines = new Lines(text);
  const styles: string[] = [];
  return [...text.matchAll(UNDERLINED)].map(({ 1: above = '', 2: name = '', 3: below, index }) => {
    if (!styles.includes(above + below)) styles.push(above + below);
    return section(name, lines.at(index), styles.indexOf(above + below) + 1);
  });
};

/** The groups are `name`, with a `level` or `marks` to count, or else a `part` of the top level. */
export function matching(pattern: RegExp): Outliner {
  return (text) => {
    const lines = new Lines(text);
    return [...text.matchAll(pattern)].map(({ groups = {}, index }) => {
      const { name, part = '', level, marks } = groups;
      return section(name ?? part, lines.at(index), Number(level ?? marks?.length ?? 0));
    });
  };
}

function section(name: string, line: number, level: number): Entry {
  return { kind: 'section', name: name.trim(), line, level };
}
