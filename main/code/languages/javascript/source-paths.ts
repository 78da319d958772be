import type { Project } from '../language';
import { joinPath } from '../paths';

const EXTENSIONS = ['.ts', '.tsx', '.js', '.jsx', '.mts', '.mjs', '.cts', '.cjs', '.d.ts'];

/** An import may name the file that a source compiles to. */
const COMPILED_FROM: Record<string, string[] | undefined> = {
  '.js': ['.ts', '.tsx', '.js', '.jsx', '.d.ts'],
  '.jsx': ['.tsx', '.jsx'],
  '.mjs': ['.mts', '.mjs', '.ts', '.d.mts'],
  '.cjs': ['.cts', '.cjs', '.ts', '.d.cts'],
};

/** The source file that a path in an import stands for. */
export function sourceAt(path: string, project: Project): string | undefined {
  const extension = /\.[^./]+$/.exec(path)?.[0] ?? '';
  const stem = path.slice(0, path.length - extension.length);
  const exact = COMPILED_FROM[extension]?.map((ending) => stem + ending) ?? [path];
  return [
    ...(extension ? exact : []),
    ...EXTENSIONS.map((ending) => path + ending),
    ...EXTENSIONS.map((ending) => joinPath(path, `index${ending}`)),
  ].find((candidate) => project.hasFile(candidate));
}

/** Matches `text` against the patterns that are this map's keys, each with at most one `*`. */
export function matchPattern<Target>(
  patterns: Record<string, Target>,
  text: string,
): { target: Target; star: string } | undefined {
  if (Object.hasOwn(patterns, text)) return { target: patterns[text] as Target, star: '' };
  const matches = Object.entries(patterns).flatMap(([pattern, target]) => {
    const [prefix = '', suffix] = pattern.split('*');
    if (suffix === undefined || !text.startsWith(prefix) || !text.endsWith(suffix)) return [];
    return [{ target, prefix, star: text.slice(prefix.length, text.length - suffix.length) }];
  });
  return matches.sort((a, b) => b.prefix.length - a.prefix.length)[0];
}
