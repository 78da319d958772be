import { clipped } from '../../../platform/wording';
import { programOf, stepsOf, type CommandRecord } from '../../../sessions';

/** A failure of these is part of looking around, or of the state that git happens to be in. */
const LOOKING =
  /^(?:ls|cat|head|tail|less|grep|rg|ag|find|fd|wc|sed|awk|sort|uniq|cut|tee|jq|echo|printf|pwd|which|type|command|test|\[|diff|stat|file|tree|sleep|true|git|gh|curl|wget|ps|kill|lsof|mkdir|rm|mv|cp|touch|Get-\w+|Select-\w+)(?:\s|$)/;
const SETTING_UP = /^(?:cd|source|\.|export|nvm|set)\s/;
/** A run that ends so has begun, and failed on the code or by chance. */
const NOT_THE_COMMAND =
  /assert|expected .* (?:to|but|got)|--- FAIL|timed? ?out|ETIMEDOUT|ECONNRESET|rate limit|temporar/i;
/** These choose fewer tests or other output, or only hide a failure. */
const NARROWING =
  /^(?:-[kxqvstg]|-vv+|--|-run|--(?:grep|filter|test\w*|verbose|quiet|silent|reporter|tb|lf|help|version|no-verify|force|dry-run|passWithNoTests|update\w*)(?:=.*)?|-[uh])$/;
const LOOK_BACK = 6;
const LONGEST_COMMAND = 200;

/** For each command that worked where a like one had just failed, with no edit between: a gotcha. */
export function gotchasIn(commands: readonly CommandRecord[]): string[] {
  return commands.flatMap((worked, index) => {
    if (worked.outcome !== 'succeeded' || wordsOf(worked).length === 0) return [];
    let failed: CommandRecord | undefined;
    for (let at = index - 1; at >= Math.max(0, index - LOOK_BACK); at--) {
      const earlier = commands[at]!;
      if (commands[at + 1]!.after_edit) break;
      if (earlier.subagent_id !== worked.subagent_id || wordsOf(earlier).length === 0) continue;
      // Something else that ran, such as an install, may be what helped.
      if (earlier.outcome !== 'failed' || isSame(earlier, worked)) break;
      // The first that failed is the one that an agent would try again.
      if (isVariant(earlier, worked)) failed = earlier;
    }
    if (!failed) return [];
    const cause = clipped(failed.failure?.split('\n')[0] ?? '', 120).replaceAll('`', "'");
    return `${worked.is_test ? 'To run the tests: ' : ''}\`${shown(failed)}\` failed${cause ? ` (${cause})` : ''}, and \`${shown(worked)}\` worked.`;
  });
}

/** Whether a gotcha's text is about this failure. */
export function explainsFailure(text: string, failed: CommandRecord): boolean {
  return text.includes(`\`${shown(failed)}\` failed`);
}

function isVariant(failed: CommandRecord, worked: CommandRecord): boolean {
  if (NOT_THE_COMMAND.test(failed.failure ?? '')) return false;
  const [before, after] = [wordsOf(failed), wordsOf(worked)];
  const added = after.filter((word) => !before.includes(word));
  const dropped = before.filter((word) => !after.includes(word));
  const [was, now] = [coreOf(failed), coreOf(worked)];
  const isSameProgram = was[0] === now[0];
  const isLaunchedOtherwise = added.some((word) => !now.includes(word));
  if (isSameProgram && !isLaunchedOtherwise) {
    // Other files or another subcommand make it another task.
    const isOption = (word: string) => word.startsWith('-') && !NARROWING.test(word);
    const isMissingScript = /missing script|no rule to make|unknown (?:command|task)/i.test(
      failed.failure ?? '',
    );
    if (isMissingScript && failed.is_test === worked.is_test) return added.length > 0;
    return (
      [...added, ...dropped].some(isOption) &&
      (was[1] === now[1] || /^-/.test(now[1] ?? '-') || was.length === 1)
    );
  }
  if (failed.is_test && worked.is_test) return true;
  const pieces = (words: string[]) =>
    words.flatMap((word) => word.split(/(?<=\w)[-/]|(?<=[a-z])[\d.]+$/));
  const [old, fresh] = [pieces(was).filter(Boolean), new Set(pieces(now))];
  return old.filter((word) => fresh.has(word)).length * 2 >= old.length;
}

function isSame(first: CommandRecord, second: CommandRecord): boolean {
  return wordsOf(first).join(' ') === wordsOf(second).join(' ');
}

/** Empty for a command that only looks, and for a script, which nobody runs twice. */
function stepsIn({ command }: CommandRecord): string[] {
  if (command.length > LONGEST_COMMAND || /\n|`|\s-[ce] ['"]|\|\|/.test(command)) return [];
  const steps = stepsOf(command).filter((step) => !LOOKING.test(programOf(step)));
  return steps.every((step) => SETTING_UP.test(step)) ? [] : steps;
}

function wordsOf(command: CommandRecord): string[] {
  return stepsIn(command).flatMap(split);
}

/** The program that it is about, and its arguments. */
function coreOf(command: CommandRecord): string[] {
  return split(programOf(stepsIn(command).findLast((step) => !SETTING_UP.test(step)) ?? ''));
}

function split(step: string): string[] {
  return step.split(/\s+/).filter((word) => !/^\d?>/.test(word));
}

function shown({ command }: CommandRecord): string {
  return command.replace(/(?: 2>&1)?(?: \| (?:head|tail)\b[^|;&]*)?$/, '');
}
