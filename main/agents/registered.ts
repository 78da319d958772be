import { existsSync, readFileSync } from 'node:fs';
import { CairnError, messageOf } from '../platform/errors';
import { stampOf } from '../platform/file-stamp';
import type { Home } from '../platform/home';
import { decodeText } from '../platform/text';
import { isInPlace } from './config/config-files';
import { SERVER_NAME } from './config/edit';
import { serversIn } from './config/editors';
import { isFound, thisMachine } from './connect';
import type { Machine } from './description';
import type { Launch } from './launch';
import { readReceipts } from './receipts';
import { AGENTS } from './supported';
import { wantedEdits } from './wanted-edits';

/** What an agent's config holds now, for the user or for one project. */
export interface Registration {
  agent: string;
  title: string;
  project?: string;
  /** Whether the agent is used on this machine. */
  found: boolean;
  /** Whether its config lists Cairn. */
  connected: boolean;
  /** Whether only some of what connecting writes is there, such as hooks without the server. */
  partial: boolean;
  file: string;
  launch?: Launch;
  /** The names of its other MCP servers. */
  servers: string[];
  /** Why its config cannot be read. */
  problem?: string;
}

/** Each agent's own config, then that of each project that was connected. */
export function registrations(cairnHome: Home, machine: Machine = thisMachine()): Registration[] {
  const { connections } = readReceipts(cairnHome);
  const projects = connections.filter(
    ({ project }) => project !== undefined && existsSync(project),
  );
  return AGENTS.flatMap((agent) => {
    const own = projects.filter((each) => each.agent === agent.id).map(({ project }) => project);
    return [undefined, ...own].flatMap((project) => {
      const entry = wantedEdits(agent, { ...machine, cairnHome, project }).find(
        (edit) => edit.kind === 'server',
      );
      if (!entry) return [];
      const about = {
        agent: agent.id,
        title: agent.title,
        project,
        found: isFound(agent, machine),
      };
      const content = contentOf(entry);
      const { edits = [], incomplete } =
        connections.find((each) => each.agent === agent.id && each.project === project) ?? {};
      const partial = incomplete ?? (!content.connected && edits.some(isInPlace));
      return [{ ...about, file: entry.file, ...content, partial }];
    });
  });
}

/** Gives the MCP servers in the configs of connected agents, which it reads again when one changes. */
export function usersServers(home: Home): () => string[] {
  let known = { files: [] as string[], stamp: '', servers: [] as string[] };
  return () => {
    if (known.stamp !== '' && stampsOf(known.files) === known.stamp) return known.servers;
    const all = readableRegistrations(home);
    const files = [home.connections, ...all.map(({ file }) => file)];
    const servers = all.flatMap(({ connected, servers }) => (connected ? servers : []));
    known = { files, stamp: stampsOf(files), servers: [...new Set(servers)] };
    return known.servers;
  };
}

/** Damaged receipts are for `connect` and `doctor` to report. They must not stop other work. */
function readableRegistrations(home: Home): Registration[] {
  try {
    return registrations(home);
  } catch (error) {
    if (error instanceof CairnError) return [];
    throw error;
  }
}

function contentOf(entry: { file: string; list: string }) {
  try {
    const text = existsSync(entry.file) ? decodeText(readFileSync(entry.file)) : '';
    const { [SERVER_NAME]: ours, ...others } = serversIn(text, entry);
    return { connected: ours !== undefined, launch: launchOf(ours), servers: Object.keys(others) };
  } catch (error) {
    return { connected: false, servers: [], problem: `${entry.file}: ${messageOf(error)}.` };
  }
}

export function launchOf(entry: unknown): Launch | undefined {
  const { command, args, env, environment } = (entry ?? {}) as Record<string, unknown>;
  const [program, ...words] = [command, args ?? []].flat();
  if (typeof program !== 'string') return undefined;
  return { command: program, args: words.map(String), env: { ...(env ?? environment ?? {}) } };
}

function stampsOf(files: string[]): string {
  return files.map(stampOf).join();
}
