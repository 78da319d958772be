import { annotateEpisode, removeAnnotation } from './annotate-episode';
import { feedOperations } from './feed';
import { forgetHistory } from './forget-history';
import { getChangesSince } from './get-changes-since';
import { getCochangeContext } from './get-cochange-context';
import { getEpisodeReplay } from './get-episode-replay';
import { getEvolution } from './get-evolution';
import { getTimeline } from './get-timeline';
import { listLatestEpisodes } from './latest-episodes';
import { restoreSymbol } from './restore-symbol';

export const historyOperations = [
  getEpisodeReplay,
  getTimeline,
  annotateEpisode,
  forgetHistory,
  getEvolution,
  getChangesSince,
  getCochangeContext,
  restoreSymbol,
];

export const historyWindowOperations = [...feedOperations, listLatestEpisodes, removeAnnotation];
