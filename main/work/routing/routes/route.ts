import type { Size } from '../../plans/approval';
import type { TaskType } from '../../../notes';
import type { Cues } from '../cues';

interface Choice extends Cues {
  name: string;
  description: string;
  /** Its heading in `assets/route-examples.txt`. */
  exampleSet?: string;
  /** The user's own. */
  examples?: string[];
}

export interface Mode extends Choice {
  /** The operation that answers it, and the arguments to fill in from the task. */
  call?: { operation: string; takes?: ('symbol' | 'query' | 'relation')[] };
}

export interface Route extends Choice {
  aliases?: string[];
  modes?: Mode[];
  /** The least that such a task comes to. */
  size?: Size;
  /** Whether it changes code, so that breadth and blast radius can make it larger. */
  edits?: boolean;
  /** The route to take instead when the task turns out medium or large. */
  whenLarger?: string;
  taskType?: TaskType;
  /** The roles of the servers that it always needs. */
  roles?: string[];
  /** What to ask the user. */
  question?: string;
  /** Whether its answer is the list of routes. */
  showsMenu?: boolean;
}
