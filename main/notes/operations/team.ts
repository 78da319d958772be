import { existsSync } from 'node:fs';
import { isAbsolute, resolve } from 'node:path';
import { z } from 'zod';
import type { Checkouts } from '../../code';
import type { Clock } from '../../platform/clock';
import { absolutePath } from '../../platform/paths';
import { operationsUsing } from '../../platform/registry/operation';
import { counted } from '../../platform/wording';
import { entryMatchOf, isEntry, recall } from '../answers/team-recall';
import type { Notes } from '../notes';
import { rankAsTyped } from '../ranking/rank';
import type { Brains } from '../sources/brain/brains';
import { findingLine, lint } from '../sources/team/lint';
import { ENTRY_TYPES } from '../sources/team/store/entry';
import { survey, type Survey, type SurveyedEntry } from '../sources/team/survey';
import { subjectFor, type Team } from '../sources/team/team';
import type { Landed } from '../sources/team/writing/land';
import { brainMemory, readPersonalMemory } from '../sources/team/writing/promotion';
import { decide, PRUNE_ACTIONS, type Applied } from '../sources/team/writing/prune';
import { remember } from '../sources/team/writing/remember';
import { prunedText, recalledText, rememberedText } from './team-text';

export interface PruneReport extends Omit<Survey, 'entries'>, Landed {
  applied: Applied[];
  old: SurveyedEntry[];
  changed: SurveyedEntry[];
}

const defineOperation = operationsUsing<{
  team: Team;
  notes: Notes;
  brains: Brains;
  checkouts: Checkouts;
  clock: Clock;
}>();

const words = z.string().trim().min(1).max(8000);
const line = z.string().trim().min(1).max(500);
const commit = z.boolean().default(true);

const teamRemember = defineOperation({
  name: 'team_remember',
  description:
    'Use for a hard-won fact that the whole team should keep. Writes it to .agents/memory and ' +
    'commits only that. Name symbols in backticks, so that it is flagged when they change.',
  effect: 'writes',
  prose: ['name', 'title', 'description', 'fact', 'why', 'how_to_apply'],
  input: {
    name: line.optional().describe('A kebab-case slug. An existing one revises that entry.'),
    type: z.enum(ENTRY_TYPES).optional(),
    description: line.optional().describe('One line, for the index.'),
    fact: words.optional().describe('One to three sentences.'),
    why: words.optional(),
    how_to_apply: words.optional(),
    gate: z
      .object({
        verified: z.boolean().describe('You observed it here.'),
        durable: z.boolean().describe('It will be true next month.'),
        rediscovery_minutes: z.number().min(0).describe('To find it out again.'),
        not_derivable: z.boolean().describe('No code, doc or commit states it plainly.'),
      })
      .optional()
      .describe('Needed unless you promote.'),
    promote: line
      .optional()
      .describe("Instead of the text: a memory's id, or a personal memory file."),
    title: line.optional(),
    update: line.optional().describe('The candidate that this revises.'),
    distinct: z.boolean().optional().describe('None of the candidates has this topic.'),
    commit,
    dry_run: z.boolean().default(false).describe('Only show what would be committed.'),
  },
  async run(input, { team, brains, checkouts }, caller) {
    const place = checkouts.refOf(input.repo_id, caller);
    const sourceOf = async (given: string) => {
      const isRooted = isAbsolute(given) || given.startsWith('~');
      const path = isRooted
        ? absolutePath(given, caller)
        : resolve(caller.cwd ?? place.root, given);
      if (isRooted || existsSync(path)) return readPersonalMemory(path);
      return brainMemory(await brains.viewOf(place.repoId, place.root), given);
    };
    const source = input.promote ? await sourceOf(input.promote) : undefined;
    const mode = input.dry_run ? 'preview' : input.commit ? 'commit' : 'write';
    return team.write(place, mode, async (draft, store) => {
      const entry = await remember(store, draft, input, source);
      return [entry, subjectFor(entry.action === 'created' ? 'Add' : 'Update', entry)];
    });
  },
  toText: rememberedText,
});

const teamRecall = defineOperation({
  name: 'team_recall',
  description:
    'Use before digging into a surprise: asks what the team knows. Climbs from the index and ' +
    'entries of team memory to git history, the forge and the brain.',
  effect: 'reads',
  quotes: ['team', 'history', 'brain'],
  input: {
    query: words,
    deep: z.boolean().default(false).describe('Climb every rung, even if an entry answers.'),
    limit: z.int().min(1).default(5).describe('For each rung.'),
  },
  run: (input, services, caller) =>
    recall(services, services.checkouts.refOf(input.repo_id, caller), input),
  toText: recalledText,
});

const teamPrune = defineOperation({
  name: 'team_prune',
  description:
    'Use when team memory is full or out of date. Lists old, stale and duplicate entries. ' +
    'Given decisions, applies them in one commit.',
  effect: 'destroys',
  quotes: ['team'],
  prose: ['decisions'],
  input: {
    decisions: z
      .array(
        z.object({
          name: line.describe("The entry's name or path."),
          action: z.enum(PRUNE_ACTIONS),
          into: line.optional().describe('The entry that a merge keeps.'),
          description: line.optional(),
          body: words.optional().describe('New text for the entry that remains.'),
        }),
      )
      .default([]),
    commit,
  },
  async run(
    { repo_id, decisions, commit },
    { team, checkouts, clock },
    caller,
  ): Promise<PruneReport> {
    const place = checkouts.refOf(repo_id, caller);
    const applied: Applied[] = [];
    const landed =
      decisions.length === 0
        ? { commit: null, warnings: [] }
        : await team.write(place, commit ? 'commit' : 'write', (draft) => {
            for (const decision of decisions) applied.push(decide(draft, decision));
            return [{}, 'Prune team memory'];
          });
    const store = team.storeAt(place);
    if (store.read().entries.length > 1) await store.notes.vectors.caughtUp();
    const { entries, warnings, ...rest } = await survey(team, place, clock.now());
    return {
      ...rest,
      applied,
      commit: landed.commit,
      old: entries.filter(({ is_old }) => is_old),
      changed: entries.filter(({ code_changed }) => code_changed),
      warnings: [...new Set([...warnings, ...landed.warnings])],
    };
  },
  toText: prunedText,
});

const teamLint = defineOperation({
  name: 'team_lint',
  description: 'Use after editing .agents/memory by hand: checks its index, entries and links.',
  effect: 'reads',
  input: { budget: z.int().min(1).optional().describe('For the lines of the index.') },
  async run({ repo_id, budget }, { team, checkouts }, caller) {
    const store = team.storeAt(checkouts.refOf(repo_id, caller));
    const { indexBudget, problems } = store.config;
    const findings = lint(await store.inTurn(() => store.read()), budget ?? indexBudget);
    return { clean: findings.length === 0, findings, total: findings.length, warnings: problems };
  },
  toText: ({ clean, findings, warnings }) =>
    [...(clean ? ['Team memory is clean.'] : findings.map(findingLine)), ...warnings].join('\n'),
});

const getTeamMemory = defineOperation({
  name: 'get_team_memory',
  description: 'Gives every entry of team memory, with its lint findings, and follows its files.',
  audience: 'window',
  effect: 'reads',
  input: {},
  run({ repo_id }, { team, checkouts, clock }, caller) {
    const place = checkouts.refOf(repo_id, caller);
    return survey(team, place, clock.now());
  },
  toText: ({ entries, lines, budget }) =>
    [
      `${counted(entries.length, 'entry', 'entries')}; the index has ${lines} of ${budget} lines.`,
      ...entries.map(({ path, description }) => `${path}: ${description}`),
    ].join('\n'),
});

const searchTeamMemory = defineOperation({
  name: 'search_team_memory',
  description: 'Finds entries of team memory by their words, without waiting for the model or git.',
  audience: 'window',
  effect: 'reads',
  input: { query: z.string(), limit: z.int().min(1).default(5) },
  async run({ repo_id, query, limit }, { team, notes, checkouts }, caller) {
    const place = checkouts.refOf(repo_id, caller);
    const [snapshot, view] = [await team.caughtUp(place), await notes.viewOf(place)];
    const hits = await rankAsTyped(view, query, { accepts: isEntry });
    const matches = hits.flatMap((hit) => (snapshot && entryMatchOf(view, snapshot, hit)) ?? []);
    return { results: matches.slice(0, limit), total: matches.length };
  },
  toText: ({ results }) =>
    results.map(({ path, description }) => `${path}: ${description}`).join('\n') ||
    'No entry matches.',
});

export const teamOperations = [
  teamRemember,
  teamRecall,
  teamPrune,
  teamLint,
  getTeamMemory,
  searchTeamMemory,
];
