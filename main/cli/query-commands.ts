import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { indexFolder } from './index-folder';
import {
  connect,
  examples,
  JSON_OPTION,
  printAnswer,
  REPO_OPTION,
  type OutputOptions,
} from './terminal';

/** Values stay text: the engine validates them, and its errors name what is allowed. */
interface QueryOptions extends OutputOptions {
  repo?: string;
  branch?: string;
  file?: string;
  limit?: string;
  offset?: string;
  depth?: string;
}

const PATH_AND_NOT_ID = /^\.\.?$|[\\/]/;

/** The everyday commands on code. Each prints the same answer that an agent would get. */
export function addQueryCommands(program: Command): void {
  program
    .command('index')
    .description('Index a folder, and keep following its saves')
    .argument('[path]', 'the folder', '.')
    .option('--repo <id>', "an id for it (default: the folder's name)")
    .option('--clear', 'drop its graph first')
    .option('--no-watch', 'do not follow saves')
    .option('--embed', 'make embeddings again, after --no-embed')
    .option('--no-embed', 'skip embeddings')
    .option('--history', 'record history again, after --no-history')
    .option('--no-history', 'skip git history')
    .option('--no-wait', 'return at once, with the id of the job')
    .option('-y, --yes', "index a home folder or a disk's root without asking")
    .option(...JSON_OPTION)
    .addHelpText('after', examples('cairn index', 'cairn index ../shop --clear'))
    .action(indexFolder);

  const find = program
    .command('find')
    .description('Search code by name, by description or for a literal')
    .argument('<query...>')
    .option('--kind <kind>', 'only symbols of this kind, such as function or class')
    .option('--no-tests', 'leave tests out')
    .addHelpText('after', examples('cairn find parse config', 'cairn find Invoice --kind class'));
  withQueryOptions(find).action(
    (words: string[], options: QueryOptions & { kind?: string; tests?: boolean }) => {
      const { kind, tests } = options;
      return ask('find_code', { query: words.join(' '), kind, include_tests: tests }, options);
    },
  );

  const callers = program
    .command('callers')
    .description('List what calls a symbol')
    .argument('<symbol>', 'save, Model.save or path/file.py:save')
    .option('--depth <steps>', 'also callers of callers, this far')
    .addHelpText('after', examples('cairn callers Model.save', 'cairn callers rate --depth 2'));
  withQueryOptions(callers).action((symbol: string, options: QueryOptions) =>
    ask('analyze_relationships', { symbol, relation: 'callers' }, options),
  );

  const refs = program
    .command('refs')
    .description('List every line that renaming a symbol must touch')
    .argument('<symbol>', 'save, Model.save or path/file.py:save')
    .addHelpText('after', examples('cairn refs Model.save'));
  withQueryOptions(refs).action((symbol: string, options: QueryOptions) =>
    ask('find_references', { symbol }, options),
  );

  const impact = program
    .command('impact')
    .description('Show what a change to a symbol could break, and the tests to run')
    .argument('[symbol]', 'without one: the uncommitted work')
    .option('--depth <steps>', 'how far to follow')
    .option('--direction <way>', 'with a symbol: upstream, downstream or both')
    .option('--base <revision>', 'without a symbol: the work since this revision')
    .addHelpText('after', examples('cairn impact Model.save', 'cairn impact --base main'));
  withQueryOptions(impact).action(
    (symbol: string | undefined, options: QueryOptions & { direction?: string; base?: string }) => {
      const { direction, base } = options;
      const operation = symbol === undefined ? 'get_diff_impact' : 'get_impact';
      return ask(operation, { symbol, direction, base }, options);
    },
  );
  addReplayCommand(program);
  addWhyCommand(program);
}

function addReplayCommand(program: Command): void {
  const replay = program
    .command('replay')
    .description('Show each commit and save that changed a symbol, reverted attempts too')
    .argument('<symbol>', 'save, Model.save or path/file.py:save')
    .option('--from <time>', 'a date, "7d ago", "yesterday" or a git revision')
    .option('--to <time>', 'as --from')
    .option('--no-saves', 'leave out saves that were not committed')
    .option('--no-compress', 'also saves that left the symbol as it was')
    .addHelpText(
      'after',
      examples('cairn replay Model.save', 'cairn replay rate --from yesterday'),
    );
  type Options = QueryOptions & { from?: string; to?: string; saves: boolean; compress: boolean };
  withQueryOptions(replay).action((symbol: string, options: Options) => {
    const { from, to, saves: include_working_tree, compress } = options;
    return ask('get_episode_replay', { symbol, from, to, include_working_tree, compress }, options);
  });
}

function addWhyCommand(program: Command): void {
  program
    .command('why')
    .description('Say which request to an agent a symbol or a line came from')
    .argument('<symbol or file:line>', 'Model.save or path/file.py:42')
    .option(...REPO_OPTION)
    .option('--file <path>', 'look only in this file or folder')
    .option(...JSON_OPTION)
    .addHelpText('after', examples('cairn why Model.save', 'cairn why src/tax.ts:42'))
    .action((given: string, options: QueryOptions) => {
      const [, file = '', line] = /^(.+?):(\d+)$/.exec(given) ?? [];
      const isHere = options.repo === undefined && existsSync(file);
      return ask(
        'get_code_origin',
        { symbol: isHere ? `${resolve(file)}:${line}` : given },
        options,
      );
    });
}

/** `--repo` is an id, or a path from the working folder. */
export function repoIdFrom(repo: string | undefined): string | undefined {
  return repo && PATH_AND_NOT_ID.test(repo) ? resolve(repo) : repo;
}

function withQueryOptions(command: Command): Command {
  return command
    .option(...REPO_OPTION)
    .option('--branch <name>', 'the worktree that has this branch checked out')
    .option('--file <path>', 'look only in this file or folder')
    .option('--limit <count>', 'how many results')
    .option('--offset <count>', 'how many to skip')
    .option(...JSON_OPTION);
}

async function ask(operation: string, input: object, options: QueryOptions): Promise<void> {
  const { repo, branch, file, limit, offset, depth } = options;
  const isAboutHere = repo === undefined && branch === undefined;
  const common = {
    repo_id: repoIdFrom(repo),
    // Any other path is taken as relative to the repository, as answers give it.
    file_path: file && isAboutHere && existsSync(file) ? resolve(file) : file,
  };
  const whole = { ...input, ...common, branch, limit, offset, depth };
  await printAnswer(await connect(), operation, whole, options);
}
