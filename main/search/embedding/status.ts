import { percent } from '../../platform/wording';

declare module '../../platform/events' {
  interface EventMap {
    /** What get_model_status says has changed. A download repeats it as it goes. */
    model_changed: { state: ModelState['state'] };
  }
}

export type ModelState =
  /** `waiting`: nothing has needed it yet. `checking`: its files are being found and verified. */
  | { state: 'off' | 'waiting' | 'checking' | 'ready' }
  | { state: 'downloading'; downloaded_bytes: number; total_bytes: number }
  | { state: 'failed'; message: string; fix: string; window_fix: string };

export type ModelStatus = ModelState & {
  /** A name on Hugging Face, a folder, or `off`. */
  model: string;
  default_model: string;
  /** Whether CAIRN_EMBEDDING_MODEL names it, which overrides the setting. */
  from_environment: boolean;
  /** Of its process, while that runs. */
  pid?: number;
  peak_memory_bytes?: number;
};

/** Whole sentences. */
export function describeModel(status: ModelStatus): string {
  switch (status.state) {
    case 'off':
      return 'The embedding model is turned off.';
    case 'waiting':
      return `${status.model} has not been needed yet.`;
    case 'checking':
      return `${status.model} is being checked.`;
    case 'downloading':
      return `${status.model} is downloading (${percent(status.downloaded_bytes / status.total_bytes)}).`;
    case 'ready':
      return `${status.model} is ready.`;
    case 'failed':
      return `${status.message} ${status.fix}`;
  }
}
