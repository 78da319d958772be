import { expect } from '@playwright/test';
import { fillWithDemo } from '../../../main/demo/scenario';

/** Plays the demo's opening against the computer's engine, through its port. */
export function playDemo(cairn) {
  return fillWithDemo(strictly(cairn), cairn.folder, Date.now());
}

/** Calls operations as `cairn.call` does, but a refusal fails the test. */
export function strictly(cairn) {
  return async (operation: string, input: object) => {
    const answer = await cairn.call(operation, input);
    expect(answer.error, operation).toBeUndefined();
    return answer;
  };
}
