/** `find_symbol` and `get_source_window`, which answer from the history when given `as_of`. */
import {
  findSymbol as inGraph,
  getSourceWindow as onDisk,
  runQuery,
  windowOf,
  type FoundSymbols,
  type SourceWindow,
} from '../../code';
import { defineHistoryQuery, findIn, Past, pointInput, subjectIn } from '../../history';
import { pageOf } from '../../platform/registry/paging';

interface Dated {
  /** What `as_of` was read as. */
  as_of?: string;
}

const as_of = pointInput.optional().describe('A past time, git revision or episode.');

export const findSymbol = defineHistoryQuery({
  ...inGraph,
  input: { ...inGraph.input.shape, as_of },
  async run(input, services, caller): Promise<FoundSymbols & Dated> {
    const { as_of } = input;
    if (as_of === undefined) return inGraph.run(input, services, caller);
    return runQuery(input, services, caller, async (query) => {
      const past = await Past.at(query, services.history, as_of);
      return { ...pageOf(await findIn(past, input), input), as_of: past.label };
    });
  },
  toText: (found, input) => dated(found, inGraph.toText(found, input)),
});

export const getSourceWindow = defineHistoryQuery({
  ...onDisk,
  input: { ...onDisk.input.shape, as_of },
  async run(request, services, caller): Promise<SourceWindow & Dated> {
    const { as_of, symbol, file_path } = request;
    const named = symbol ?? file_path;
    if (as_of === undefined || named === undefined) return onDisk.run(request, services, caller);
    return runQuery(request, services, caller, async (query) => {
      const past = await Past.at(query, services.history, as_of);
      const { as_of: label, ...subject } = await subjectIn(past, request);
      return { ...windowOf(subject, request), as_of: label };
    });
  },
  toText: (window, request) => dated(window, onDisk.toText(window, request)),
});

function dated({ as_of }: Dated, text: string): string {
  return as_of === undefined ? text : `As of ${as_of}:\n${text}`;
}
