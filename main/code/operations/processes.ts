import { z } from 'zod';
import { CairnError } from '../../platform/errors';
import { pageInput, pageOf, type Page } from '../../platform/registry/paging';
import type { Work } from '../../platform/slices';
import { clipped, counted } from '../../platform/wording';
import { checkoutInput } from '../checkout';
import { nameInput, pathInput, requireSymbol } from '../graph/naming/lookup';
import type { Graph, Node } from '../graph/reading/graph';
import { defineQuery, runQuery } from '../graph/reading/query';
import { depthInput } from '../graph/follow';
import type { GraphAnswer } from '../graph/results';
import { addressOf, answerText, budgetFor, pageLines } from '../graph/text';
import { endpointsOf } from '../analysis/http/routes';
import { defineAnalysisQuery } from '../analysis/analyses/analyses';
import { depthThatFits, flowFrom, type FlowStep } from '../analysis/processes/flow';
import { FLOW_DEPTH, PROCESS_KINDS, processKindOf } from '../analysis/processes/flow-steps';
import { processAt, processLine, type Process } from '../analysis/processes/process';
import { rankedProcesses, type RankedProcess } from '../analysis/processes/ranking';

export interface ProcessFlow extends GraphAnswer {
  process: Process;
  steps: FlowStep[];
  total: number;
  depth: number;
  /** Steps that a greater `depth` would add, when none was given. */
  deeper_steps: number;
}

const USUAL_PROCESSES = 40;
const USUAL_STEPS = 80;

const listProcesses = defineAnalysisQuery({
  name: 'list_processes',
  description:
    'Use to learn what a repository does: the flows that start at its routes, mains, commands ' +
    'and handlers, the most important first.',
  effect: 'reads',
  input: {
    kind: z.enum(PROCESS_KINDS).optional().describe('api: public code with no caller here.'),
    query: z.string().min(1).optional().describe('Only names or paths that contain this.'),
    ...pageInput(USUAL_PROCESSES),
    ...checkoutInput,
  },
  run: (input, services, caller): Promise<GraphAnswer & Page<RankedProcess>> =>
    runQuery(input, services, caller, async ({ checkout }) => {
      const all = await services.analyses.current(checkout, rankedProcesses);
      const text = input.query?.toLowerCase() ?? '';
      const kept = all.filter(({ id, name, kind }) => {
        return kind === (input.kind ?? kind) && `${name} ${id}`.toLowerCase().includes(text);
      });
      return pageOf(kept, input);
    }),
  toText(found, input) {
    if (found.total === 0) return answerText(found, ['No flow was found outside tests.']);
    const lines = found.results.map((process) => {
      const { step_count, file_count } = process;
      return `${processLine(process)}: ${counted(step_count, 'step')} in ${counted(file_count, 'file')}`;
    });
    return answerText(found, [
      `${counted(found.total, 'flow')}. get_process_flow gives the steps of one.`,
      ...pageLines(lines, found, input, budgetFor(input.limit, USUAL_PROCESSES)),
    ]);
  },
});

const getProcessFlow = defineQuery({
  name: 'get_process_flow',
  description:
    'Use to trace what happens from an entry point or any function: its calls in order, with lines.',
  effect: 'reads',
  input: {
    process: nameInput.optional().describe('From list_processes, such as POST /orders.'),
    symbol: nameInput.optional().describe('Or any symbol to start from.'),
    file_path: pathInput.optional().describe('Narrows it to a file or folder.'),
    depth: depthInput.describe(`By default as deep as fits ${USUAL_STEPS} steps.`),
    ...pageInput(USUAL_STEPS),
    ...checkoutInput,
  },
  run: (input, services, caller): Promise<ProcessFlow> =>
    runQuery(input, services, caller, (query) =>
      query.work(function* (graph) {
        const entry = yield* entryCalled(graph, input.process ?? input.symbol, input.file_path);
        const deepest = query.depth(input.depth, FLOW_DEPTH);
        const all = yield* flowFrom(graph, entry, deepest);
        const depth = input.depth ?? Math.min(deepest, depthThatFits(all, USUAL_STEPS) ?? deepest);
        const kept = all
          .filter((step) => step.depth <= depth)
          .map((step, index) => ({ ...step, step: index + 1 }));
        return {
          process: processAt(graph, entry, processKindOf(graph, entry) ?? 'api'),
          steps: pageOf(kept, input).results,
          total: kept.length,
          depth,
          deeper_steps: all.length - kept.length,
        };
      }),
    ),
  toText(flow, input) {
    const { process, total, depth, deeper_steps: deeper } = flow;
    const more = `${counted(deeper, 'more step')} below depth ${depth}: raise depth, or start from a step.`;
    return answerText(flow, [
      `${clipped(process.name, 200)}: ${counted(total, 'step')}. Each line number is in the caller.`,
      ...pageLines(flow.steps.map(stepLine), flow, input, budgetFor(input.limit, USUAL_STEPS)),
      ...(deeper > 0 ? [more] : []),
    ]);
  },
});

export const processOperations = [listProcesses, getProcessFlow];

/** An endpoint's symbol is named as it is written, but its flow is named by the full path. */
function* entryCalled(graph: Graph, name: string | undefined, filePath?: string): Work<Node> {
  if (name === undefined) {
    const fix = { agent: 'Give "process" a name or id from list_processes.' };
    throw new CairnError('invalid_params', 'No process is named.', fix, { field: 'process' });
  }
  const routes = /^([A-Z]+ )?\//.test(name) ? yield* endpointsOf(graph) : [];
  const [only, second] = routes.filter(({ method, path, node }) => {
    const isThere = !node.file.isTest && node.file.path.includes(filePath ?? '');
    return isThere && (name === `${method} ${path}` || name === path);
  });
  if (only && second) {
    const fix = `Pass an id, such as ${addressOf(only.node.symbol)} or ${addressOf(second.node.symbol)}.`;
    throw new CairnError('ambiguous', `Several endpoints serve ${clipped(name, 200)}.`, fix);
  }
  return only?.node ?? requireSymbol(graph, name, filePath);
}

function stepLine(step: FlowStep): string {
  const marks = [step.certainty === 'possible' && 'possible', step.via?.replace('_', ' ')];
  const remark = marks.filter(Boolean).join(', ');
  return `${' '.repeat(step.depth)}L${step.line} ${addressOf(step)}${remark && ` (${remark})`}`;
}
