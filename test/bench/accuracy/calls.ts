import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../../../native/package-root';
import { CONTENDERS } from '../contenders';
import { announce, type Table } from '../report';
import { withTrial } from '../trial';
import { CALL_GRAPH_READERS } from './call-graphs';
import { sitesOf, type Library } from './libraries';
import { score, type Score } from './score';

const FAULTS_FILE = join(packageRoot, '.cache/bench/accuracy-faults.txt');

/** Scores each tool's call edges against a compiler's, and lists Cairn's faults in a file. */
export async function callAccuracy(libraries: Library[]): Promise<Table[]> {
  if (libraries.length === 0) return [];
  const headings = CONTENDERS.flatMap(({ name }) => [`${name}: precision`, 'recall']);
  const rows = [['', 'sites', ...headings]];
  const faults = [];
  for (const language of new Set(libraries.map((library) => library.language))) {
    const all = [];
    for (const library of libraries.filter((each) => each.language === language)) {
      const scores = await scoresOf(library);
      all.push(scores);
      rows.push(rowOf(library.name + (library.heldOut ? ' (held out)' : ''), [scores]));
      if (!library.heldOut) faults.push(...faultsOf(library, scores[0]));
    }
    rows.push(rowOf(`**${language}**`, all));
  }
  writeFileSync(FAULTS_FILE, faults.join('\n'));
  announce(`Cairn's misses and wrong edges are in ${FAULTS_FILE}`);
  return [{ title: 'Confirmed calls against compilers, jedi and rust-analyzer', rows }];
}

async function scoresOf(library: Library) {
  const sites = sitesOf(library);
  const scores = [];
  for (const [at, contender] of CONTENDERS.entries()) {
    announce(`Scoring ${contender.name} on ${library.name}`);
    scores.push(score(await withTrial(contender, library, CALL_GRAPH_READERS[at]), sites));
  }
  return scores;
}

/** `libraries` holds, for each, the score of every contender. */
function rowOf(label: string, libraries: Score[][]) {
  const sum = (at: number, count: (score: Score) => number) =>
    libraries.reduce((total, scores) => total + count(scores[at]), 0);
  const figures = CONTENDERS.flatMap((_, at) => [
    1 - sum(at, ({ wrong }) => wrong.length) / sum(at, ({ judged }) => judged),
    1 - sum(at, ({ missed }) => missed.length) / sum(at, ({ owed }) => owed),
  ]);
  const sites = sum(0, ({ owed }) => owed).toLocaleString('en-US');
  return [label, sites, ...figures.map((figure) => figure.toFixed(3))];
}

function faultsOf({ name }: Library, { missed, wrong }: Score) {
  const at = ({ file, line }) => `${file}:${line}`;
  return [
    ...missed.map((site) => `${name} missed ${at(site)} ${site.name} -> ${at(site.targets[0])}`),
    ...wrong.map((call) => `${name} wrong ${at(call)} -> ${call.target.file}:${call.target.name}`),
  ];
}
