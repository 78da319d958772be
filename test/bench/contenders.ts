import { join } from 'node:path';
import { builtPath } from '../../main/platform/installation';
import { packageRoot } from '../../native/package-root';
import { commitAll } from '../support/scratch';
import { codegraphCommand } from './downloads';

export interface Sandbox {
  /** A copy of the corpus. */
  root: string;
  /** An empty home folder. */
  home: string;
}

export type Question = 'find_symbol' | 'callers' | 'impact' | 'find_code';

/** How to drive one tool. */
export interface Contender {
  name: string;
  command(): string[];
  /** Runs on the fresh copy of the corpus, and is not timed. */
  prepare?(sandbox: Sandbox): void;
  env(sandbox: Sandbox): Record<string, string>;
  /** Arguments that build the graph and the keyword index, and return when those can answer. */
  index(sandbox: Sandbox): string[];
  /** Arguments that serve MCP over stdio, and follow saves. */
  serve(sandbox: Sandbox): string[];
  /** Arguments that end what the other commands leave running. */
  stop?: string[];
  dataFolder(sandbox: Sandbox): string;
  /** The tool and the arguments that ask each question. */
  tools: Record<Question, (subject: string) => [string, Record<string, unknown>]>;
}

/** With no model and no history, for what measures the graph alone. */
export const cairn: Contender = {
  name: 'Cairn',
  command: () => [process.execPath, builtPath('cli.js')],
  env: (sandbox) => ({
    CAIRN_HOME: cairn.dataFolder(sandbox),
    CAIRN_EMBEDDING_MODEL: 'off',
    // A hook that gave up would pass for a quick one.
    CAIRN_HOOK_TIMEOUT_MS: '30000',
  }),
  index: ({ root }) => ['index', root, '--no-embed', '--no-history'],
  serve: () => ['mcp'],
  stop: ['stop'],
  dataFolder: ({ home }) => join(home, 'cairn'),
  tools: {
    find_symbol: (name) => ['find_symbol', { name }],
    callers: (symbol) => ['analyze_relationships', { symbol, relation: 'callers' }],
    impact: (symbol) => ['get_impact', { symbol }],
    find_code: (query) => ['find_code', { query }],
  },
};

/** As people run it. The model is downloaded once for all trials. */
export const cairnByDefault: Contender = {
  ...cairn,
  prepare: ({ root }) => commitAll(root),
  env: (sandbox) => ({
    ...cairn.env(sandbox),
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => name.startsWith('HF_'))),
    CAIRN_EMBEDDING_MODEL: '',
    CAIRN_MODELS: join(packageRoot, '.cache', 'models'),
  }),
  index: ({ root }) => ['index', root],
};

export const codegraph: Contender = {
  name: 'codegraph 1.6.1',
  command: () => [codegraphCommand()],
  env: () => ({
    DO_NOT_TRACK: '1',
    CODEGRAPH_TELEMETRY: '0',
    CODEGRAPH_NO_UPDATE_CHECK: '1',
    CODEGRAPH_NO_DOWNLOAD: '1',
    CODEGRAPH_NO_INSTALL_REFRESH: '1',
    CODEGRAPH_NO_DAEMON: '1',
    CODEGRAPH_MCP_TOOLS: 'search,callers,impact',
  }),
  index: () => ['init', '.'],
  serve: ({ root }) => ['serve', '--mcp', '-p', root],
  dataFolder: ({ root }) => join(root, '.codegraph'),
  tools: {
    find_symbol: (query) => ['codegraph_search', { query }],
    callers: (symbol) => ['codegraph_callers', { symbol }],
    impact: (symbol) => ['codegraph_impact', { symbol }],
    find_code: (query) => ['codegraph_search', { query }],
  },
};

export const CONTENDERS = [cairnByDefault, codegraph];

export const HEADINGS = ['', ...CONTENDERS.map(({ name }) => name), 'ratio'];
