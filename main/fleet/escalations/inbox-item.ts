import type { InboxAction, InboxBlock, InboxKind, InboxSide } from '../../platform/inbox/items';
import type { Saves } from '../claims/saves';
import { namesOf, type Target } from '../claims/targets';
import { agentsOf, type Escalation } from './escalation';
import type { Escalations } from './escalations';
import { sidesOf, type SideReport } from './reports';
import { MAX_PROSE, voteText } from './text';

interface Offer extends InboxAction {
  /** Without one, the person writes it. */
  resolution?: string;
  winner?: string;
}

/** Each party has a digit. With more parties than that, the decision is written. */
const DIGITS = 9;
const FINAL = 'The agents act on it at once, so it cannot be undone.';

export function escalationKind(escalations: Escalations, saves: Saves): InboxKind {
  return {
    label: 'Conflict',
    blocking: true,
    describe({ key, repo_id }) {
      const escalation = escalations.store.require(key);
      const sides = sidesOf(escalation, { escalations, saves }).map((side) =>
        columnOf(side, repo_id ?? ''),
      );
      const { votes, reason, contested } = escalation;
      return {
        blocks: [
          { type: 'text', text: `${reason} The agents wait until this is decided.` },
          contestedBlock(contested),
          { type: 'sides', sides },
          ...(votes.length > 0
            ? [{ type: 'list', heading: 'Verdicts', items: votes.map(voteText) } as const]
            : []),
        ],
        actions: offersFor(escalation).map(({ resolution, winner, ...action }) => ({
          ...action,
          final: FINAL,
        })),
      };
    },
    settle({ key }, { action, text, caller, relayer }) {
      const offer = offersFor(escalations.store.require(key)).find(({ id }) => id === action);
      const resolution = offer?.resolution ?? text.trim();
      escalations.resolve(key, { resolution, winner: offer?.winner }, caller, relayer);
      return { message: resolution };
    },
  };
}

function offersFor(escalation: Escalation): Offer[] {
  const wins = agentsOf(escalation)
    .slice(0, DIGITS)
    .map((winner, index) => ({
      id: `winner:${winner}`,
      label: `${winner} proceeds`,
      key: String(index + 1),
      resolution: `${winner} proceeds, and the other work is rebased onto it.`,
      winner,
    }));
  const prompt = { label: 'What should the agents do?', max_length: MAX_PROSE };
  const written = { id: 'write', label: 'Write a decision', key: 'w', prompt };
  return [...confirmationOf(escalation), ...wins, written];
}

/** In `human_confirm` the verdicts agree, so the latest speaks for all. */
function confirmationOf({ status, votes }: Escalation): Offer[] {
  const vote = votes.at(-1);
  if (status !== 'human_confirm' || !vote) return [];
  const { verdict, agent_id } = vote;
  const offer = { id: 'confirm', key: 'c' };
  if (verdict.kind === 'reconcile') {
    return [{ ...offer, label: `Confirm the plan of ${agent_id}`, resolution: verdict.merge_plan }];
  }
  if (verdict.kind !== 'recommend') return [];
  const { winner, rationale } = verdict;
  const resolution = [`${winner} proceeds.`, rationale].filter(Boolean).join(' ');
  return [{ ...offer, label: 'Confirm the verdict', resolution, winner }];
}

/** Only a symbol has a view to link to. */
function contestedBlock(contested: readonly Target[]): InboxBlock {
  const [heading, names] = ['Contested', namesOf(contested)];
  return contested.every(({ kind }) => kind === 'symbol')
    ? { type: 'symbols', heading, symbol_ids: names }
    : { type: 'list', heading, items: names };
}

function columnOf(side: SideReport, repo: string): InboxSide {
  const diffs = side.diffs.map(({ symbol, change, recorded, file_path, diff }): InboxBlock => {
    const remark = `${change}${recorded ? '' : ', not yet recorded'}`;
    return diff === ''
      ? { type: 'text', text: `${symbol} ${remark}` }
      : { type: 'diff', remark, symbol_id: symbol, file_path, diff };
  });
  const kind = side.intent.replace('/', ': ').replaceAll('_', ' ');
  const intent = side.destructive ? `${kind} (destructive)` : kind;
  return {
    heading: side.agent_id,
    to: { view: 'fleet', params: { repo, agent: side.agent_id } },
    blocks: [
      { type: 'text', heading: 'Assignment', text: side.assignment || 'It gave none.' },
      { type: 'text', heading: 'Intent', text: intent },
      ...(diffs.length > 0 ? diffs : [{ type: 'text', text: 'No save seen.' } as const]),
    ],
  };
}
