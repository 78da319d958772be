import { NONE, type SyntaxNode } from '../../../../native/syntax-tree';
import type { Draft } from '../drafts';
import type { FileReader } from '../file-reader';

/** What a condition is, as far as it says anything about types. */
export type Condition =
  | { kind: 'not' | 'and' | 'or'; operands: SyntaxNode[] }
  | { kind: 'is' | 'isNot'; variable: string; type: () => Draft };

/** Gives variables the types that conditions prove them to have. */
export class Narrowing {
  constructor(
    private readonly conditionAt: (file: FileReader, node: SyntaxNode) => Condition | undefined,
    /** Whether the code after this statement is never reached through it. */
    private readonly exits: (file: FileReader, node: SyntaxNode) => boolean,
  ) {}

  /** Between two offsets, `node` is known to be `holds`. */
  assume(file: FileReader, node: SyntaxNode, holds: boolean, from: number, until: number): void {
    const condition = node === NONE ? undefined : this.conditionAt(file, node);
    if (!condition) return;
    if ('variable' in condition) {
      const isProven = (condition.kind === 'is') === holds;
      if (isProven) file.narrow(condition.variable, condition.type(), from, until);
    } else if (
      condition.kind === 'not' ||
      condition.operands.length === 1 ||
      (condition.kind === 'and') === holds
    ) {
      const operandsHold = condition.kind === 'not' ? !holds : holds;
      for (const operand of condition.operands)
        this.assume(file, operand, operandsHold, from, until);
    }
  }

  /** For an `if`: its condition holds in `consequence`, and fails in whatever else can run. */
  branch(file: FileReader, node: SyntaxNode, condition: SyntaxNode, consequence: SyntaxNode): void {
    const { tree } = file;
    this.assume(file, condition, true, tree.start(consequence), tree.end(consequence));
    const rest = this.exits(file, consequence) ? tree.parent(node) : node;
    this.assume(file, condition, false, tree.end(consequence), tree.end(rest));
  }

  /** The right side of `&&` runs only if the left is true, and that of `||` if it is false. */
  shortCircuit(file: FileReader, node: SyntaxNode): void {
    const condition = this.conditionAt(file, node);
    if (condition?.kind !== 'and' && condition?.kind !== 'or') return;
    const [left = NONE, right = NONE] = condition.operands;
    this.assume(file, left, condition.kind === 'and', file.tree.start(right), file.tree.end(right));
  }
}
