import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { marked, type Token } from 'marked';

const ROOT = join(import.meta.dirname, '../..');

/** Something that a page has its reader do or see. */
export type Step =
  | { kind: 'command'; text: string; shown?: string }
  | { kind: 'prompt'; text: string }
  | { kind: 'told'; text: string };

/**
 * In order: the commands of `sh` blocks, those of `console` blocks with their output, quoted
 * prompts, and the `text` blocks, which show what an agent is told.
 */
export function stepsOf(page: string): Step[] {
  return marked.lexer(readFileSync(join(ROOT, page), 'utf8')).flatMap(stepsIn);
}

/** Matches output as a page shows it: wrapped anywhere, and with `…` for any text. */
export function patternOf(shown: string, { isWhole = false } = {}): RegExp {
  const source = shown
    .trim()
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/\s*…\s*/g, '[^]*?')
    .replace(/\s+/g, '\\s+');
  return new RegExp(isWhole ? `^\\s*${source}\\s*$` : source);
}

/** Puts this build's `cairn` in `folder`, as `npm link` would, and gives a PATH that finds it. */
export function pathWithCairn(folder: string): string {
  const command = join(folder, 'cairn');
  writeFileSync(command, `#!/bin/sh\nexec '${process.execPath}' '${ROOT}/dist/cli.js' "$@"\n`);
  chmodSync(command, 0o755);
  return `${folder}${delimiter}${process.env.PATH}`;
}

function stepsIn(token: Token): Step[] {
  if (token.type === 'blockquote') return [{ kind: 'prompt', text: token.text.trim() }];
  if (token.type !== 'code') return [];
  const { lang, text } = token as { lang?: string; text: string };
  if (lang === 'text') return [{ kind: 'told', text }];
  if (lang === 'sh') {
    return text.split('\n').map((line) => ({ kind: 'command', text: line.replace(/ +#.*/, '') }));
  }
  const [before, ...commands] = text.split(/^\$ /m);
  if (lang !== 'console' || before !== '') throw new Error(`No test can run this block:\n${text}`);
  return commands.map((each) => {
    const [command = '', ...output] = each.split('\n');
    return { kind: 'command', text: command, shown: output.join('\n') };
  });
}
