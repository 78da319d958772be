import { byPlace, type Graph, type Node } from '../../graph/reading/graph';
import { DOUBT } from '../../graph/reading/steps';
import type { Analysis } from '../analyses/analysis';
import { FLOW_DEPTH, processKindOf, stepsFrom, type ProcessKind } from './flow-steps';
import { processAt, type Process } from './process';

export interface RankedProcess extends Process {
  /** The symbols that it is sure to reach, itself included, and the files that hold them. */
  step_count: number;
  file_count: number;
}

/** A declared way in says more about a project than a function that happens to have no caller. */
const WEIGHTS: Record<ProcessKind, number> = {
  main: 3.5,
  endpoint: 3,
  command: 3,
  handler: 3,
  script: 1.5,
  api: 1,
};

const SIDE_FOLDER = /(^|\/)(examples?|samples?|docs?|scripts?|tools|bench\w*|vendor|migrations)\//;

/** Every flow of a checkout, the most important first. */
export const rankedProcesses: Analysis<RankedProcess[]> = {
  name: 'processes',
  run(graph) {
    const sources = graph.files().filter(({ isTest }) => !isTest);
    const ranked = sources
      .flatMap((file) => graph.inFile(file))
      .flatMap((node) => {
        const kind = processKindOf(graph, node);
        if (!kind) return [];
        const process = { ...processAt(graph, node, kind), ...sizeOf(graph, node) };
        return [{ node, process, score: scoreOf(process) }];
      });
    return ranked
      .sort((a, b) => b.score - a.score || byPlace(a.node, b.node))
      .map(({ process }) => process);
  },
};

function scoreOf({ kind, entry, step_count, file_count }: RankedProcess): number {
  const weight = WEIGHTS[kind] / (SIDE_FOLDER.test(entry.file_path) ? 3 : 1);
  return weight * Math.log2(1 + step_count + file_count);
}

function sizeOf(graph: Graph, entry: Node): Pick<RankedProcess, 'step_count' | 'file_count'> {
  const distances = new Map([[entry, 0]]);
  for (const [node, distance] of distances) {
    if (distance === FLOW_DEPTH) break;
    for (const step of stepsFrom(graph, node)) {
      if (step.doubt > DOUBT.none || distances.has(step.node)) continue;
      distances.set(step.node, distance + 1);
    }
  }
  const files = new Set(Array.from(distances.keys(), ({ file }) => file));
  return { step_count: distances.size, file_count: files.size };
}
