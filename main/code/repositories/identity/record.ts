import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { writeAtomically } from '../../../platform/atomic-write';
import type { Home } from '../../../platform/home';
import { parseObject } from '../../../platform/json';

const FILE = 'repository.json';

const commit = z.string().regex(/^[0-9a-f]{40,64}$/);

const identitySchema = z.object({
  /** Where it was last seen. */
  root: z.string(),
  root_commits: z.array(commit).default([]),
  last_commit: commit.optional(),
  /** That of `origin` first. */
  remotes: z.array(z.string()).default([]),
  folder_mark: z.string().optional(),
  git_mark: z.string().optional(),
  names: z.array(z.string()).default([]),
});

/** Which project a repository's id stands for. It lies in the brain's folder, to outlast cairn.db. */
export type Identity = z.infer<typeof identitySchema>;

/** By the names of the brains' folders. One that cannot be read is as good as none. */
export function readIdentities({ brains }: Home): Map<string, Identity> {
  const identities = new Map<string, Identity>();
  for (const id of existsSync(brains) ? readdirSync(brains) : []) {
    const { data } = identitySchema.safeParse(parseObject(textOf(join(brains, id, FILE))));
    if (data) identities.set(id, data);
  }
  return identities;
}

export function writeIdentity({ brains }: Home, id: string, identity: Identity): void {
  mkdirSync(join(brains, id), { recursive: true });
  writeAtomically(join(brains, id, FILE), `${JSON.stringify(identity, null, 2)}\n`);
}

/** Whether Cairn has kept some repository's brain under this id. A folder made by hand is nobody's. */
export function hasUsedBrain({ brains }: Home, id: string): boolean {
  return [FILE, '_meta/log.jsonl'].some((name) => existsSync(join(brains, id, name)));
}

function textOf(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return '';
  }
}
