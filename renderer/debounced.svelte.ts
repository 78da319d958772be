/** Hands on each value of `read` that has stayed the same for `ms`. Call it where an effect may be made. */
export function debounced<Value>(read: () => Value, ms: number, use: (value: Value) => void): void {
  $effect(() => {
    const value = read();
    const timer = setTimeout(() => use(value), ms);
    return () => clearTimeout(timer);
  });
}
