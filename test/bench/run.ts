import { availableParallelism, cpus, loadavg } from 'node:os';
import { Command, InvalidArgumentError } from 'commander';
import { kernelInUse } from '../../native/kernel-choice';
import { callAccuracy } from './accuracy/calls';
import { fromFolder, LIBRARIES } from './accuracy/libraries';
import { consolidationSpeed, mergeSafety } from './brain/consolidation';
import { corrections } from './brain/corrections';
import { locomo } from './brain/locomo';
import { brainQuality } from './brain/quality';
import { brainSpeed } from './brain/speed';
import { brokenUses } from './breaks/mutations';
import * as mutated from './breaks/projects';
import { replayedCommits } from './breaks/replay';
import { compilerSpeed, warningSpeed } from './breaks/speed';
import { orientSpeed } from './experience/speed';
import { routingQuality } from './experience/routing';
import { themeQuality } from './experience/themes';
import { historySpeed } from './history/speed';
import { timelines } from './history/timelines';
import { referenceCoverage } from './references/coverage';
import { formatTable, type Table } from './report';
import { secretAlarms } from './secrets';
import { learningQuality } from './sessions/learning';
import { sessionSpeed } from './sessions/speed';
import { communities } from './speed/communities';
import { commitQuality, docstringQuality, HELD_OUT, TUNED_ON } from './search/quality';
import { fixQuality, issueQuality } from './search/issues';
import { labelQuality } from './search/labels';
import { remarkSilence } from './search/remarks';
import { searchSpeed } from './search/speed';
import { firstIndex } from './speed/first-index';
import { branchSwitch } from './speed/branch-switch';
import { hooks } from './speed/hooks';
import { idle } from './speed/idle';
import { LARGE, large } from './speed/large';
import { start } from './speed/start';
import { fleet } from './speed/fleet';
import { parsingAlone } from './speed/parsing';
import { serving } from './speed/serving';
import { sweep, SWEPT } from './speed/sweep/sweep';
import { worktrees } from './speed/worktrees';
import { testRanking } from './test-selection/ranking';
import { windowSpeed } from './window/speed';

/** A new part is one more line here. A name on the command line picks all that begin with it. */
const PARTS: Record<
  string,
  (options: { runs: number; locomo?: string; paths?: string[] }) => Promise<Table[]>
> = {
  'speed/parsing': parsingAlone,
  'speed/index': firstIndex,
  'speed/serving': serving,
  'speed/start': start,
  'speed/hooks': hooks,
  ...Object.fromEntries(
    Object.entries(LARGE).map(([name, code]) => [`speed/large/${name}`, () => large(code)]),
  ),
  ...Object.fromEntries(
    Object.entries(SWEPT).map(([name, subject]) => [
      `speed/sweep/${name}`,
      ({ runs }) => sweep(subject, runs),
    ]),
  ),
  'speed/switch': branchSwitch,
  'speed/worktrees': worktrees,
  'speed/idle': idle,
  'speed/communities': communities,
  'speed/fleet': fleet,
  references: referenceCoverage,
  tests: testRanking,
  'accuracy/packages': () => callAccuracy(LIBRARIES),
  'accuracy/folders': ({ paths = [] }) => callAccuracy(paths.map(fromFolder)),
  ...Object.fromEntries(
    Object.keys(mutated.TUNING).flatMap((language) => [
      [`breaks/tuning/${language}`, () => brokenUses(mutated.TUNING[language], true)],
      [`breaks/held-out/${language}`, () => brokenUses(mutated.HELD_OUT[language], false)],
    ]),
  ),
  'breaks/commits': ({ repository, runs }) => replayedCommits(repository, runs * 50),
  'breaks/speed': () => warningSpeed(),
  'breaks/compilers': compilerSpeed,
  'search/tuning': () => docstringQuality(TUNED_ON),
  'search/held-out': () => docstringQuality(HELD_OUT),
  'search/commits': commitQuality,
  'search/labels': labelQuality,
  'search/issues': issueQuality,
  'search/fixes': fixQuality,
  'search/remarks': remarkSilence,
  'search/speed': searchSpeed,
  'history/speed': historySpeed,
  'history/timelines': timelines,
  'brain/quality': brainQuality,
  'brain/corrections/tuning': () => corrections('pairs-tuning.txt'),
  'brain/corrections/varied': () => corrections('pairs-varied.txt'),
  'brain/corrections/held-out': () => corrections('pairs-held-out.txt'),
  'brain/locomo/tuning': (options) => locomo(options.locomo, 'first'),
  'brain/locomo/held-out': (options) => locomo(options.locomo, 'last'),
  'brain/consolidation': consolidationSpeed,
  'brain/merging': mergeSafety,
  'brain/speed': brainSpeed,
  'sessions/tuning': () => learningQuality('tuning'),
  'sessions/held-out': () => learningQuality('held-out'),
  'sessions/speed': sessionSpeed,
  'experience/tuning': () => routingQuality('tuning'),
  'experience/held-out': () => routingQuality('held-out'),
  'experience/patterns': themeQuality,
  'experience/speed': orientSpeed,
  secrets: secretAlarms,
  window: windowSpeed,
};

const command = new Command('npm run bench --')
  .description('Measures Cairn beside codegraph, and prints tables in Markdown.')
  .argument('[parts...]', `all, or some of: ${Object.keys(PARTS).join(', ')}`)
  .option('--runs <count>', 'how often to repeat what is timed whole', readCount, 3)
  .option(
    '--repository <path>',
    'a git repository with its history, for search/commits, breaks/commits and history',
  )
  .option(
    '--paths <path...>',
    'git repositories for secrets and search/fixes, or C# and C++ for accuracy/folders',
  )
  .option('--issues <path>', 'SWE-bench Lite as JSON lines, for search/issues')
  .option('--labels <path>', 'labelled queries, for search/labels')
  .option('--checkouts <path>', 'the code for search/issues or search/labels')
  .option('--locomo <path>', "LoCoMo's locomo10.json, for brain/locomo")
  .option(
    '--applications <path=command...>',
    'git checkouts and their tests, for references and tests',
  )
  .option('--sessions <count>', 'how many to import, of 200 KB each, for sessions/speed', readCount)
  .parse();

const chosen = command.args.length > 0 ? new Set(command.args.flatMap(partsNamed)) : undefined;

console.log(
  `${availableParallelism()} cores of ${cpus()[0]?.model}, load ${loadavg()[0].toFixed(1)}, ` +
    `Node ${process.versions.node}, ${kernelInUse()} kernel`,
);
for (const name of chosen ?? Object.keys(PARTS)) {
  for (const table of await PARTS[name](command.opts())) console.log(`\n${formatTable(table)}`);
}

function partsNamed(prefix: string) {
  const names = Object.keys(PARTS).filter((name) => `${name}/`.startsWith(`${prefix}/`));
  if (names.length > 0) return names;
  return command.error(`There is no part "${prefix}". Try ${Object.keys(PARTS).join(', ')}.`);
}

function readCount(text: string) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number from 1 up.');
  return Number(text);
}
