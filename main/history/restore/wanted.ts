import type { CodeSymbol, Query } from '../../code';
import { CairnError } from '../../platform/errors';
import { requireEpisode } from '../asking';
import type { History } from '../history';
import { stateAt, versionBefore } from '../as-of/recorded';
import { ownerOf, type Restoring } from './edit';

export interface Wanted extends Pick<Restoring, 'id' | 'path' | 'owner' | 'version'> {
  note?: string;
}

interface Request {
  episode_id: number;
  before: boolean;
}

/** The version of a symbol that a request asks for. */
export function wantedVersion(
  { checkout }: Query,
  history: History,
  symbol: CodeSymbol,
  request: Request,
): Wanted {
  const { records } = history;
  const episode = requireEpisode(history, checkout, request.episode_id);
  const { id, file_path: path, kind, name } = symbol;
  if (kind === 'module') {
    const message = `${id} is a file, and only a symbol can be restored.`;
    throw new CairnError('invalid_params', message, 'Name a symbol in it.', { field: 'symbol' });
  }

  const state = stateAt(records, checkout, id, { position: episode.position, episode });
  const own = state?.last?.episode.id === episode.id ? state.last.change : undefined;
  // To restore a deletion can only mean what it deleted.
  const version = own && (request.before || !own.ast_hash) ? versionBefore(own) : state?.version;
  const source = records.source(version?.source ?? null);
  if (!version || source === undefined) {
    const when = `${request.before ? 'before' : 'at'} episode ${episode.id}`;
    const fix = { agent: 'get_episode_replay lists the versions that are kept.' };
    throw new CairnError('not_found', `The history has no version of ${id} ${when}.`, fix);
  }
  const { astHash, symbol: then } = version;
  const renamed = `It was called ${then.name} then. Its callers are not changed.`;
  const note = then.name === name ? undefined : renamed;
  const owner = ownerOf(symbol.qualified_name);
  return { id, path, owner, version: { source, astHash, startLine: then.start_line }, note };
}
