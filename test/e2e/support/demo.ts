import { expect } from '@playwright/test';

/** Plays the demo's opening against the computer's engine, through its port. */
export async function fillWithDemo(cairn) {
  const scenario = await import('../../../dist/demo.js');
  const invoke = async (operation: string, input: object) => {
    const answer = await cairn.call(operation, input);
    expect(answer.error, operation).toBeUndefined();
    return answer;
  };
  return scenario.fillWithDemo(invoke, cairn.folder, Date.now());
}
