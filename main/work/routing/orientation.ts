import type { Anchor, Experience, Pattern, Problem } from '../../notes';
import type { Size } from '../plans/approval';
import type { RouteAdvice } from './advice';
import type { BlastRadius } from './blast-radius';
import type { ServerStep } from './servers';

/** What `orient` answers. */
export interface Orientation {
  experiences: (Experience & { anchor_states: Anchor[] })[];
  patterns: Pattern[];
  /** Those of `patterns` that are recurring issues. */
  recurring_issues: Pattern[];
  /** Three to five lines. */
  summary: string;
  size: Size;
  size_reason: string;
  blast_radius?: BlastRadius;
  route: RouteAdvice;
  /** In the order of use. */
  servers: string[];
  server_steps: ServerStep[];
  needs_approval: boolean;
  approval_reason?: string;
  cold_start: boolean;
  problems: Problem[];
}
