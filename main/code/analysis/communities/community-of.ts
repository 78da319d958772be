import type { Query } from '../../graph/reading/query';
import type { AppliedChange } from '../../indexing/changes';
import type { Analyses } from '../analyses/analyses';
import { communities, type Community } from './communities';

export type CommunityBrief = Pick<Community, 'id' | 'label' | 'size'>;

/** How long an answer waits when there is no result yet, and when the last one lacks its file. */
const FIRST_WAIT_MS = 1500;
const NEW_FILE_WAIT_MS = 100;
/** Fewer files than this are grouped too quickly to be worth doing ahead. */
const MANY_FILES = 200;
/** More would not be grouped within the wait. */
const TOO_MANY_FILES = 3000;

/** The community of a file by the last analysis, so that a save never holds up the answer. */
export async function communityOf(
  analyses: Analyses,
  query: Query,
  path: string,
): Promise<CommunityBrief | null> {
  const { checkout } = query;
  const last = await analyses.latest(checkout, communities);
  const isWorthWaiting = !last && query.read((graph) => graph.files().length) < TOO_MANY_FILES;
  const wait = isWorthWaiting ? FIRST_WAIT_MS : NEW_FILE_WAIT_MS;
  return holding(last, path) ?? holding(await analyses.latest(checkout, communities, wait), path);
}

/** After a large index run, has the communities ready for the first question. */
export function prepareCommunities(analyses: Analyses, { checkout, files }: AppliedChange): void {
  if (files.length >= MANY_FILES) void analyses.latest(checkout, communities);
}

export function communityLines({ community }: { community: CommunityBrief | null }): string[] {
  return community ? [`Community: ${community.label}`] : [];
}

function holding(all: Community[] | undefined, path: string): CommunityBrief | null {
  const found = all?.find(({ files }) => files.some(({ file_path }) => file_path === path));
  return found ? { id: found.id, label: found.label, size: found.size } : null;
}
