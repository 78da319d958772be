type Cleanup = () => unknown;

/** Owns resources, and releases them in reverse order, carrying on past failures. */
export class Lifetime {
  private readonly cleanups: Cleanup[] = [];
  private closing: Promise<void> | undefined;

  defer(cleanup: Cleanup): void {
    this.cleanups.push(cleanup);
  }

  own<Resource extends { close(): unknown }>(resource: Resource): Resource {
    this.defer(() => resource.close());
    return resource;
  }

  /** A second call waits for the first. */
  close(): Promise<void> {
    return (this.closing ??= this.releaseAll());
  }

  private async releaseAll(): Promise<void> {
    const failures: unknown[] = [];
    for (const cleanup of this.cleanups.reverse()) {
      try {
        await cleanup();
      } catch (error) {
        failures.push(error);
      }
    }
    if (failures.length > 0) throw new AggregateError(failures, 'Some resources did not close.');
  }
}
