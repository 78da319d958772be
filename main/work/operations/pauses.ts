import { z } from 'zod';
import type { CheckoutRef, Checkouts } from '../../code';
import { absolutePath, pathInside } from '../../platform/paths';
import { operationsUsing } from '../../platform/registry/operation';
import { moreLines, pageInput, pageOf } from '../../platform/registry/paging';
import { checkoutIfAny } from '../../notes';
import type { PausedWork, Resumed } from '../pauses/paused-work';
import { refusePlaceholders } from '../pauses/placeholders';
import type { Listing } from '../pauses/state-store';
import type { SavedState } from '../pauses/state';
import { resumedText, stateLine } from '../pauses/text';

type Resumption = ({ resumed: true } & Resumed) | ({ resumed: false; total: number } & Listing);

const defineOperation = operationsUsing<{ pausedWork: PausedWork; checkouts: Checkouts }>();

const words = z.string().trim().min(1);
const optionalWords = z.string().trim().default('');
/** These become sections of Markdown, so a text serves as a list of its lines. */
const list = z.preprocess(
  (given) => (typeof given === 'string' ? linesOf(given) : given),
  z.array(words).default([]),
);

const pauseWork = defineOperation({
  name: 'pause_work',
  description:
    'Use when a session must end before the work does. Saves all that a fresh session needs to ' +
    'carry on. Write it out in full: nothing is truncated.',
  effect: 'writes',
  prose: [
    'skill',
    'phase',
    'phase_detail',
    'context',
    'decisions',
    'open_questions',
    'next_step',
    'artifacts',
  ],
  idempotent: false,
  input: {
    skill: words.max(200).describe('The skill or kind of work, such as debug.'),
    phase: z.union([words, z.number()]),
    phase_detail: optionalWords.describe('Where exactly it stopped.'),
    context: optionalWords,
    decisions: list,
    open_questions: list,
    next_step: words.default('').describe('The first thing to do on resuming.'),
    artifacts: list.describe('Paths of the files that the work made or needs.'),
  },
  run({ repo_id, session_id, agent_id, ...state }, { pausedWork, checkouts }, caller) {
    refusePlaceholders({ ...state, phase: String(state.phase) });
    const isPlaceless = !repo_id && !caller.cwd && checkouts.repositoryIds().length === 0;
    const place = isPlaceless ? undefined : checkouts.refOf(repo_id, caller);
    const project_dir = place?.root;
    return pausedWork.pause({ ...state, agent_id, repo_id: place?.repoId, project_dir });
  },
  toText: ({ path, artifacts, replaced }) =>
    [
      `Paused, in ${path}. resume_work takes it up.`,
      ...artifacts.filter(({ exists }) => !exists).map((each) => `Not found: ${each.path}`),
      ...(replaced ? [`The state that it replaces is now ${replaced}.`] : []),
    ].join('\n'),
});

const resumeWork = defineOperation({
  name: 'resume_work',
  description:
    'Use to carry on with paused work. Gives its state and what has changed since, and archives ' +
    'it. If several states wait, it lists them.',
  effect: 'writes',
  quotes: ['work'],
  idempotent: false,
  input: {
    skill: words.optional(),
    state_id: words.optional().describe('One of those that were listed.'),
    path: words.optional().describe("A STATE.md, such as feed-the-machine's."),
  },
  async run(input, { pausedWork, checkouts }, caller): Promise<Resumption> {
    const { path, state_id, repo_id, agent_id, skill } = input;
    const resume = async (state: SavedState): Promise<Resumption> => ({
      resumed: true,
      ...(await pausedWork.resume(state)),
    });
    if (path) return resume(pausedWork.load(absolutePath(path, caller)));
    if (state_id) return resume(pausedWork.require(state_id));

    const { states: all, problems } = pausedWork.list();
    const wanted = all.filter((state) => !skill || state.skill === skill);
    const states = nearest(wanted, checkoutIfAny(checkouts, repo_id, caller), agent_id);
    const [only, second] = states;
    // Another agent's work is taken only when it is asked for by its id.
    const isAnothers = agent_id && only?.agent_id && only.agent_id !== agent_id;
    if (only && !second && !isAnothers) return resume(only);
    return { resumed: false, states, total: states.length, problems };
  },
  toText(result) {
    if (result.resumed) return resumedText(result);
    const lead = result.total ? 'Pass one of these as state_id:' : 'No paused work waits here.';
    return [lead, ...result.states.map(stateLine), ...result.problems].join('\n');
  },
});

const listPausedWork = defineOperation({
  name: 'list_paused_work',
  description: 'Lists the states of paused work, newest first, without resuming any.',
  audience: 'window',
  effect: 'reads',
  input: pageInput(100),
  run({ repo_id, ...page }, { pausedWork }) {
    const { states, problems } = pausedWork.list();
    const wanted = states.filter((state) => !repo_id || state.repo_id === repo_id);
    return { ...pageOf(wanted, page), problems };
  },
  toText: (page, { offset }) =>
    [...page.results.map(stateLine), ...moreLines(page, offset), ...page.problems].join('\n') ||
    'No work is paused.',
});

const deletePausedWork = defineOperation({
  name: 'delete_paused_work',
  description: 'Deletes a state of paused work, without archiving it.',
  audience: 'window',
  effect: 'destroys',
  input: { state_id: words },
  run({ state_id }, { pausedWork }) {
    pausedWork.remove(pausedWork.require(state_id));
    return { state_id };
  },
  toText: ({ state_id }) => `Deleted ${state_id}.`,
});

export const pausingOperations = [pauseWork, resumeWork, listPausedWork, deletePausedWork];

/** Those of the repository, narrowed to the caller's checkout and then to the caller, if it has any. */
function nearest(all: SavedState[], place?: CheckoutRef, agentId?: string): SavedState[] {
  const preferring = (states: SavedState[], test: (state: SavedState) => boolean): SavedState[] =>
    states.some(test) ? states.filter(test) : states;
  // One that was paused before its folder was indexed has only that folder to go by.
  const around = all.filter(({ repo_id, project_dir }) => {
    if (!place || repo_id) return !place || repo_id === place.repoId;
    return !project_dir || pathInside(place.root, project_dir) !== undefined;
  });
  const here = preferring(around, ({ project_dir }) => !place || project_dir === place.root);
  return preferring(here, ({ agent_id }) => !agentId || agent_id === agentId);
}

function linesOf(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim().replace(/^[-*] +/, ''))
    .filter(Boolean);
}
