import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packageRoot } from '../../../native/package-root';
import { sessionIn } from '../../sessions/hooked-session';
import { embedAll, withEngine } from '../brain/engine';
import { announce, type Table } from '../report';

type Step = [kind: string, text: string];

const codeOf = (name: string, body = 'return load(value)') => `def ${name}(value):\n    ${body}\n`;
const share = (hits: number, all: number) =>
  `${hits} of ${all} (${Math.floor((100 * hits) / all)}%)`;

/** Plays the sessions through the hooks in one repository, and then asks in new sessions. */
export async function learningQuality(part: 'tuning' | 'held-out'): Promise<Table[]> {
  const sessions = readFileSync(join(packageRoot, 'test/bench/sessions/sessions.txt'), 'utf8')
    .trim()
    .split('\n\n')
    .slice(1)
    .filter((_, index) => (index % 3 === 2) === (part === 'held-out'))
    .map((text) => text.split('\n').map((line) => /^(\S+) (.*)/.exec(line).slice(1) as Step));
  const rows = [
    ['', 'related prompt gets it', 'notes worth keeping', 'unrelated prompt is silent'],
  ];
  for (const useModel of [false, true]) {
    announce(`Playing ${sessions.length} sessions`);
    const scores = await withEngine(useModel, (engine) => score(engine, sessions, useModel));
    rows.push([useModel ? 'With the model' : 'Words alone', ...scores]);
  }
  return [{ title: `Learning from ${sessions.length} model-labelled sessions (${part})`, rows }];
}

async function score(engine, sessions: Step[][], useModel: boolean) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'cairn-bench-')));
  const root = join(scratch, 'shop');
  try {
    const files = new Map<string, Map<string, string>>();
    const textOf = (path) => [...files.get(path).values()].join('\n\n');
    for (const [, target] of sessions.flat().filter(([kind]) => kind === 'edit')) {
      const [path, name] = target.split(':');
      files.set(path, (files.get(path) ?? new Map()).set(name, codeOf(name)));
    }
    mkdirSync(root);
    for (const path of files.keys()) writeFileSync(join(root, path), textOf(path));
    await engine.invoke('index_directory', { path: root, wait: true, embed: false });
    const open = (id: string) => sessionIn({ ...engine, root }, id);

    /** For each session: the turns whose prompt is worth a note, and the commands that are. */
    const labels = [];
    for (const [index, steps] of sessions.entries()) {
      const [session, worthy] = [open(`past-${index}`), []];
      let turn = 0;
      for (const [at, [kind, text]] of steps.entries()) {
        const [first, second] = text.split(kind === 'x' ? / =>\s?/ : ':');
        if (kind.startsWith('>')) {
          if (turn++ > 0) await session.answer();
          await session.say(text.replaceAll('\\n', '\n'));
        } else if (kind === 'x') await session.fail(first, second);
        else if (kind.startsWith('$')) await session.run(text);
        else if (kind === 'edit' || kind === 'back') {
          const body = kind === 'edit' ? `return step${at}(value) + extra${at}` : undefined;
          files.get(first).set(second, codeOf(second, body));
          await session.edit(first, textOf(first));
        }
        if (kind.endsWith('!')) worthy.push(text);
      }
      await session.answer();
      await session.hook('end');
      labels.push(worthy);
    }
    await engine.invoke('list_sessions', {});

    const { repo } = await engine.brains.viewOf('shop');
    const notes = repo.documents('memory');
    const kept = notes.filter(({ summary, fields }) => {
      const worthy = labels[Number(fields.session_origin.slice('past-'.length))];
      const isIt = (text) =>
        summary.includes(`\`${text}\` worked`) || text.includes(summary.slice(1, 15));
      return worthy.some(isIt) || miss(`Not worth keeping: ${summary}`);
    });
    if (useModel) {
      await embedAll(engine);
      await engine.invoke('recall', { query: 'Wait for every vector' });
    }
    let asked = 0;
    const count = async (wanted: string, holds) => {
      const prompts = sessions.flat().filter(([kind]) => kind === wanted);
      let hits = 0;
      for (const [prompt, words] of prompts.map(([, text]) => text.split(' => '))) {
        const context = await open(`later-${asked++}`).say(prompt);
        hits += Number(holds(context, words) || miss(`${wanted} ${prompt}\n${context}`));
      }
      return share(hits, prompts.length);
    };
    return [
      await count('?', (context, words) => context.includes(words)),
      share(kept.length, notes.length),
      await count('-', (context) => context === ''),
    ];
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function miss(text: string) {
  console.error(`  ${text}`);
  return false;
}
