import { setImmediate as nextTurn } from 'node:timers/promises';
import { sumOf } from '../../platform/collections';

/** A text as numbers: `values[n]` belongs to the feature `indexes[n]`. */
export interface Features {
  indexes: ArrayLike<number>;
  values: ArrayLike<number>;
}

export interface Example {
  features: Features;
  group: number;
}

/** Gives each group a score. A difference of 1 means odds of e to 1. */
export type Classifier = (features: Features) => Float32Array;

/** It stops early, which keeps it from learning the examples by heart. */
const ROUNDS = 12;
const FIRST_STEP = 1.5;
/** Visits the examples in a fixed order that mixes the groups. */
const STRIDE = 7919;

/** Softmax regression. The same examples always give the same classifier. */
export async function train(
  examples: readonly Example[],
  groups: number,
  size: number,
): Promise<Classifier> {
  const weights = new Float32Array(size * groups);
  const classify: Classifier = ({ indexes, values }) => {
    const scores = new Float32Array(groups);
    for (let at = 0; at < indexes.length; at++) {
      const [row, value] = [indexes[at]! * groups, values[at]!];
      for (let group = 0; group < groups; group++) scores[group]! += weights[row + group]! * value;
    }
    return scores;
  };

  for (let round = 0; round < ROUNDS; round++) {
    const step = FIRST_STEP * (1 - round / ROUNDS);
    for (let turn = 0; turn < examples.length; turn++) {
      const { features, group: right } = examples[(turn * STRIDE + round) % examples.length]!;
      const errors = sharesOf(classify(features)).map(
        (share, group) => share - Number(group === right),
      );
      for (let at = 0; at < features.indexes.length; at++) {
        const [row, change] = [features.indexes[at]! * groups, step * features.values[at]!];
        for (let group = 0; group < groups; group++)
          weights[row + group]! -= change * errors[group]!;
      }
    }
    await nextTurn();
  }
  return classify;
}

/** Turns scores into shares that add up to 1. */
export function sharesOf(scores: ArrayLike<number>): number[] {
  const all = Array.from(scores);
  const best = Math.max(...all);
  const odds = all.map((score) => Math.exp(score - best));
  const whole = sumOf(odds, (each) => each);
  return odds.map((each) => each / whole);
}
