import type { Command } from 'commander';
import { repoIdFrom } from './query-commands';
import {
  connect,
  examples,
  JSON_OPTION,
  printAnswer,
  REPO_OPTION,
  type OutputOptions,
  standardInput,
} from './terminal';

interface RememberOptions extends OutputOptions {
  repo?: string;
  type?: string;
  tag?: string[];
  anchor?: string[];
  supersedes?: string;
  global?: boolean;
  ttl?: string;
}

type RecallOptions = OutputOptions &
  Partial<
    Record<
      'repo' | 'type' | 'tier' | 'source' | 'since' | 'until' | 'depth' | 'limit' | 'offset',
      string
    >
  > & {
    superseded?: boolean;
    tag?: string[];
  };

export function addMemoryCommands(program: Command): void {
  program
    .command('remember')
    .description('Keep a decision, gotcha or preference for later sessions')
    .argument('<text...>', 'the memory, or - to read it from standard input')
    .option('--type <type>', 'decision, pattern, preference, gotcha or discovery')
    .option('--tag <tag>', 'a tag (repeat for more)', collect)
    .option('--anchor <symbol or file>', 'the code that it is about (repeat for more)', collect)
    .option('--supersedes <id>', 'the memory that it corrects')
    .option('--ttl <days>', 'archive it after this many days (by default never)')
    .option('--global', 'for every repository')
    .option(...REPO_OPTION)
    .option(...JSON_OPTION)
    .addHelpText('after', examples('cairn remember "We chose UTC for every timestamp"'))
    .action(remember);

  program
    .command('recall')
    .description('Search memories, team memory, lessons, dead ends and documents')
    .argument('[query...]', 'may be left out with --since')
    .option('--source <source>', 'brain, team, lesson, pattern or dead_end')
    .option('--tag <tag>', 'only with this tag (repeat for more)', collect)
    .option('--type <type>', 'only this type, such as decision or wiki')
    .option('--tier <tier>', 'working, episodic or semantic')
    .option('--since <time>', 'a date, or such as "7d ago"')
    .option('--until <time>', 'the same, for the end')
    .option('--depth <depth>', '1 adds the first paragraph and headings, 2 all the text')
    .option('--superseded', 'also memories that others have replaced')
    .option('--limit <count>', 'how many results')
    .option('--offset <count>', 'how many to skip')
    .option(...REPO_OPTION)
    .option(...JSON_OPTION)
    .addHelpText('after', examples('cairn recall time zones', 'cairn recall --since today'))
    .action(recall);
}

async function remember(words: string[], options: RememberOptions): Promise<void> {
  const text = words.join(' ');
  const input = {
    text: text === '-' ? await standardInput() : text,
    type: options.type,
    tags: options.tag,
    anchors: options.anchor,
    supersedes: options.supersedes,
    ttl_days: options.ttl,
    scope: options.global ? 'global' : undefined,
    repo_id: repoIdFrom(options.repo),
  };
  await printAnswer(await connect(), 'remember', input, options);
}

async function recall(words: string[], options: RecallOptions): Promise<void> {
  const { repo, json, superseded, tag, ...filters } = options;
  const input = {
    query: words.join(' ') || undefined,
    tags: tag,
    ...filters,
    include_superseded: superseded,
    repo_id: repoIdFrom(repo),
  };
  await printAnswer(await connect(), 'recall', input, { json });
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}
