import type { CodeSymbol, Query } from '../../code';
import { CairnError } from '../../platform/errors';
import { requireEpisode } from '../asking';
import type { History } from '../history';
import { CommittedFiles } from '../as-of/committed';
import { stateAt, versionBefore, type RecordedVersion } from '../as-of/recorded';
import type { Entry, EpisodeRow } from '../store/records';
import { ownerOf, type Restoring } from './edit';

export interface Wanted extends Pick<
  Restoring,
  'id' | 'path' | 'owner' | 'version' | 'surroundings'
> {
  note?: string;
}

interface Request {
  episode_id: number;
  before: boolean;
}

/** The version of a symbol that a request asks for. */
export async function wantedVersion(
  query: Query,
  history: History,
  { symbol, story }: { symbol: CodeSymbol; story: Entry[] },
  request: Request,
): Promise<Wanted> {
  const { checkout } = query;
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
  const kept = records.documented(version?.source ?? null);
  if (!version || !kept) {
    const when = `${request.before ? 'before' : 'at'} episode ${episode.id}`;
    const fix = { agent: 'get_episode_replay lists the versions that are kept.' };
    throw new CairnError('not_found', `The history has no version of ${id} ${when}.`, fix);
  }
  const { astHash, symbol: then } = version;
  const doc = kept.doc ?? (await docInGit(query, episode, version));
  const source = [...(doc ?? []), kept.source].join('\n');
  const removal = story.findLast(({ change }) => change.change === 'removed')?.change;
  const notes = [
    then.name !== name && `It was called ${then.name} then. Its callers are not changed.`,
    !doc && 'The comment above that version was not kept: check that the present one fits it.',
  ];
  return {
    id,
    path,
    owner: ownerOf(symbol.qualified_name),
    version: { source, docLines: doc?.length, astHash, startLine: then.start_line },
    surroundings: removal && records.surroundingsOf(removal),
    note: notes.filter(Boolean).join(' '),
  };
}

/** Versions that an earlier Cairn stored have no comment, but a commit may have the same code. */
async function docInGit(
  query: Query,
  { commit_id: commit }: EpisodeRow,
  { symbol: { file_path }, astHash }: RecordedVersion,
): Promise<string[] | undefined> {
  for (const revision of [...(commit ? [commit, `${commit}^`] : []), 'HEAD']) {
    const text = await new CommittedFiles(query, revision).text(file_path);
    if (text === undefined) continue;
    const symbols = await query.services.checkouts.symbolsOf(file_path, text, query.signal);
    const same = symbols.find((each) => each.key !== '' && each.astHash === astHash);
    if (same) return text.split('\n').slice(same.docLine - 1, same.startLine - 1);
  }
  return undefined;
}
