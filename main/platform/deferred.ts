/** A promise together with what fulfils it. Node 20 lacks `Promise.withResolvers`. */
export function deferred(): { promise: Promise<undefined>; resolve: () => void } {
  let resolve = (): void => {};
  const promise = new Promise<undefined>((fulfil) => (resolve = () => fulfil(undefined)));
  return { promise, resolve };
}
