/** A clock that moves only when told to. */
export function fakeClock(start = Date.UTC(2030, 0, 1)) {
  let now = start;
  const timers = new Set<{ due: number; action: () => void }>();
  return {
    now: () => now,
    after(ms: number, action: () => void) {
      const timer = { due: now + ms, action };
      timers.add(timer);
      return () => void timers.delete(timer);
    },
    /** As when the machine sleeps: the date moves on, and timers stand still. */
    jump(ms: number) {
      now += ms;
      for (const timer of timers) timer.due += ms;
    },
    advance(ms: number) {
      const end = now + ms;
      for (;;) {
        const [next] = [...timers].filter(({ due }) => due <= end).sort((a, b) => a.due - b.due);
        if (!next) break;
        timers.delete(next);
        now = next.due;
        next.action();
      }
      now = end;
    },
  };
}
