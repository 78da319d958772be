import type { Expression } from './expression';

/** Numbers a file's expressions, giving equal ones the same number. */
export class ExpressionTable {
  readonly all: Expression[] = [];
  private readonly idsByHash = new Map<number, number>();
  private readonly wordIds = new Map<string, number>();

  idOf(expression: Expression): number {
    const hash = this.hashOf(expression);
    const known = this.idsByHash.get(hash);
    if (known !== undefined && areEqual(expression, this.all[known])) return known;
    // After a collision an expression may be stored twice, which costs only space.
    this.idsByHash.set(hash, this.all.length);
    return this.all.push(expression) - 1;
  }

  private hashOf(expression: Expression): number {
    let hash = 0;
    for (const part of expression) {
      hash = Math.imul(hash ^ (typeof part === 'number' ? part : this.wordId(part)), 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    return hash & 0x3fffffff;
  }

  private wordId(word: string): number {
    let id = this.wordIds.get(word);
    if (id === undefined) this.wordIds.set(word, (id = this.wordIds.size + 1));
    return id;
  }
}

function areEqual(a: Expression, b: Expression | undefined): boolean {
  return a.length === b?.length && a.every((part, index) => part === b[index]);
}
