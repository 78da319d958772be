import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { messageOf } from '../../../../platform/errors';
import { isObject } from '../../../../platform/json';
import { parseJsonc } from '../../../../platform/jsonc';
import { upwardsFrom } from '../../../../platform/paths';
import { decodeText } from '../../../../platform/text';

/** From the project's root. */
export const STORE_PATH = '.agents/memory';
const CONFIG_PATH = '.agents/ultrapowers.json';

const number = z.union([z.number(), z.string().regex(/\d/).transform(Number)]);

export interface TeamConfig {
  indexBudget: number;
  rediscoveryMinutes: number;
  trailer: string;
  /** Clones that are nested in the project, from its root. */
  repos: string[];
  /** What is wrong with the file. Each setting that it spoils keeps its default. */
  problems: string[];
}

/** The project whose store serves a checkout: its own, unless it is a clone nested in another. */
export function projectOf(root: string): string {
  const hasStore = (folder: string): boolean => existsSync(join(folder, STORE_PATH));
  if (hasStore(root)) return root;
  // A store in the home folder is a person's, and may be in a repository of dotfiles.
  if (dirname(root) !== homedir() && hasStore(dirname(root))) return dirname(root);
  const listsRoot = (folder: string): boolean =>
    configOf(folder).repos.some((path) => resolve(folder, path) === root);
  return [...upwardsFrom(root)].find(listsRoot) ?? root;
}

export function configOf(project: string): TeamConfig {
  const problems: string[] = [];
  const file = readJson(join(project, CONFIG_PATH), problems);
  const memory = z.looseObject({}).catch({}).parse(file.memory);
  const setting = <Value>(name: string, schema: z.ZodType<Value>, usual: Value): Value => {
    const { success, data } = schema.default(usual as never).safeParse(memory[name]);
    if (success) return data;
    problems.push(`${CONFIG_PATH} has an invalid memory.${name}, so ${String(usual)} applies.`);
    return usual;
  };
  const repos = z.array(z.object({ path: z.string() }).nullable().catch(null)).catch([]);
  return {
    indexBudget: setting('indexBudget', number.pipe(z.int().min(1)), 150),
    rediscoveryMinutes: setting('rediscoveryMinutes', number.pipe(z.number().min(0)), 15),
    trailer: setting(
      'trailer',
      z
        .string()
        .trim()
        .regex(/^[A-Za-z][\w-]*$/),
      'Memory-Ref',
    ),
    repos: repos.parse(file.repos).flatMap((repo) => repo?.path ?? []),
    problems,
  };
}

/** Comments and trailing commas are fine, as in Cairn's own settings. */
function readJson(path: string, problems: string[]): Record<string, unknown> {
  if (!existsSync(path)) return {};
  let cause = 'it is not a valid JSON object';
  try {
    const { value, fault } = parseJsonc(decodeText(readFileSync(path)));
    if (!fault && isObject(value)) return value;
  } catch (error) {
    cause = messageOf(error);
  }
  problems.push(`${CONFIG_PATH} cannot be read, so the defaults apply: ${cause}.`);
  return {};
}
