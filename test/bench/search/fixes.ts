/** Real bugs with their fixes: what was asked, and the places that the fix changed. */
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parsePatch } from 'diff';
import { isTestPath } from '../../../main/code/languages';
import type { IndexedSymbol } from './indexed';

export interface Fix {
  id: string;
  text: string;
  /** The checkout that it is asked of. */
  folder: string;
  files: string[];
  /** The lines that it changed, in that checkout. Undefined if some are not there. */
  lines?: { path: string; line: number }[];
}

const MAX_FILES = 3;
const MIN_WORDS = 5;

/** Each issue goes to the latest release under `folder` that has the most of its old lines. */
export function issuesOf(jsonl: string, project: string, folder: string): Fix[] {
  const releases = readdirSync(folder).sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  const issues = readFileSync(jsonl, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  return issues
    .filter(({ repo }) => repo.endsWith(`/${project}`))
    .flatMap(({ instance_id: id, problem_statement: text, patch }) => {
      const fits = releases.flatMap((name) => placed(patch, join(folder, name)) ?? []);
      const [best] = fits.sort((a, b) => b.fit - a.fit);
      return best ? { id, text, ...best } : [];
    });
}

/** The fixes that came after the commit that `folder` has checked out, asked by their messages. */
export function laterFixesOf(folder: string): Fix[] {
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 28 });
  const log = git(
    'log',
    '--first-parent',
    '-i',
    '--grep=^fix',
    '--format=%h %s',
    'HEAD..origin/HEAD',
  );
  return [...log.matchAll(/^(\w+) (fix.*)/gim)].flatMap(([, id, subject]) => {
    const text = subject.replace(/ *\(#\d+\)/g, '');
    const patch = git(
      'show',
      '--format=',
      '--first-parent',
      id,
      '--',
      '*.ts',
      '*.tsx',
      '*.go',
      ':!deno_dist',
    );
    const isCosmetic = /typo|lint|comment|\bdocs?\b|\btests?\b|spelling/i.test(text);
    const fix = !isCosmetic && text.split(' ').length >= MIN_WORDS && placed(patch, folder);
    return fix && fix.files.length <= MAX_FILES ? { id, text, ...fix } : [];
  });
}

/** The innermost function around each changed line. Lines outside functions are left out. */
export function functionsOf({ lines = [] }: Fix, symbols: IndexedSymbol[]): string[] {
  const holders = lines.map(({ path, line }) =>
    symbols.findLast(
      (each) =>
        each.path === path &&
        (each.kind === 'function' || each.kind === 'method') &&
        each.startLine <= line &&
        line <= each.endLine,
    ),
  );
  return [...new Set(holders.flatMap((each) => each?.id ?? []))];
}

/** Undefined where the checkout lacks a file of the patch, or has the fix already. */
function placed(patch: string, folder: string) {
  const pathOf = ({ oldFileName = '' }) =>
    oldFileName.replace(/^[ab]\/(lib\/(?=matplotlib|mpl_))?/, '');
  const changed = parsePatch(patch).filter(
    (each) => each.hunks.length > 0 && !isTestPath(pathOf(each)),
  );
  const files = changed.map(pathOf);
  if (files.length === 0 || !files.every((path) => existsSync(join(folder, path))))
    return undefined;

  const lines = [];
  let [fit, hunkCount, isWhole] = [0, 0, true];
  for (const [index, { hunks }] of changed.entries()) {
    const path = files[index];
    const source = readFileSync(join(folder, path), 'utf8').split('\n').map(squeezed);
    for (const hunk of hunks) {
      const without = (mark: string) => hunk.lines.filter((line) => !line.startsWith(mark));
      const [old, fixed] = ['+', '-'].map((mark) => align(without(mark), source));
      const isAdded = hunk.lines.some((line) => /^\+\s*\S/.test(line));
      if (fixed.share === 1 && old.share < 1 && isAdded) return undefined;
      fit += old.share;
      hunkCount++;
      isWhole &&= old.share >= 0.5;
      let line = old.start;
      for (const [at, text] of hunk.lines.entries()) {
        if (!text.startsWith('+')) line++;
        // An insertion counts for the line above it, unless it begins with a gap or a definition.
        const inserts =
          /^\+(?!\s*(def |class |func |export |@|$))/.test(text) &&
          /^ \s*\S/.test(hunk.lines[at - 1] ?? '');
        const follows = /^\+\s+(?!def |class |@)\S/.test(text) && hunk.lines[at - 1]?.trim() === '';
        if (/^-\s*\S/.test(text) || inserts || follows) lines.push({ path, line });
      }
    }
  }
  return { folder, files, fit: fit / hunkCount, lines: isWhole ? lines : undefined };
}

/** Where most of a hunk's lines stand in the source, as the number of lines before them. */
function align(hunk: string[], source: string[]) {
  const wanted = hunk.map((line) => squeezed(line.slice(1)));
  const total = wanted.filter(Boolean).length || 1;
  let best = { start: 0, share: 0 };
  for (let start = 0; start < source.length; start++) {
    const share = wanted.filter((line, at) => line && source[start + at] === line).length / total;
    if (share > best.share) best = { start, share };
  }
  return best;
}

const squeezed = (line: string) => line.replace(/\s/g, '').replaceAll('"', "'");
