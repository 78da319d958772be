import type { ModelStatus } from '../../main/search';
import { engine } from '../engine/engine.svelte';
import type { StateLabel } from '../repositories/freshness';
import { attempt } from '../shell/toasts.svelte';

export const MODEL_STATES: Record<ModelStatus['state'], StateLabel> = {
  off: { label: 'Off', tone: 'neutral' },
  waiting: { label: 'Not needed yet', tone: 'neutral' },
  checking: { label: 'Checking', tone: 'accent' },
  downloading: { label: 'Downloading', tone: 'accent' },
  ready: { label: 'Ready', tone: 'good' },
  failed: { label: 'Unavailable', tone: 'warning' },
};

export function retryModel(): void {
  void attempt(() => engine.invoke('retry_model', {}));
}
