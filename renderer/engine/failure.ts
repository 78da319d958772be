import type { ErrorBody } from '../../main/platform/errors';

/** A failure as the engine words it: the cause, and what to do next. */
export class Failure extends Error {
  readonly code: ErrorBody['code'];
  readonly fix: string;

  constructor(readonly body: ErrorBody) {
    super(body.window_message ?? body.message);
    this.code = body.code;
    this.fix = body.window_fix ?? body.fix;
  }

  static from(thrown: unknown): Failure {
    if (thrown instanceof Failure) return thrown;
    const message = thrown instanceof Error ? thrown.message : String(thrown);
    return new Failure({ code: 'internal', message, fix: 'Try again, or reload the window.' });
  }
}

/** No answer came at all, as while the engine restarts. */
export class Unreachable extends Failure {
  constructor() {
    const fix = 'Start it again with `cairn serve`.';
    super({ code: 'unavailable', message: 'Cairn is not answering.', fix });
  }
}
