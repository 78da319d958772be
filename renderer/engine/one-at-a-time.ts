/**
 * Runs `work` when asked, but never twice at once. Any number of requests during a run become one
 * more run after it, so a burst of events costs little and the last of them is never missed.
 */
export function oneAtATime(work: () => Promise<void>, restMs: number): () => void {
  let running = false;
  let wanted = false;

  async function drain(): Promise<void> {
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
        await new Promise((resolve) => setTimeout(resolve, restMs));
      }
    } finally {
      running = false;
    }
  }

  return () => {
    wanted = true;
    if (!running) void drain();
  };
}
