/** Every code that a failure can carry, with the HTTP status that goes with it. */
export const ERROR_STATUS = {
  invalid_params: 400,
  invalid_json: 400,
  invalid_path: 400,
  repository_required: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  not_indexed: 404,
  unknown_operation: 404,
  method_not_allowed: 405,
  timed_out: 408,
  ambiguous: 409,
  cancelled: 409,
  conflict: 409,
  confirmation_required: 409,
  already_running: 409,
  port_in_use: 409,
  newer_format: 409,
  too_large: 413,
  unreadable: 422,
  unwritable: 422,
  git_failed: 422,
  refused: 422,
  secret: 422,
  internal: 500,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

const DISK_REFUSALS: [code: RegExp, cause: string, fix: string][] = [
  [
    /^(ENOSPC|EDQUOT|EFBIG|SQLITE_FULL|SQLITE_IOERR_SHMSIZE)$/,
    'The disk is full',
    'Free some space, then try again.',
  ],
  [
    /^(EROFS|EACCES|EPERM|SQLITE_READONLY)/,
    'A file or folder is read-only or off limits',
    'Give Cairn access to it, then try again.',
  ],
];

/** By its words, as only those cross from a thread. */
const DAMAGE =
  /database disk image is malformed|file is not a database|malformed database schema|unsupported file format|vtable constructor failed|fts5: (corrupt|missing row)|invalid fts5 file format/;

/** What to do next. Advice that names a tool or an argument is for agents: the window shows its own, or none. */
export type Fix = string | { agent: string; window?: string };

/** The cause. One that names an argument or a caller is worded again for people. */
export type Cause = string | { agent: string; window: string };

/** A failure as plain data. Extra fields, such as `candidates`, help the caller to retry. */
export interface ErrorBody {
  code: ErrorCode;
  message: string;
  fix: string;
  /** What the window shows in place of `message` and `fix`. */
  window_message?: string;
  window_fix?: string;
  [detail: string]: unknown;
}

/** A failure that names its cause and what to do next. */
export class CairnError extends Error {
  override readonly name = 'CairnError';
  readonly fix: string;
  readonly windowMessage: string;
  readonly windowFix: string;

  constructor(
    readonly code: ErrorCode,
    cause: Cause,
    fix: Fix,
    readonly details: Record<string, unknown> = {},
  ) {
    super(typeof cause === 'string' ? cause : cause.agent);
    this.windowMessage = typeof cause === 'string' ? cause : cause.window;
    this.fix = typeof fix === 'string' ? fix : fix.agent;
    this.windowFix = typeof fix === 'string' ? fix : (fix.window ?? '');
  }

  /** Anything else that was thrown, but for a disk that fails, is a fault of Cairn's own. */
  static from(thrown: unknown): CairnError {
    if (thrown instanceof CairnError) return thrown;
    const systemCode = refusalCodeOf(thrown);
    if (systemCode === 'ENAMETOOLONG') {
      const message = 'A path, or a name in it, is longer than the system allows.';
      return new CairnError('invalid_path', message, 'Give a shorter one.');
    }
    const refusal = DISK_REFUSALS.find(([code]) => code.test(systemCode));
    if (refusal) {
      const [, cause, remedy] = refusal;
      return new CairnError('unwritable', `${cause} (${messageOf(thrown)}).`, remedy);
    }
    if (isDamage(thrown)) {
      const message = `One of Cairn's databases is damaged (${messageOf(thrown)}).`;
      const remedy = 'Cairn checks them and restarts by itself. Try again in a moment.';
      return new CairnError('unreadable', message, remedy);
    }
    const fix = "This is a fault in Cairn. The details are in logs/cairn.log in Cairn's home.";
    return new CairnError('internal', messageOf(thrown), fix);
  }

  /** Rebuilds an error that crossed a thread, a process or the port. */
  static fromBody(body: ErrorBody): CairnError {
    const { code, message, fix, window_message = message, window_fix = fix, ...details } = body;
    const cause = { agent: message, window: window_message };
    return new CairnError(code, cause, { agent: fix, window: window_fix }, details);
  }

  toBody(): ErrorBody {
    const { code, message, fix, windowMessage, windowFix, details } = this;
    return {
      code,
      message,
      fix,
      ...(windowMessage !== message && { window_message: windowMessage }),
      ...(windowFix !== fix && { window_fix: windowFix }),
      ...details,
    };
  }
}

/** For a `catch` around something optional: a refusal gives nothing, and a fault is thrown on. */
export function nothingIfRefused(thrown: unknown): undefined {
  if (thrown instanceof CairnError) return undefined;
  throw thrown;
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

function refusalCodeOf(thrown: unknown): string {
  const code = systemCodeOf(thrown) ?? '';
  // Node's recursive mkdir reports a read-only disk as a missing folder.
  return code === 'ENOENT' && (thrown as { syscall?: string }).syscall === 'mkdir' ? 'EROFS' : code;
}

/** Whether SQLite found that a file is not as it wrote it. */
export function isDamage(thrown: unknown): boolean {
  return DAMAGE.test(messageOf(thrown));
}

/** The code of a system or SQLite error, such as `ENOENT`. */
export function systemCodeOf(thrown: unknown): string | undefined {
  const code = (thrown as { code?: unknown } | null | undefined)?.code;
  return typeof code === 'string' ? code : undefined;
}

/** Ends this process or thread. A rejection would not: Electron only warns of one. */
export function crash(error: unknown): void {
  process.nextTick(() => {
    throw error;
  });
}
