import { counted, figure } from '../../wording';
import type { Side } from './neighbourhood';

/** What qualifies a side's count: breaks, guesses, calls left out, mentions, and how many are on show. */
export function sideRemark({ neighbours, total, unresolved, mentions, broken }: Side): string {
  const possible = neighbours.filter((neighbour) => neighbour.possible).length;
  return [
    ...(neighbours.length < total ? [`${figure(neighbours.length)} shown`] : []),
    ...(broken ? [`${figure(broken)} broken`] : []),
    ...(possible > 0 ? [`${figure(possible)} possible`] : []),
    ...(unresolved > 0 ? [`${figure(unresolved)} unresolved`] : []),
    ...(mentions ? [counted(mentions, 'mention')] : []),
  ]
    .map((remark) => `· ${remark}`)
    .join(' ');
}

/** "None" is never claimed while a call is broken or unresolved, or the name is mentioned. */
export function emptySideText({ total, unresolved, mentions, broken }: Side): string {
  if (total > 0) return 'None match the filter';
  if (broken) return 'Only broken uses';
  if (unresolved > 0) return `${counted(unresolved, 'call')} with no known target`;
  if (mentions) return 'Only mentions of its name';
  return 'None in this repository';
}
