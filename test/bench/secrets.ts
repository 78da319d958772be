import { execFileSync } from 'node:child_process';
import { readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { looksBinary } from '../../main/code';
import { findSecrets } from '../../main/platform/secrets';
import type { Table } from './report';

const MAX_FILE_BYTES = 2 * 1024 * 1024;

/**
 * Scans every tracked text file and every commit message of some repositories. Whether an alarm is
 * false takes a reader to say, so each is listed by its place, without its text.
 */
export async function secretAlarms({ paths = ['.'] }: { paths?: string[] }): Promise<Table[]> {
  const scans = paths.map(scan);
  return [
    {
      title: 'Lines that are masked',
      rows: [
        ['Repository', 'Lines', 'Masked', 'Per 100,000', 'Messages', 'Masked', 'MB/s of CPU'],
        ...scans.map(({ row }) => row),
      ],
    },
    { title: 'Where', rows: [['Place', 'Kind'], ...scans.flatMap(({ places }) => places)] },
  ];
}

function scan(root: string) {
  const git = (...args: string[]) =>
    execFileSync('git', args, { cwd: root, maxBuffer: 2 ** 30 })
      .toString()
      .split('\0')
      .slice(0, -1);
  const files = git('ls-files', '-z').flatMap((path) => {
    const stats = statSync(join(root, path), { throwIfNoEntry: false });
    const bytes = stats?.isFile() && stats.size <= MAX_FILE_BYTES && readFileSync(join(root, path));
    return bytes && !looksBinary(bytes) ? [[path, bytes.toString()]] : [];
  });
  const messages = git('log', '-z', '--format=%h %B').map((text) => [text.split(' ')[0], text]);
  const alarmsIn = (texts: string[][]) =>
    texts.flatMap(([name, text]) =>
      findSecrets(text).map(({ line, kind }) => [`${basename(root)} ${name}:${line}`, kind]),
    );

  const began = process.cpuUsage();
  const inFiles = alarmsIn(files);
  const microseconds = process.cpuUsage(began).user;
  const inMessages = alarmsIn(messages);
  const total = (size) => files.reduce((sum, [, text]) => sum + size(text), 0);
  const lines = total((text) => text.split('\n').length - 1);
  const row = [
    basename(root),
    lines,
    inFiles.length,
    ((inFiles.length / lines) * 100_000).toFixed(1),
    messages.length,
    inMessages.length,
    Math.round(total((text) => text.length) / microseconds),
  ];
  return { row: row.map(String), places: [...inFiles, ...inMessages] };
}
