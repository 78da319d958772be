import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { testEngine } from '../../support/engine';
import { setEnvironment } from '../../support/model';
import { commitAll, git, scratchProject } from '../../support/scratch';

export const STORE = '.agents/memory';
export const GATE = { verified: true, durable: true, rediscovery_minutes: 45, not_derivable: true };

export const ROUNDING = {
  name: 'tax-rounds-per-line',
  type: 'gotcha',
  description: 'Tax is rounded for each invoice line',
  fact: '`round_tax` runs for each line, so totals can differ by a cent from the ledger.',
  why: 'The auditor in Lisbon requires it.',
  how_to_apply: 'Sum rounded lines.',
  gate: GATE,
};

export const QUEUE = {
  name: 'one-mail-worker',
  type: 'decision',
  description: 'Mail goes out through a single worker',
  fact: 'A second worker gets the sender throttled.',
  why: 'The provider counts connections.',
  how_to_apply: 'Scale the batch instead.',
  gate: GATE,
};

export const TAX = 'def round_tax(amount):\n    return round(amount, 2)\n';

export function entryFile(
  name: string,
  { type = 'gotcha', date = '2029-12-01', body = 'A fact.' } = {},
) {
  return `---\nname: ${name}\ndescription: About ${name}\nmetadata:\n  type: ${type}\ndate: ${date}\n---\n${body}\n`;
}

export function indexFile(...paths: string[]) {
  const lines = paths.map((path) => `- [Entry](${path}) — a hook (2029-12)\n`);
  return `## Gotchas\n${lines.join('')}\n## Decisions\n\n## Subsystems\n`;
}

export function inStore(files: Record<string, string | Buffer>) {
  return Object.fromEntries(
    Object.entries(files).map(([path, text]) => [`${STORE}/${path}`, text]),
  );
}

export function giveIdentity(root: string) {
  git(root, 'config', 'user.name', 'Test');
  git(root, 'config', 'user.email', 'test@example.invalid');
}

export function repositoryOf(files = {}) {
  const root = scratchProject({ 'tax.py': TAX, ...files });
  commitAll(root);
  giveIdentity(root);
  return root;
}

/** An engine that has indexed `root`, and whose commits see none of this machine's git settings. */
export async function teamAt(root: string, options = {}) {
  setEnvironment('GIT_CONFIG_GLOBAL', '/dev/null');
  setEnvironment('GIT_CONFIG_NOSYSTEM', '1');
  const engine = await testEngine(options);
  await engine.call('index_directory', { path: root, wait: true, embed: false });
  return {
    ...engine,
    root,
    remember: (entry: object) => engine.call('team_remember', entry),
    stored: (path: string) => readFileSync(join(root, STORE, path), 'utf8'),
    status: () => git(root, 'status', '--porcelain', '--untracked-files=all'),
    committed: () => git(root, 'show', '--name-status', '--no-renames', '--format=').split('\n'),
    trailers: () => git(root, 'log', '-1', '--format=%(trailers)').split('\n'),
  };
}
