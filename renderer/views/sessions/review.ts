import type { ResultOf } from '../../../main/engine/operations';
import type { Tone } from '../../components/appearance';

export type Review = ResultOf<'get_session'>;
export type Turn = Review['turns'][number];

export interface UndoRequest {
  label: string;
  session_id: string;
  turn?: number;
}

export const OUTCOMES: Record<Turn['commands'][number]['outcome'], { label: string; tone: Tone }> =
  {
    succeeded: { label: 'passed', tone: 'good' },
    failed: { label: 'failed', tone: 'danger' },
    unknown: { label: 'outcome unknown', tone: 'neutral' },
  };
