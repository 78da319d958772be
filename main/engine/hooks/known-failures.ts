import { explainsFailure, pointerLine, pointerTo } from '../../notes';
import type { Fact, Hook } from './hook';

/** When a command has failed: the variant of it that worked in another session. */
export async function knownFailure({
  services,
  session,
  checkout,
  command,
  caller,
}: Hook): Promise<Fact[]> {
  const ran = command && services.sessionLog.lastTurn(session.id ?? '')?.commands.at(-1);
  if (!checkout || ran?.outcome !== 'failed') return [];
  const view = await services.notes.viewOf(checkout, caller);
  const note = view.brains.repo?.documents('memory').findLast((each) => {
    const { learned_from, session_origin } = each.fields;
    const isOthers = learned_from === 'commands' && session_origin !== session.id;
    return isOthers && explainsFailure(each.summary, ran) && !view.brains.successorOf(each);
  });
  if (!note) return [];
  const line = pointerLine(pointerTo(view, note));
  return [
    {
      line,
      key: note.textHash,
      deliveries: [{ kind: 'note', key: note.id }],
      onDelivery: () => view.countUse([note], session.id),
    },
  ];
}
