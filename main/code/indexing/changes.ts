import type { Head } from '../../platform/git/refs';
import type { JobControl } from '../../platform/jobs';
import type { Checkout } from '../checkout';
import type { Applied } from './protocol';

/** The two ways in which a feature builds on the graph. Both are offered by `CodeIndex`. */

/** A change that has just been committed to a checkout's graph. */
export interface AppliedChange extends Applied {
  checkout: Checkout;
  /** `index` for a job; `save` for what was found by watching, asking or checking. */
  kind: 'save' | 'index';
  /** Whether the graph was complete before, so that these files did change on the disk. */
  wasComplete: boolean;
  durationMs: number;
  /** The HEAD that the graph stood at before. It differs from `head` after a commit or a switch. */
  previousHead: Head;
  head: Head;
}

/** Work that an index job does once the graph can answer. The job is done when its stages are. */
export interface LaterStage {
  name: string;
  /** The argument of index_directory that turns it on. */
  option: 'embed' | 'history';
  run(checkout: Checkout, control: JobControl): Promise<void>;
  /** The share of a checkout that it has covered, from 0 to 1. */
  coverage?(checkoutId: number): number;
}
