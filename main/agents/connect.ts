import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { CairnError, messageOf } from '../platform/errors';
import type { Home } from '../platform/home';
import { ConfigFiles, isInPlace, type FileChange } from './config/config-files';
import { identityOf, type Edit } from './config/edit';
import { withoutMarks } from './config/instructions-editor';
import type { AgentDescription, Machine } from './description';
import { readReceipts, writeReceipts, type Connection } from './receipts';
import { agentNamed, AGENTS } from './supported';
import { permissionEdits, wantedEdits } from './wanted-edits';

export interface Request {
  /** With none: those found on this machine, or to disconnect, all. */
  agents: string[];
  /** An absolute path. Without it, the user's own config. */
  project?: string;
  dry_run: boolean;
  /** Also lets agents that ask before each tool call those that only read. */
  allow_reads?: boolean;
}

export interface AgentOutcome {
  agent: string;
  title: string;
  changes: FileChange[];
  /** Files that were left alone. */
  problems: { file: string; message: string; fix: string }[];
  next_step?: string;
  /** Set when `allow_reads` would spare its user some questions. */
  can_allow_reads?: true;
}

export interface Outcome {
  results: AgentOutcome[];
  dry_run: boolean;
}

export function thisMachine(): Machine {
  return { home: homedir(), env: process.env };
}

export function isFound(agent: AgentDescription, machine: Machine): boolean {
  return agent.signs(machine).some(existsSync);
}

export function connect(home: Home, request: Request, machine = thisMachine()): Outcome {
  const found = AGENTS.filter((agent) => isFound(agent, machine));
  const agents = request.agents.length > 0 ? request.agents.map(agentNamed) : found;
  if (agents.length === 0) {
    const fix = `Name one: ${AGENTS.map(({ id }) => id).join(', ')}.`;
    throw new CairnError('not_found', 'No coding agent was found on this machine.', fix);
  }
  return reconcile(home, request, machine, agents, true);
}

export function disconnect(home: Home, request: Request, machine = thisMachine()): Outcome {
  if (request.agents.length > 0) {
    return reconcile(home, request, machine, request.agents.map(agentNamed), false);
  }
  const { results, dry_run } = reconcile(home, request, machine, AGENTS, false);
  return { results: results.filter((each) => each.changes.length + each.problems.length), dry_run };
}

function reconcile(
  cairnHome: Home,
  { project: given, dry_run, allow_reads }: Request,
  machine: Machine,
  agents: AgentDescription[],
  connected: boolean,
): Outcome {
  const project = given === undefined ? undefined : requireProject(given);
  const receipts = readReceipts(cairnHome);
  // Nothing is changed that could not be noted.
  if (!dry_run) writeReceipts(cairnHome, receipts);
  const files = new ConfigFiles(receipts.made, dry_run);

  const results = [...new Set(agents)].map((agent): AgentOutcome => {
    const target = { ...machine, cairnHome, project };
    const wanted = wantedEdits(agent, target);
    const isThis = (each: Connection) => each.agent === agent.id && each.project === project;
    const earlier = receipts.connections.find(isThis)?.edits ?? [];
    const others = receipts.connections.filter((each) => !isThis(each));
    // A rule that the user wrote stays theirs, and one that they took out is not granted again.
    const granted = earlier.filter((edit) => edit.kind === 'item' && isInPlace(edit));
    const offered = connected
      ? permissionEdits(agent, target).filter((each) => !isInPlace(each))
      : [];
    const added = connected ? [...wanted, ...granted, ...(allow_reads ? offered : [])] : [];
    const removed = outgoing([...earlier, ...(connected ? [] : wanted)], added, others);
    const { changes, problems } = editEach(files, removed, added, connected);

    const failed = (edit: Edit) => problems.some(({ file }) => file === edit.file);
    const edits = [...added.filter((edit) => !failed(edit)), ...earlier.filter(failed)];
    const incomplete = problems.length > 0 || undefined;
    receipts.connections =
      edits.length > 0 ? [...others, { agent: agent.id, project, edits, incomplete }] : others;
    files.tidy();
    if (!dry_run) writeReceipts(cairnHome, receipts);
    const next_step = connected && changes.length > 0 ? agent.nextStep : undefined;
    const can_allow_reads = (!allow_reads && offered.length > 0) || undefined;
    return { agent: agent.id, title: agent.title, changes, problems, next_step, can_allow_reads };
  });
  return { results, dry_run };
}

/** What no connection needs any more, and the older text of files that are written again. */
function outgoing(own: Edit[], added: Edit[], others: Connection[]): Edit[] {
  const theirs = others.flatMap(({ edits }) => edits);
  const needed = new Set([...added, ...theirs].map(identityOf));
  const rewritten = new Map(added.map((edit) => [identityOf(edit), edit]));
  const older = [...own, ...theirs].flatMap((edit): Edit[] => {
    const newer = rewritten.get(identityOf(edit));
    if (newer?.kind === 'file') return [edit];
    const isBlock = edit.kind === 'instructions' && newer?.kind === edit.kind;
    return isBlock && newer.text !== edit.text ? [withoutMarks(edit)] : [];
  });
  return [...own.filter((edit) => !needed.has(identityOf(edit))), ...older];
}

function editEach(files: ConfigFiles, removed: Edit[], added: Edit[], connected: boolean) {
  const outcome: Pick<AgentOutcome, 'changes' | 'problems'> = { changes: [], problems: [] };
  for (const file of new Set([...added, ...removed].map((edit) => edit.file))) {
    const inFile = (edit: Edit) => edit.file === file;
    try {
      const change = files.edit(file, removed.filter(inFile), added.filter(inFile));
      if (change) outcome.changes.push(change);
    } catch (error) {
      const message = `${file} was left alone: ${messageOf(error).replace(/\.$/, '')}.`;
      const fix = `Correct that, then ${connected ? 'connect' : 'disconnect'} again.`;
      outcome.problems.push({ file, message, fix });
    }
  }
  return outcome;
}

function requireProject(path: string): string {
  if (existsSync(path) && statSync(path).isDirectory()) return realpathSync(path);
  throw new CairnError('invalid_path', `${path} is not a folder.`, "Give the project's folder.");
}
