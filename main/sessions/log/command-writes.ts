import { isTestRun, programOf, stepsOf } from './commands';

const READS =
  /^(?:cd|pwd|ls|dir|tree|cat|bat|head|tail|nl|wc|grep|egrep|rg|ag|which|stat|file|du|df|diff|cut|tr|jq|echo|printf|sleep|true|ps|date|(?:Get|Select)-\w+|sed -n(?!.* -i)|find(?!.* -(?:delete|exec|ok|fprint))|git(?: --no-pager)? (?:status|diff|log|show|blame|grep|ls-files|rev-parse|branch|fetch|push|add))(?:\s|$)/;
const REDIRECTS = />(?!&|>|\s*\/dev\/null)|`|--output/;
/** What a run of tests writes beside what git ignores. */
const TEST_OUTPUT =
  /snap|golden|cassette|fixture|testdata|approved|baseline|[.-]lock\b|go\.(?:sum|mod)$/i;
const UPDATES = /\s-u\b|update|fix\b|fmt|format\b|\bgen|apply|write|record|bless|accept\b/i;

/**
 * Whether a shell command can have written a file. What a person saves while an agent only reads, or
 * runs tests, must not pass for the agent's work. A command that is not known can write anything.
 */
export function writesOf(command: string): (path: string) => boolean {
  const steps = stepsOf(command);
  const others = steps.filter((step) => !READS.test(programOf(step)));
  const isPlain = steps.length > 0 && !REDIRECTS.test(command) && !command.includes('<<');
  if (!isPlain || others.some((step) => !isTestRun(step) || UPDATES.test(step))) return () => true;
  return (path) => others.length > 0 && TEST_OUTPUT.test(path);
}
