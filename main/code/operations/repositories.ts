import { z } from 'zod';
import { operationsUsing } from '../../platform/registry/operation';
import { pageInput, pageOf } from '../../platform/registry/paging';
import { checkoutInput } from '../checkout';
import type { CodeIndex } from '../repositories/code-index';
import {
  formatActivity,
  formatExplanation,
  formatIndexStarted,
  formatRepositories,
  formatWatched,
  formatWatchedPaths,
} from '../repositories/text';

const defineOperation = operationsUsing<{ index: CodeIndex }>();

const folder = z.string().min(1).describe('A folder, best as an absolute path.');

const indexDirectory = defineOperation({
  name: 'index_directory',
  description:
    'Use once for a repository that is not indexed yet. With wait, it returns when done.',
  audience: 'core',
  effect: 'writes',
  input: {
    path: folder,
    repo_id: z.string().min(1).optional().describe("An id for it; by default its folder's name."),
    incremental: z.boolean().default(true).describe('False reads every file again.'),
    clear_existing: z.boolean().default(false).describe('Drop the graph first. Memories stay.'),
    embed: z.boolean().optional().describe('True at first, then as last given.'),
    history: z.boolean().optional().describe('True at first, then as last given.'),
    watch: z.boolean().default(true),
    wait: z.boolean().default(false),
    confirm: z.boolean().default(false).describe("Needed for a home folder or a disk's root."),
  },
  run: (input, { index }, caller) => index.add(input, caller),
  toText: formatIndexStarted,
});

const listIndexedRepositories = defineOperation({
  name: 'list_indexed_repositories',
  description:
    'Use to learn the repo_id of each indexed repository, how fresh it is and what was skipped.',
  effect: 'reads',
  input: pageInput(100),
  run: async (input, { index }) => pageOf(await index.reports(), input),
  toText: formatRepositories,
});

const watchDirectory = defineOperation({
  name: 'watch_directory',
  description: 'Use to follow saves again in an indexed folder that is not being watched.',
  effect: 'writes',
  input: { path: folder },
  run: ({ path }, { index }, caller) => index.watch(path, caller),
  toText: formatWatched,
});

const listWatchedPaths = defineOperation({
  name: 'list_watched_paths',
  description: 'Use to see which folders are followed, and how long the last save in each took.',
  effect: 'reads',
  input: pageInput(100),
  run: (input, { index }) => pageOf(index.watchedPaths(), input),
  toText: formatWatchedPaths,
});

const unwatchDirectory = defineOperation({
  name: 'unwatch_directory',
  description: 'Use to stop following saves in a folder. Its graph stays as it is.',
  effect: 'writes',
  input: { path: folder },
  run: ({ path }, { index }, caller) => index.unwatch(path, caller),
  toText: ({ path }) => `${path} is not being watched.`,
});

const explainFile = defineOperation({
  name: 'explain_file',
  description:
    'Use when a file seems to be missing from answers: says whether it is indexed, and if not, ' +
    'the rule or error that left it out.',
  effect: 'reads',
  input: {
    file_path: z.string().min(1).describe('Absolute, or relative to the repository.'),
    ...checkoutInput,
  },
  run: ({ file_path, ...choice }, { index }, caller) => index.explain(file_path, choice, caller),
  toText: formatExplanation,
});

const removeRepository = defineOperation({
  name: 'remove_repository',
  description:
    "Use to drop a repository's graph and stop watching it. Its files are not touched, and its " +
    'memories and save history are kept unless you pass forget.',
  effect: 'destroys',
  input: {
    repo_id: z.string().min(1).describe('A repository id, or a path inside one.'),
    forget: z.boolean().default(false).describe('Also erase its memories and save history.'),
  },
  run: ({ repo_id, forget }, { index }, caller) => index.remove(repo_id, forget, caller),
  toText: ({ repo_id }) => `Removed ${repo_id} from the index.`,
});

const listRecentActivity = defineOperation({
  name: 'list_recent_activity',
  description: 'Lists the saves and index runs since Cairn started, newest first.',
  audience: 'window',
  effect: 'reads',
  input: pageInput(30),
  run: (input, { index }, caller) => pageOf(index.recentActivity(input.repo_id, caller), input),
  toText: formatActivity,
});

const pauseWatching = defineOperation({
  name: 'pause_watching',
  description: 'Stops following saves in every folder, until resume_watching or a restart.',
  audience: 'window',
  effect: 'writes',
  input: {},
  run: (_input, { index }) => index.setPaused(true),
  toText: () => 'Watching is paused.',
});

const resumeWatching = defineOperation({
  name: 'resume_watching',
  description: 'Follows saves again after pause_watching, and catches up with what changed.',
  audience: 'window',
  effect: 'writes',
  input: {},
  run: (_input, { index }) => index.setPaused(false),
  toText: () => 'Watching has resumed.',
});

export const repositoryOperations = [
  indexDirectory,
  listIndexedRepositories,
  watchDirectory,
  listWatchedPaths,
  unwatchDirectory,
  explainFile,
  removeRepository,
  listRecentActivity,
  pauseWatching,
  resumeWatching,
];
