import { annotateEpisode } from './annotate-episode';
import { forgetHistory } from './forget-history';
import { getEpisodeReplay } from './get-episode-replay';
import { getTimeline } from './get-timeline';

export const episodeOperations = [getEpisodeReplay, getTimeline, annotateEpisode, forgetHistory];
