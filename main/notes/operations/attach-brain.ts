import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { requireFolder } from '../../code';
import { writeAtomically } from '../../platform/atomic-write';
import { prepared } from '../../platform/database/connection';
import { CairnError } from '../../platform/errors';
import { absolutePath, canonical, pathInside } from '../../platform/paths';
import { operationsUsing } from '../../platform/registry/operation';
import { counted } from '../../platform/wording';
import type { Folders } from '../files/folders';
import type { BrainServices } from '../services';
import { GLOBAL, type Brain } from '../sources/brain/brain';
import type { OpenPorts } from '../sources/brain/open-ports';
import { BRAIN_LAYOUT } from '../sources/brain/store/attached';
import { brainFolders } from '../sources/brain/store/paths';

export interface Attached {
  brain_id: string;
  /** Absent for the global brain. */
  repo_id?: string;
  path: string;
  /** Where its `/api` is served without a token, if anywhere. */
  port?: number;
  total: number;
  memory: number;
  chunks: number;
  wiki: number;
  /** Files that cannot be read whole. They are searched all the same. */
  warnings: { id: string; warning: string }[];
}

const WARNINGS_SHOWN = 10;

/** `true` is taken for 0, and `false` for no port. */
const openPortInput = z.preprocess((given) => {
  if (given === false) return undefined;
  return given === true ? 0 : given;
}, z.int().min(0).max(65535).optional());

export const attachBrain = operationsUsing<BrainServices & { openPorts: OpenPorts }>()({
  name: 'attach_brain',
  description:
    "Use to adopt an existing brain's folder in place, as the brain of repo_id or, without " +
    'one, as the global brain. No file in it is rewritten.',
  effect: 'writes',
  input: {
    path: z.string().min(1).describe('A folder with memory/, chunks/ or wiki/ in it.'),
    open_port: openPortInput
      .optional()
      .describe('Also serve its /api here with no token. 0 is any port.'),
    close_port: z.boolean().default(false).describe('Stop serving it.'),
  },
  async run(input, services, caller): Promise<Attached> {
    const path = requireFolder(absolutePath(input.path, caller));
    const view = await services.brains.view({ repo_id: input.repo_id ?? GLOBAL }, caller);
    const brain = view.brainFor();
    await attach(services, brain, path);
    const { openPorts } = services;
    if (input.close_port) openPorts.shut(brain.id);
    else if (input.open_port !== undefined) await openPorts.open(brain.id, input.open_port);
    return { ...reportOn(brain, path), port: openPorts.portOf(brain.id) };
  },
  toText: ({ brain_id, path, memory, chunks, wiki, warnings, port }) =>
    [
      `${path} is now the brain "${brain_id}": ${counted(memory, 'memory', 'memories')}, ` +
        `${counted(chunks, 'chunk')}, ${counted(wiki, 'article')}.`,
      ...(port ? [`POST http://127.0.0.1:${port}/api serves it without a token.`] : []),
      ...warnings.slice(0, WARNINGS_SHOWN).map(({ id, warning }) => `Warning: ${id}: ${warning}`),
    ].join('\n'),
});

async function attach(
  { brains, userDb }: BrainServices,
  brain: Brain,
  folder: string,
): Promise<void> {
  const names = readdirSync(folder).filter((name) => !name.startsWith('.'));
  if (names.length > 0 && !BRAIN_LAYOUT.some((name) => names.includes(name))) {
    const message = `${folder} is not a brain: it has no memory/, chunks/ or wiki/ folder.`;
    const fix = "Give a brain's own folder or an empty one. To read documents, use ingest.";
    throw new CairnError('invalid_path', message, fix);
  }
  const own = brains.homeFolderOf(brain.id);
  const ownerSql = 'SELECT brain FROM brain_folders WHERE folder = ?';
  const owner =
    prepared<string>(userDb, ownerSql).pluck().get(folder) ??
    pathInside(canonical(join(own, '..')), folder);
  if (owner !== undefined && owner !== brain.id) {
    const message = `${folder} already belongs to the brain "${owner}".`;
    throw new CairnError('conflict', message, 'To share a brain, attach it as the global one.');
  }

  keepShadowed(brain, brainFolders(folder), own);
  const sql = 'INSERT OR REPLACE INTO brain_folders VALUES (?, ?)';
  prepared(userDb, sql).run(brain.id, folder);
  await brain.moveTo(brains.foldersOf(brain.id));
  void brain.index.notes.vectors.fill();
}

/** A document whose path the new folder also has would be hidden by it, so it takes another. */
function keepShadowed(brain: Brain, incoming: Folders, own: string): void {
  const home = brainFolders(own);
  for (const { path } of brain.documents()) {
    const [rival, present] = [incoming.find(path), brain.folders.find(path)];
    if (!rival || !present || rival.absolute === present.absolute) continue;
    const bytes = readFileSync(present.absolute);
    if (!bytes.equals(readFileSync(rival.absolute))) {
      let free = path;
      while (incoming.find(free)) free = brain.freePath(`${free.slice(0, -'.md'.length)}-earlier`);
      writeAtomically(home.prepare(free), bytes);
      brain.usage.move(path, free);
    }
    if (present.absolute === home.find(path)?.absolute) rmSync(present.absolute);
  }
}

function reportOn(brain: Brain, path: string): Attached {
  const all = brain.documents();
  return {
    brain_id: brain.id,
    repo_id: brain.repoId,
    path,
    total: all.length,
    memory: brain.documents('memory').length,
    chunks: brain.documents('chunk').length,
    wiki: brain.documents('wiki').length,
    warnings: all.flatMap(({ id, warning }) => (warning ? { id, warning } : [])),
  };
}
