import { Failure } from '../engine/failure';

/** The failure of the last action, on show until it is dismissed or another action starts. */
export const toast = $state<{ failure?: Failure }>({});

/** Runs an action that has no place of its own to show a failure. */
export async function attempt(action: () => Promise<unknown>): Promise<void> {
  toast.failure = undefined;
  try {
    await action();
  } catch (thrown) {
    toast.failure = Failure.from(thrown);
  }
}
