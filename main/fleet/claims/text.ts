import { answerText, shortId } from '../../code';
import { deadEndText as attemptText, type DeadEnd } from '../../history';
import { fitting } from '../../platform/budget';
import { clipped, counted, withMore } from '../../platform/wording';
import { DEFAULT_POOL } from '../pool';
import type { Assessment } from './declaring';
import { reportOf, type OverlapReport, type WorkReport } from './overlaps';
import { namesOf, type Target } from './targets';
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
  return `${actionOf(work)} on ${shortList(work.touched)}${assignmentText(work.assignment)}`;
}

export function claimLines({ intents }: { intents: WorkReport[] }): string[] {
  return section('Intents and locks', intents.map(workLine));
}

export function assessmentText(assessment: Assessment, advice: string, more: string[]): string {
  const { conflict_class, touched, overlaps, overlaps_total, coordination, elsewhere, unknown } =
    assessment;
  const owners = coordination.map(
    ({ symbol, owner, reason }) => `${shortId(symbol)}: ${owner} (${reason})`,
  );
  return answerText(assessment, [
    `Class ${conflict_class}: ${advice}`,
    `Touched: ${shortList(touched, 10)}`,
    ...(unknown.length > 0 ? [`Not in the graph: ${shortList(unknown)}`] : []),
    ...section('Overlaps', overlaps.map(overlapLine), overlaps_total),
    ...section('Owners', owners),
    ...section(
      'Destructive work on other branches, to meet in a merge',
      elsewhere.map(overlapLine),
    ),
    ...blastLines(assessment),
    ...more,
  ]);
}

export function deadEndText(deadEnd: DeadEnd): string {
  return `${shortId(deadEnd.symbol_id)} ${attemptText(deadEnd, DIFF_LINES)}`;
}

/** What classes A and B ask of an agent. */
export function mildAdvice({ conflict_class, reread }: Assessment): string {
  return conflict_class === 'A' ? 'proceed.' : `re-read ${shortList(reread)}, then proceed.`;
}

export function section(title: string, lines: readonly string[], total = lines.length): string[] {
  if (total === 0) return [];
  const shown = fitting(lines, LIST_CHARACTERS);
  return [`${title} (${total}):`, ...withMore(shown, total)];
}

/** For the agent whose work `overlap` describes, about the newer `work`. */
export function conflictNotice(work: Work, overlap: OverlapReport): string {
  const action = actionOf(reportOf(work));
  const symbols = shortList(overlap.symbols);
  const where =
    overlap.relation === 'overlap'
      ? `on ${symbols}`
      : `where one of you changes ${symbols} and the other edits a caller`;
  const advice =
    overlap.conflict_class === 'C'
      ? 'Recording an episode there opens an escalation.'
      : 'Re-read that code before you go on.';
  return `Class ${overlap.conflict_class}: ${action} ${where}${assignmentText(work.assignment)}. ${advice}`;
}

/** For a session whose save has met this work. */
export function ownConflictNotice(overlap: OverlapReport): string {
  return `Class ${overlapLine(overlap)}. You have saved there too, so re-read that code before you go on.`;
}

export function expiryNotice(targets: readonly Target[]): string {
  return `Your intent on ${shortList(namesOf(targets))} expired while you were silent. Publish it again if you still need it.`;
}

export function lostLockNotice({ kind, resource }: NonNullable<Work['lock']>, why: string): string {
  const retake = kind === 'task' ? 'fleet_claim' : 'fleet_lock';
  return `You lost your lock on ${resource}: ${why} Call ${retake} before you go on.`;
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

function actionOf(work: Pick<WorkReport, 'agent_id' | 'branch' | 'source' | 'intent'>): string {
  const verb =
    work.source === 'intent' ? 'intends' : work.source === 'saves' ? 'saved' : 'recorded';
  const action = work.source === 'lock' ? 'holds a lock' : `${verb} ${work.intent}`;
  return `${work.agent_id}${poolText(work.branch)} ${action}`;
}

function overlapLine(overlap: OverlapReport): string {
  const { conflict_class, relation, symbols, destructive, assignment } = overlap;
  const where = relation === 'overlap' ? 'on' : 'linked to yours by a call of';
  const action = `${actionOf(overlap)}${destructive ? ' (destructive)' : ''}`;
  return `${conflict_class}: ${action} ${where} ${shortList(symbols)}${assignmentText(assignment)}`;
}

function blastLines({
  blast_radius: { results, total, files_total, partial },
}: Assessment): string[] {
  const cut = partial
    ? ['Too many symbols to find all their callers. Declare fewer at a time.']
    : [];
  if (total === 0) return cut;
  const size = `${counted(total, 'confirmed caller')} in ${counted(files_total, 'file')}`;
  return [`Blast radius, ${size}: ${shortList(results, 8, total)}`, ...cut];
}
