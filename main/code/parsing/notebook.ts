import { findNodeAtLocation, parseTree, type Node, type ParseError } from 'jsonc-parser';
import { Lines } from '../extraction/lines';

/** The Python in a Jupyter notebook, as one program. */
export interface Notebook {
  code: string;
  /** For each line of `code`, the line of the file that holds it. */
  lines: number[];
  /** Where in the file each piece of a code cell begins and ends. */
  pieces: [start: number, end: number][];
}

/** A cell that begins with any other `%%` magic is in another language. */
const FOREIGN_CELL = /^%%(?!time|capture|prun)/;

export function isNotebook(path: string): boolean {
  return /\.ipynb$/i.test(path);
}

export function readNotebook(text: string): Notebook {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors);
  const fileLines = new Lines(text);
  if (errors[0]) {
    throw new Error(`The notebook is not valid JSON at line ${fileLines.at(errors[0].offset)}.`);
  }
  const cells = at(root, 'cells')?.children;
  if (!cells) throw new Error('The notebook has no list of cells. Save it in format 4.');
  const language: unknown = (
    at(root, 'metadata', 'kernelspec', 'language') ?? at(root, 'metadata', 'language_info', 'name')
  )?.value;
  const isPython = typeof language !== 'string' || /^python/i.test(language);

  const notebook: Notebook = { code: '', lines: [], pieces: [] };
  for (const cell of cells) {
    const source = at(cell, 'cell_type')?.value === 'code' ? at(cell, 'source') : undefined;
    const pieces = (source?.children ?? [source]).flatMap((piece) => piece ?? []);
    const isRead = isPython && !FOREIGN_CELL.test(String(pieces[0]?.value));
    for (const { value, offset, length } of pieces) {
      notebook.pieces.push([offset, offset + length]);
      for (const line of isRead
        ? String(value)
            .replace(/\r?\n$/, '')
            .split(/\r?\n/)
        : []) {
        notebook.code += `${line.replace(/^(\s*)(?:\w+ = )?(?:%+\w|![^=]).*/, '$1pass')}\n`;
        notebook.lines.push(fileLines.at(offset));
      }
    }
  }
  return notebook;
}

/** Moves symbols from the lines of the program to those of the file. */
export function placeSymbols(
  symbols: { startLine: number; endLine: number; docLine: number }[],
  notebook: Notebook,
  text: string,
): void {
  symbols.forEach((symbol, index) => {
    if (index === 0) return void (symbol.endLine = new Lines(text).at(text.length - 1));
    for (const end of ['startLine', 'endLine', 'docLine'] as const) {
      symbol[end] = lineInFile(notebook, symbol[end]);
    }
  });
}

export function lineInFile({ lines }: Notebook, line: number): number {
  return lines[line - 1] ?? lines.at(-1) ?? 1;
}

function at(node: Node | undefined, ...path: string[]): Node | undefined {
  return node && findNodeAtLocation(node, path);
}
