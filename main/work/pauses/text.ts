import { listLine } from '../../code';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../platform/clock';
import { counted } from '../../platform/wording';
import { planText } from '../plans/text';
import type { Resumed } from './paused-work';
import type { SavedState } from './state';
import { bulleted } from './state-file';

const LIST_CHARACTERS = 1200;
const COMMITS_SHOWN = 15;
const AGE_UNITS = [
  ['day', DAY_MS],
  ['hour', HOUR_MS],
  ['minute', MINUTE_MS],
] as const;

/** The context comes last, as it is the one part that a long answer may cut. */
export function resumedText(state: Resumed): string {
  const section = (heading: string, text: string): string[] => (text ? [`${heading}:`, text] : []);
  return [
    `Resuming ${titleOf(state)}. Paused ${ageOf(state.age_ms)}; kept whole in ${state.archived_to}`,
    ...section('Since then', changeLines(state).join('\n') || 'Nothing has changed.'),
    ...section('Next step', state.next_step),
    ...section('Decisions', bulleted(state.decisions)),
    ...section('Open questions', bulleted(state.open_questions)),
    ...section('Artifacts', bulleted(state.artifacts.map(({ path }) => path))),
    ...listLine(
      'Uncommitted at the pause',
      Object.keys(state.uncommitted_symbols ?? {}),
      LIST_CHARACTERS,
    ),
    ...section('Plan', state.plan ? planText(state.plan) : ''),
    ...section('Context', state.context),
  ].join('\n');
}

export function stateLine(state: SavedState): string {
  const { state_id, agent_id, timestamp } = state;
  return `${state_id}: ${titleOf(state)}, paused ${timestamp}${agent_id ? ` by ${agent_id}` : ''}`;
}

function titleOf({ skill, phase, phase_detail }: SavedState): string {
  return `${skill}, phase ${phase}${phase_detail && ` (${phase_detail})`}`;
}

function changeLines(state: Resumed): string[] {
  const { git_branch, current_branch, new_commits, new_commits_total } = state;
  const named = (branch?: string | null): string => branch ?? 'a detached HEAD';
  return [
    ...state.warnings,
    ...(state.branch_changed
      ? [`The branch was ${named(git_branch)}, and is now ${named(current_branch)}.`]
      : []),
    ...(new_commits_total > 0 ? [`${counted(new_commits_total, 'new commit')}:`] : []),
    ...new_commits
      .slice(0, COMMITS_SHOWN)
      .map(({ commit, subject }) => `  ${commit.slice(0, 8)} ${subject}`),
    ...listLine('Changed symbols', state.changed_symbols, LIST_CHARACTERS),
    ...listLine('Missing artifacts', state.missing_artifacts, LIST_CHARACTERS),
    ...listLine('Missing worktrees', state.missing_worktrees, LIST_CHARACTERS),
  ];
}

function ageOf(ms: number | null): string {
  if (ms === null) return 'at an unknown time';
  const unit = AGE_UNITS.find(([, size]) => ms >= size);
  return unit ? `${counted(Math.floor(ms / unit[1]), unit[0])} ago` : 'a moment ago';
}
