import type { BackedOut } from '../../../history';
import { clipped, oneLine } from '../../../platform/wording';
import type { TurnRecord } from '../../../sessions';
import { correctionIn, ownWordsIn, substanceOf } from './corrections';

const LONGEST = { words: 300, failure: 180, command: 80 };

/**
 * Why an attempt was backed out, as far as the turns around it show: what the user said after it was
 * written, and the test that failed on it.
 */
export function reasonFor(
  { written, backOut }: Pick<BackedOut, 'written' | 'backOut'>,
  sessionId: string,
  turns: readonly TurnRecord[],
): string | undefined {
  const isOwn = backOut.session_id === sessionId;
  if (!isOwn && (written.session_id !== sessionId || backOut.session_id)) return undefined;
  const [from, to] = [written.timestamp, backOut.timestamp];
  const last = isOwn ? backOut.turn! : turns.at(-1)!.turn;
  const isOwnAttempt = written.session_id === sessionId;
  const since = turns.filter(
    ({ turn, started_at }) =>
      turn <= last && (isOwnAttempt ? turn > written.turn! : turn === last && started_at >= from),
  );

  const tests = turns.flatMap(({ commands }) => commands).filter(({ is_test }) => is_test);
  const test = tests.findLast(({ at }) => at >= from && at <= to);
  const failed = test?.outcome === 'failed' ? test : undefined;
  // A prompt is no reason for what the user undid by hand or a test brought down, unless it objects.
  const mustObject = !isOwn || (failed && failed.at >= (since.at(-1)?.started_at ?? ''));
  const said = since
    .map(({ prompt }) =>
      mustObject ? (correctionIn(prompt, true)?.quote ?? '') : ownWordsIn(prompt),
    )
    .filter((words) => substanceOf(words) > 0);
  const words = said.findLast((each) => substanceOf(each) > 1) ?? said.at(-1);

  const failure = failed?.failure ? `: ${clipped(oneLine(failed.failure), LONGEST.failure)}` : '';
  const parts = [
    words && `The user said: "${clipped(words, LONGEST.words)}"`,
    failed && `A test failed: ${clipped(oneLine(failed.command), LONGEST.command)}${failure}`,
  ];
  return parts.filter(Boolean).join(' ') || undefined;
}
