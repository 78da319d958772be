import type { Clock } from '../platform/clock';
import { locateHome, type Home } from '../platform/home';
import { counted } from '../platform/wording';
import type { Check } from './checks';
import { isInPlace } from './config/config-files';
import type { Edit } from './config/edit';
import type { AgentDescription, Machine } from './description';
import { BRIDGE_ARGUMENTS, isOurs, lastingPath, withArguments, type Launch } from './launch';
import { probeHook, probeServer } from './probe';
import { readReceipts } from './receipts';
import { launchOf, registrations, type Registration } from './registered';
import { hookLine, shellLaunch } from './shell-lines';
import { agentNamed } from './supported';
import { ALLOW_READS_OFFER } from './text';
import { permissionEdits, wantedEdits, type InstallTarget } from './wanted-edits';

/** One check for each agent that is used here, and for each project that it was connected in. */
export function agentChecks(cairnHome: Home, machine: Machine, clock: Clock): Promise<Check[]> {
  const inUse = registrations(cairnHome, machine).filter(
    (each) => each.found || each.connected || each.project,
  );
  return Promise.all(
    inUse.map((each) => agentCheck(each, { ...machine, cairnHome, project: each.project }, clock)),
  );
}

async function agentCheck(
  registration: Registration,
  target: InstallTarget,
  clock: Clock,
): Promise<Check> {
  const { agent, title, project, file, launch, problem } = registration;
  const name = project ? `${title} in ${project}` : title;
  const fix = `Run \`cairn connect ${agent}${project ? ` --project "${project}"` : ''}\`.`;
  if (problem) return { name, status: 'failed', message: problem, fix: `Correct the file. ${fix}` };
  if (!launch) return { name, status: 'note', message: `${file} does not start Cairn.`, fix };

  // Starting a command that has another home would start a second engine.
  const message =
    homeTrouble(launch, file, target) ?? (await trouble(registration, launch, target, clock));
  // `connect` leaves alone an entry that someone else wrote.
  const first = isOurs(launch) ? '' : 'Correct or remove its entry. ';
  if (message) return { name, status: 'failed', message, fix: first + fix };
  const works = `The command in ${file} starts, and a tool answers.`;
  const more = isOurs(launch) ? ['So does a hook.', ...leftToUser(agentNamed(agent), target)] : [];
  return { name, status: 'ok', message: [works, ...more].join(' ') };
}

/** What an agent may still refuse. That is its user's choice, and so no failure. */
function leftToUser(agent: AgentDescription, target: InstallTarget): string[] {
  const rules = permissionEdits(agent, target);
  const mayRefuse = rules.length > 0 && !rules.some(isInPlace);
  return [agent.nextStep ?? [], mayRefuse ? ALLOW_READS_OFFER : []].flat();
}

function homeTrouble({ env }: Launch, file: string, { cairnHome, env: own }: InstallTarget) {
  const isCertain = env.CAIRN_HOME !== undefined || !own.XDG_DATA_HOME;
  if (isCertain && locateHome(env).root === cairnHome.root) return undefined;
  return `The command in ${file} lacks CAIRN_HOME=${cairnHome.root}, so it may start a second, empty Cairn.`;
}

async function trouble(
  { agent, file }: Registration,
  launch: Launch,
  target: InstallTarget,
  clock: Clock,
) {
  const failure = await probeServer(launch, clock);
  if (failure) return `The command in ${file} does not work: ${failure}.`;
  if (!isOurs(launch)) return undefined;
  if (lastingPath(launch.command) !== launch.command) {
    return `${launch.command}, which ${file} names, goes with Homebrew's next upgrade.`;
  }

  // Another installation may have connected the agent, and its entries are as good.
  const { ELECTRON_RUN_AS_NODE } = launch.env;
  const env = {
    ...(ELECTRON_RUN_AS_NODE && { ELECTRON_RUN_AS_NODE }),
    CAIRN_HOME: target.cairnHome.root,
  };
  const cairn = { command: launch.command, args: launch.args.slice(0, 1), env };
  const wanted = wantedEdits(agentNamed(agent), { ...target, cairn });
  const outdated = outdatedEntries(wanted, launch) ?? hiddenInstructions(agent, wanted, target);
  if (outdated) return outdated;

  const { platform = process.platform } = target;
  const line = hookLine(withArguments(cairn, 'hook', agent, 'prompt'), platform);
  const silence = await probeHook(shellLaunch(line, platform), clock);
  return silence && `Its hooks do not reach Cairn: ${silence}.`;
}

function outdatedEntries(wanted: Edit[], launch: Launch): string | undefined {
  const [server] = wanted.filter((edit) => edit.kind === 'server');
  const needed = launchOf(server?.value)?.args.slice(1 + BRIDGE_ARGUMENTS.length) ?? [];
  if (needed.some((word) => !launch.args.includes(word))) {
    return `The command in ${server?.file} lacks ${needed.join(' ')}.`;
  }
  // A skill that differs is one that the user has edited.
  const isHook = ({ kind, file }: Edit) =>
    kind === 'hook' || (kind === 'file' && !file.endsWith('.md'));
  const missing = wanted.filter((edit) => isHook(edit) && !isInPlace(edit));
  return (
    missing[0] &&
    `${missing[0].file} has ${counted(missing.length, 'hook')} missing or out of date.`
  );
}

/** An agent reads only the first of its instructions files that has text. */
function hiddenInstructions(agent: string, wanted: Edit[], { cairnHome, project }: InstallTarget) {
  const isBlock = ({ kind }: Edit) => kind === 'instructions';
  const written = readReceipts(cairnHome)
    .connections.find((each) => each.agent === agent && each.project === project)
    ?.edits.find(isBlock);
  const read = wanted.find(isBlock);
  if (!written || !read || isInPlace({ ...written, file: read.file })) return undefined;
  return read.file === written.file
    ? undefined
    : `${read.file} hides Cairn's lines in ${written.file}.`;
}
