import { homedir } from 'node:os';
import { z } from 'zod';
import { agentChecks, checksText, configVariablesIn, type Check } from '../../agents';
import type { CodeIndex } from '../../code';
import { CairnError } from '../../platform/errors';
import { gitLocationAt } from '../../platform/git/location';
import { runGit } from '../../platform/git/run-git';
import { VERSION } from '../../platform/installation';
import { operationsUsing } from '../../platform/registry/operation';
import type { Platform } from '../../platform/platform';
import { counted } from '../../platform/wording';
import { describeModel, type Embedder } from '../../search';

export const runDoctor = operationsUsing<Platform & { index: CodeIndex; embedder: Embedder }>()({
  name: 'run_doctor',
  description: "Checks the engine, the model, git, the watches and each agent's config.",
  audience: 'window',
  effect: 'reads',
  input: {
    variables: z
      .record(z.string(), z.string())
      .default({})
      .describe("Those of your environment that move an agent's config, such as CODEX_HOME."),
  },
  async run({ variables }, { home, settings, index, embedder, clock }) {
    // An agent may have started the engine, with fewer variables than the user's shell has.
    const machine = { home: homedir(), env: { ...process.env, ...configVariablesIn(variables) } };
    const checks: Check[] = [
      { name: 'Engine', status: 'ok', message: `Cairn ${VERSION} is running for ${home.root}.` },
      ...settings.problems.map((message) =>
        failed('Settings', message, `Correct ${home.settings}.`),
      ),
      await modelCheck(embedder),
      await gitCheck(home.root, index),
      watchCheck(index),
      ...(await agentChecks(home, machine, clock)),
    ];
    return { ok: checks.every(({ status }) => status !== 'failed'), checks };
  },
  toText: ({ checks }) => checksText(checks),
});

function failed(name: string, message: string, fix: string): Check {
  return { name, status: 'failed', message, fix };
}

async function modelCheck(embedder: Embedder): Promise<Check> {
  const model = await embedder.prepare();
  const { status } = embedder;
  if (status.state === 'failed') return failed('Model', status.message, status.fix);
  try {
    await model?.embedQuery('Does the model run?');
    return { name: 'Model', status: model ? 'ok' : 'note', message: describeModel(status) };
  } catch (thrown) {
    const { message, fix } = CairnError.from(thrown);
    return failed('Model', message, fix);
  }
}

async function gitCheck(folder: string, { checkouts }: CodeIndex): Promise<Check> {
  try {
    const version = (await runGit(folder, ['version'])).trim();
    for (const id of checkouts.repositoryIds()) {
      const { root } = checkouts.refOf(id, { transport: 'internal' });
      // It refuses a repository that belongs to another user, unless safe.directory names it.
      if (gitLocationAt(root)) await runGit(root, ['rev-parse', '--git-dir']);
    }
    return { name: 'Git', status: 'ok', message: `${version}.` };
  } catch (thrown) {
    const { message, fix } = CairnError.from(thrown);
    return failed('Git', message, fix);
  }
}

function watchCheck(index: CodeIndex): Check {
  const watched = index.watchedPaths();
  const polled = watched.find(({ watch }) => watch === 'polling');
  if (polled)
    return failed(
      'Watches',
      `${polled.path} is polled, so saves are seen late.`,
      polled.notice ?? '',
    );
  const message = `${counted(watched.length, 'folder')} watched, within the system's limit.`;
  return { name: 'Watches', status: 'ok', message };
}
