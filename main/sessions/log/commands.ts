import { stripVTControlCharacters } from 'node:util';
import { isoTime } from '../../platform/clock';
import { maskAcrossLines } from '../../platform/secrets';
import { clipped } from '../../platform/wording';
import type { CommandRecord } from './model';
import { LONGEST, storable, withoutPrivate } from './words';

/** A shell command as a hook or a transcript tells of it. */
export interface CommandRun {
  id?: string;
  text: string;
  output?: string;
  exit_code?: number;
  /** Undefined where the client does not say. */
  has_failed?: boolean;
}

const OUTPUT_READ = 12_000;
const FAILURE = { lines: 5, lineLength: 200 };

/** What may stand before the program that a command is about. */
const LAUNCHER =
  /^(?:\w+=(?:"[^"]*"|'[^']*'|\S*)|sudo|time|env|timeout \S+|xvfb-run(?: -a)?|npx(?: -y)?|bunx|(?:uv|poetry|pipenv|pdm|hatch) run|(?:bundle|pnpm|yarn|npm) exec|(?:\S*\/)?(?:python[\d.]*|py) -m|docker[ -]compose (?:exec|run)(?: -\S+)* \S+)\s+/;
const TEST_RUNNER = new RegExp(
  `^(?:\\S*[/\\\\])?(?:${[
    '(?:pnpm |yarn |php )?(?:pytest|py\\.test|unittest|tox|nox|jest|vitest|mocha|ava|rspec|phpunit|pest|ctest|bats)',
    '(?:npm|pnpm|yarn|bun|deno|composer)(?: (?:--filter|--prefix|-C|-F|-w|workspace) \\S+| -\\S+)*(?: run| task)? (?:t|tests?(?:[:-]\\S+)?)',
    '(?:go|cargo|dotnet|swift|mix|flutter|dart|zig build|bazel|playwright|rails|(?:php )?artisan) (?:test|nextest)',
    '(?:make|just|task|rake|mvnw?|gradlew?|sbt)(?: \\S+)*? \\S{0,40}(?:tests?|check|verify|spec)',
    '(?:node|tsx)(?: -\\S+)* --test|cypress run',
    '(?:(?:python[\\d.]*|node|ruby|bash|sh) )?\\S*(?:manage\\.py test|run_?tests?(?:\\.\\w+)?|tests?\\.sh)',
    '(?:python[\\d.]*|node|ruby) \\S*(?:\\btests?(?:_\\w+)?|[._](?:test|spec))\\.\\w+',
  ].join('|')})(?:\\s|$)`,
);

/** How clients word an exit code, at the start or the end of the output. */
const EXIT_CODE = [
  /^(?:Error: )?Exit code:? (-?\d+)/,
  /^(?:(?:Chunk ID|Wall time):.*\n)+Process exited with code (-?\d+)/,
  /^Exit Code: (-?\d+)\n(?:.*\n?){0,3}$(?![^])/m,
  /exit code (-?\d+)>\s*$/,
];
const WRAPPING =
  /^(?:(?:Error: )?Exit code|Chunk ID|Wall time|Process (?:exited|Group)|Original token|Output:$|<.*>$)/i;
const TESTS_FAILED =
  /\b[1-9]\d* (?:failed|failing|failures?)\b|^\s*(?:--- )?FAIL(?:ED|URES!)?\b|^[#ℹ] fail [1-9]|test result: FAILED|BUILD FAIL/m;
const TESTS_PASSED = /\b[1-9]\d* (?:passed|passing)\b|^(?:ok\s|OK\b|PASS\b)|\b0 failures\b/m;
/** The surer signs of a cause first. */
const CAUSES = [
  /\w(?:Error|Exception)\b|\berror\b[:[ ]|\b(?:assert\w*|expected|panic(?:ked)?|fatal)\b|^E {2,}|^\W*(?:FAIL|not ok)|not found|denied|no such|no module|cannot|unknown|missing/i,
  /fail|\berr\b|✗|×/i,
];

export function commandOf(run: CommandRun, at: number): CommandRecord {
  const command = storable(run.text, LONGEST.command);
  const is_test = stepsOf(command).some(isTestRun);
  const output = stripVTControlCharacters(endsOf(run.output ?? ''));
  const stated = EXIT_CODE.map((pattern) => pattern.exec(output)?.[1]).find(Boolean);
  const exit_code = run.exit_code ?? (stated === undefined ? undefined : Number(stated));
  let hasFailed = exit_code === undefined ? run.has_failed : exit_code !== 0;
  // In `npm test | tail` the exit code is that of `tail`.
  const isHidden = hasFailed === undefined || (!hasFailed && /\||;|\n/.test(command));
  if (is_test && isHidden) {
    hasFailed = TESTS_FAILED.test(output) || (TESTS_PASSED.test(output) ? false : undefined);
  }
  return {
    id: run.id,
    command,
    outcome: hasFailed === undefined ? 'unknown' : hasFailed ? 'failed' : 'succeeded',
    exit_code,
    is_test,
    failure: (hasFailed && failureIn(output)) || undefined,
    at: isoTime(at),
  };
}

export function isTestRun(step: string): boolean {
  return TEST_RUNNER.test(programOf(step));
}

/** The simple commands of a line, without the body of a here-document. */
export function stepsOf(command: string): string[] {
  const steps = command
    .replace(/<<-? ?['"]?\w+[^]*/, '')
    .match(/(?:"[^"]*"|'[^']*'|[<>]&|[^;&|\n()])+/g);
  return (steps ?? []).map((step) => step.trim()).filter(Boolean);
}

/** A step from its program on: `pytest -x` for `CI=1 uv run pytest -x`. */
export function programOf(step: string): string {
  return LAUNCHER.test(step) ? programOf(step.replace(LAUNCHER, '')) : step;
}

function endsOf(output: string): string {
  const text = withoutPrivate(output);
  if (text.length <= OUTPUT_READ) return text;
  // Half a line could hold half a credential, which would not be known for one.
  const [start, end] = [text.slice(0, OUTPUT_READ / 3), text.slice((-2 * OUTPUT_READ) / 3)];
  return start.slice(0, start.lastIndexOf('\n') + 1) + end.slice(end.indexOf('\n') + 1 || Infinity);
}

function failureIn(output: string): string {
  const lines = maskAcrossLines(output)
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter((line) => /\p{L}/u.test(line) && !WRAPPING.test(line) && !/^[\w+/=]{40,}$/.test(line));
  const causes = CAUSES.map((cause) => lines.filter((line) => cause.test(line.slice(0, 500))));
  const telling = causes.find(({ length }) => length > 0) ?? lines.slice(-FAILURE.lines);
  return [...new Set(telling)]
    .slice(0, FAILURE.lines)
    .map((line) => storable(clipped(line, 2 * FAILURE.lineLength), FAILURE.lineLength))
    .join('\n');
}
