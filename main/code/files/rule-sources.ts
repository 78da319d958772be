import { readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { gitLocationAt, type GitLocation } from '../../platform/git/location';
import { recordsOf, tryGit } from '../../platform/git/run-git';
import { decodeText } from '../../platform/text';

/** Patterns in the syntax of .gitignore, and where they are written. */
export interface PatternList {
  source: string;
  text: string;
}

/** What decides a checkout's files, apart from the ignore files inside it. It is plain data. */
export interface RuleSources {
  isGit: boolean;
  ignoreCase: boolean;
  setting: PatternList;
  /** The strongest first. They yield to each .gitignore. */
  fallbacks: PatternList[];
  /** Files that git tracks although a pattern matches them. */
  tracked: string[];
}

export const DEFAULTS_SOURCE = "Cairn's defaults";

/** Only folders that tools own. Names such as `build` and `vendor` often hold real source. */
const DEFAULT_PATTERNS = [
  'node_modules/',
  'bower_components/',
  'site-packages/',
  '__pycache__/',
  '.venv/',
  '.tox/',
  '.next/',
  '.nuxt/',
  '.svelte-kit/',
  '.hg/',
  '.svn/',
];

export async function readRuleSources(root: string, ignore: string[]): Promise<RuleSources> {
  const location = gitLocationAt(root);
  const defaults = { source: DEFAULTS_SOURCE, text: DEFAULT_PATTERNS.join('\n') };
  const plain = {
    isGit: false,
    ignoreCase: process.platform !== 'linux',
    setting: { source: 'the "ignore" setting', text: ignore.join('\n') },
    fallbacks: [defaults],
    tracked: [],
  };
  if (!location) return plain;

  const [config, tracked] = await Promise.all([readConfig(root), listTrackedButIgnored(root)]);
  return {
    ...plain,
    isGit: true,
    ignoreCase: /^(true|yes|on|1)$/i.test(config.get('core.ignorecase') ?? ''),
    fallbacks: [...gitExcludes(location, config.get('core.excludesfile')), defaults],
    tracked,
  };
}

/** The text of an ignore file, which is empty when there is none to read. */
export function readPatterns(path: string): string {
  try {
    const isFile = statSync(path, { throwIfNoEntry: false })?.isFile();
    return isFile ? decodeText(readFileSync(path)) : '';
  } catch {
    return '';
  }
}

async function readConfig(root: string): Promise<Map<string, string>> {
  const keys = '^core\\.(excludesfile|ignorecase)$';
  const output = await tryGit(root, ['config', '-z', '--path', '--get-regexp', keys]);
  return new Map(recordsOf(output).map((record) => record.split('\n', 2) as [string, string]));
}

async function listTrackedButIgnored(root: string): Promise<string[]> {
  const patterns = ['--exclude-standard', ...DEFAULT_PATTERNS.map((each) => `--exclude=${each}`)];
  return recordsOf(await tryGit(root, ['ls-files', '-z', '--cached', '--ignored', ...patterns]));
}

function gitExcludes({ root, commonDir }: GitLocation, configured?: string): PatternList[] {
  const configHome = process.env.XDG_CONFIG_HOME || join(homedir(), '.config');
  const global = resolve(root, configured ?? join(configHome, 'git', 'ignore'));
  return [
    { source: '.git/info/exclude', text: readPatterns(join(commonDir, 'info', 'exclude')) },
    { source: global, text: readPatterns(global) },
  ];
}
