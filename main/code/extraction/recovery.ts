import type { Parse } from '../../../native/kernel';
import type { SyntaxTree } from '../../../native/syntax-tree';
import { isField } from '../model';
import type { SymbolFact } from './facts';

/**
 * One unclosed bracket can make a parser misread all that follows it. Indentation still shows the
 * author's intent, so each indented block is parsed alone, and the broken ones are blanked out.
 */

/** Deep enough for a statement in a method of a class in a namespace. */
const MAX_DEPTH = 4;
const MAX_TRIAL_CHARACTERS = 1_000_000;
const CONTINUES_BLOCK = /^\s*(?:[)\]{}>]|(?:else|elif|elsif|except|finally|catch|rescue|end)\b)/;

/** Line numbers, from 0: those at the block's own indentation, and those further in. */
interface Block {
  frame: number[];
  inner: number[];
}

/** Whether an error is large enough to have swallowed or displaced a definition. */
export function isDamaged(tree: SyntaxTree): boolean {
  for (let node = 0; node < tree.size; node = tree.hasError(node) ? node + 1 : tree.after(node)) {
    if (tree.isMissing(node) && /^[)}]$/.test(tree.type(node))) return true;
    if (tree.type(node) === 'ERROR' && tree.text(node).includes('\n')) return true;
  }
  return false;
}

/** The same lines, with what does not parse closed or left empty. */
export function withoutBrokenBlocks(source: string, parse: Parse): string {
  const lines = source.split('\n');
  let budget = MAX_TRIAL_CHARACTERS;

  const isBroken = (numbers: number[]): boolean => {
    if (budget < 0) return false;
    const text = numbers
      .toSorted((a, b) => a - b)
      .map((number) => lines[number])
      .join('\n');
    budget -= text.length;
    return parse(`${text}\n`).hasError(0);
  };

  const repair = (numbers: number[], context: number[], depth: number): void => {
    for (const { frame, inner } of blocksOf(numbers, lines)) {
      const whole = [...frame, ...inner];
      const stillBroken = (): boolean => isBroken([...context, ...whole]);
      if (!stillBroken()) continue;

      const last = whole.reduce((a, b) => Math.max(a, b));
      const unclosed = lines[last];
      lines[last] = `${unclosed} }`;
      if (!stillBroken()) continue;
      lines[last] = unclosed ?? '';

      if (depth < MAX_DEPTH && inner.length > 0) repair(inner, [...context, ...frame], depth + 1);
      if (stillBroken()) for (const number of whole) lines[number] = '';
    }
  };

  repair([...lines.keys()], [], 1);
  return lines.join('\n');
}

function blocksOf(numbers: number[], lines: string[]): Block[] {
  const blocks: Block[] = [];
  let blockIndent = Infinity;
  let afterDecorator = false;
  for (const number of numbers) {
    const line = lines[number] ?? '';
    const indent = line.search(/\S/);
    if (indent === -1) continue;
    const block = blocks.at(-1);
    if (block && indent > blockIndent) {
      block.inner.push(number);
      continue;
    }
    if (block && (afterDecorator || CONTINUES_BLOCK.test(line))) block.frame.push(number);
    else blocks.push({ frame: [number], inner: [] });
    blockIndent = indent;
    afterDecorator = line[indent] === '@';
  }
  return blocks;
}

/** Whether a repair keeps as many symbols. The block that it blanks may well have held fields. */
export function keepsSymbols(
  repaired: readonly SymbolFact[],
  damaged: readonly SymbolFact[],
): boolean {
  const count = (symbols: readonly SymbolFact[]): number =>
    symbols.filter((each) => !isField(each)).length;
  return count(repaired) >= count(damaged);
}
