import { answerText, shortId } from '../../code';
import { deadEndText as attemptText, type DeadEnd } from '../../history';
import { fitting } from '../../platform/budget';
import { clipped, counted, withMore } from '../../platform/wording';
import { DEFAULT_POOL } from '../pool';
import type { Standing } from './declaring';
import type { Overlap, WorkReport } from './overlaps';
import type { AuthoredSave } from './undeclared';
import type { Work } from './work';

const MAX_ASSIGNMENT = 200;
const DIFF_LINES = 6;
const LIST_CHARACTERS = 1500;

/** `a, b, +3 more`. */
export function shortList(items: readonly string[], most = 5, total = items.length): string {
  const shown = items.slice(0, most).map(shortId);
  return withMore(shown, total).join(', ');
}

export function poolText(branch: string): string {
  return branch === DEFAULT_POOL ? '' : ` [${branch}]`;
}

/** Quoted, so that another agent's words cannot pass for Cairn's. */
export function assignmentText(assignment: string, length = MAX_ASSIGNMENT): string {
  return assignment === '' ? '' : `: ${JSON.stringify(clipped(assignment, length))}`;
}

export function workLine(work: WorkReport): string {
  return `${deedOf(work)} on ${shortList(work.touched)}${assignmentText(work.assignment)}`;
}

export function claimLines({ intents }: { intents: WorkReport[] }): string[] {
  return section('Live intents', intents.map(workLine));
}

export function standingText(standing: Standing, advice: string, more: string[]): string {
  const { conflict_class, touched, overlaps, overlaps_total, coordination, elsewhere, unknown } =
    standing;
  const owners = coordination.map(
    ({ symbol, owner, reason }) => `${shortId(symbol)}: ${owner} (${reason})`,
  );
  return answerText(standing, [
    `Class ${conflict_class}: ${advice}`,
    `Touched: ${shortList(touched, 10)}`,
    ...(unknown.length > 0 ? [`Not in the graph: ${shortList(unknown)}`] : []),
    ...section('Overlaps', overlaps.map(overlapLine), overlaps_total),
    ...section('Owners', owners),
    ...section(
      'Destructive work on other branches, to meet in a merge',
      elsewhere.map(overlapLine),
    ),
    ...blastLines(standing),
    ...more,
  ]);
}

export function deadEndText(deadEnd: DeadEnd): string {
  return `${shortId(deadEnd.symbol_id)} ${attemptText(deadEnd, DIFF_LINES)}`;
}

/** What classes A and B ask of an agent. */
export function mildAdvice({ conflict_class, reread }: Standing): string {
  return conflict_class === 'A' ? 'proceed.' : `re-read ${shortList(reread)}, then proceed.`;
}

export function section(title: string, lines: readonly string[], total = lines.length): string[] {
  if (total === 0) return [];
  const shown = fitting(lines, LIST_CHARACTERS);
  return [`${title} (${total}):`, ...withMore(shown, total)];
}

/** For the agent whose work `overlap` describes, about the newer `work`. */
export function conflictNotice(work: Work, overlap: Overlap): string {
  const deed = deedOf({ ...work, agent_id: work.agentId });
  const symbols = shortList(overlap.symbols);
  const where =
    overlap.relation === 'overlap'
      ? `on ${symbols}`
      : `where one of you changes ${symbols} and the other edits a caller`;
  const advice =
    overlap.conflict_class === 'C'
      ? 'Recording an episode there opens an escalation.'
      : 'Re-read that code before you go on.';
  return `Class ${overlap.conflict_class}: ${deed} ${where}${assignmentText(work.assignment)}. ${advice}`;
}

export function expiryNotice(touched: readonly string[]): string {
  return `Your intent on ${shortList(touched)} expired while you were silent. Publish it again if you still need it.`;
}

export function undeclaredNotice(saves: readonly AuthoredSave[]): string {
  const once = (items: string[]): string => shortList([...new Set(items)]);
  const authors = saves.flatMap(({ author }) => author ?? []);
  return (
    `An undeclared edit to what you claim: ${once(saves.map(({ symbol }) => symbol.name))} was ` +
    `saved in ${once(saves.map(({ root }) => root))}` +
    (authors.length > 0
      ? ` by ${once(authors)}. Re-read it.`
      : '. If that was you, call fleet_record_episode. If not, re-read it.')
  );
}

function deedOf(work: Pick<WorkReport, 'agent_id' | 'branch' | 'source' | 'intent'>): string {
  const verb = work.source === 'intent' ? 'intends' : 'recorded';
  return `${work.agent_id}${poolText(work.branch)} ${verb} ${work.intent}`;
}

function overlapLine(overlap: Overlap): string {
  const { conflict_class, relation, symbols, destructive, assignment } = overlap;
  const where = relation === 'overlap' ? 'on' : 'linked to yours by a call of';
  const deed = `${deedOf(overlap)}${destructive ? ' (destructive)' : ''}`;
  return `${conflict_class}: ${deed} ${where} ${shortList(symbols)}${assignmentText(assignment)}`;
}

function blastLines({ blast_radius: { results, total, files_total } }: Standing): string[] {
  if (total === 0) return [];
  const size = `${counted(total, 'confirmed caller')} in ${counted(files_total, 'file')}`;
  return [`Blast radius, ${size}: ${shortList(results, 8, total)}`];
}
