import type { HookEvent, Payload } from './hooks/events';
import type { Launch } from './launch';

/** All that Cairn knows of one coding agent. Supporting another adds one of these. */
export interface AgentDescription {
  /** Its name in commands. */
  id: string;
  title: string;
  /** Folders, any of which shows that it is used on this machine. */
  signs(machine: Machine): string[];
  /** Where its files are, and what Cairn's entries in them look like. */
  layout(site: Site): Layout;
  /** How each event's hook hands text to the model, and `turn-end` to the person. One that is left out cannot. */
  replies: Partial<Record<HookEvent, HookReply>>;
  /** Whether a hook's input is this agent's, since several also run Claude Code's hooks. */
  recognises?(payload: Payload): boolean;
  /** Fits the name that its MCP client gives itself. */
  clientName: RegExp;
  /** A variable that it sets for the shell commands that it runs. */
  shellVariable?: string;
  /** The variable that tells an MCP server which session started it. */
  sessionVariable?: string;
  /** For one that compacts its context with no event: finds each summary in its transcript. */
  summaries?: RegExp;
  /** The instructions in a project that it reads by itself, at its start or once it works there. */
  loads: {
    files: RegExp;
    /** Files beside it, any of which it reads instead. */
    unless?: string[];
    /** Only in the folder where it works, and those above. */
    onlyAbove?: true;
  }[];
  /** Set when `@path` in one of those loads that file too. */
  followsImports?: true;
  /** The folder of its own notes on a project. */
  memory?: (machine: Machine, project: string) => string;
  /** Where it keeps its transcripts: folders, how deep they lie there, and what fits their paths. */
  transcripts?(machine: Machine): { paths: string[]; depth: number; names: RegExp };
  /** Set when its `start` hook runs before every turn. */
  startRepeats?: boolean;
  /** What its user must still do after connecting. */
  nextStep?: string;
}

/** Undefined where the input shows a host that would drop the text, so that no notice is lost. */
export type HookReply = (text: string, payload: Payload) => object | undefined;

export interface Machine {
  /** The user's home folder. */
  home: string;
  env: NodeJS.ProcessEnv;
  /** By default, the one that this process runs on. */
  platform?: NodeJS.Platform;
}

/** What a layout is made for. */
export interface Site extends Machine {
  platform: NodeJS.Platform;
  /** Undefined for the user's own config. */
  project: string | undefined;
  /** Starts the stdio bridge. */
  bridge: Launch;
  /** Starts `cairn` with no arguments. */
  cairn: Launch;
  /** The shell line that runs a hook, in each shell that an agent may use on this system. */
  hook: (event: HookEvent) => string;
}

export interface Layout {
  servers: ServerEntry[];
  hooks: HookEntries[];
  /** The folder that holds a folder for each skill. */
  skills: string;
  /** The first of these that holds any text gets the instructions, or else the last. */
  instructions: string[];
  /** Where it lists the tools that it may call unasked, and what goes before a tool's name there. */
  permissions?: { file: string; path: string[]; prefix: string };
  /** Whole files of Cairn's own, by path. */
  files?: Record<string, string>;
}

/** Cairn's entry in a list of MCP servers. */
export interface ServerEntry {
  file: string;
  /** The key of that list. */
  list: string;
  value: object;
}

export interface HookEntries {
  file: string;
  /** The keys that lead to the map of events. */
  within: string[];
  /** Cairn's item in each event's list. */
  items: [event: string, item: object][];
  /** Keys that the file must have, set where they are missing. */
  needs?: Record<string, number>;
}
