import { checksText, probe, registrations, type Check, type Registration } from '../../agents';
import type { CodeIndex } from '../../code';
import type { Clock } from '../../platform/clock';
import { CairnError } from '../../platform/errors';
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
  input: {},
  async run(_input, { home, settings, index, embedder, clock }) {
    const inUse = registrations(home).filter(
      (each) => each.found || each.connected || each.project,
    );
    const checks: Check[] = [
      { name: 'Engine', status: 'ok', message: `Cairn ${VERSION} is running for ${home.root}.` },
      ...settings.problems.map((message) =>
        failed('Settings', message, `Correct ${home.settings}.`),
      ),
      await modelCheck(embedder),
      await gitCheck(home.root),
      watchCheck(index),
      ...(await Promise.all(inUse.map((each) => agentCheck(each, clock)))),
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

async function gitCheck(folder: string): Promise<Check> {
  try {
    return { name: 'Git', status: 'ok', message: `${(await runGit(folder, ['version'])).trim()}.` };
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

async function agentCheck(registration: Registration, clock: Clock): Promise<Check> {
  const { agent, title, project, file, launch, problem } = registration;
  const name = project ? `${title} in ${project}` : title;
  const reconnect = `Run \`cairn connect ${agent}${project ? ` --project "${project}"` : ''}\`.`;
  if (problem) return failed(name, problem, `Correct the file. ${reconnect}`);
  if (!launch)
    return { name, status: 'note', message: `${file} does not start Cairn.`, fix: reconnect };
  const trouble = await probe(launch, clock);
  if (trouble) return failed(name, `The command in ${file} does not work: ${trouble}.`, reconnect);
  return { name, status: 'ok', message: `The command in ${file} starts, and a tool answers.` };
}
