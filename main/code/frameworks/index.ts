import { addresses } from './addresses';
import { angular } from './angular';
import { annotatedFrameworks } from './annotated';
import { axum } from './axum';
import { clients } from './clients';
import { django } from './django';
import { fileRoutedFrameworks } from './file-routed';
import { goFrameworks } from './go';
import { markedHandlers } from './handlers';
import { nodeFrameworks } from './node';
import { pythonFrameworks } from './python';
import { rails } from './rails';
import type { Framework } from './reading/framework';

/** The first to claim a call has it, so servers come before clients, whose `get` looks alike. */
export const frameworks: readonly Framework[] = [
  ...nodeFrameworks,
  ...fileRoutedFrameworks,
  ...annotatedFrameworks,
  ...pythonFrameworks,
  django,
  ...goFrameworks,
  axum,
  rails,
  ...clients,
  markedHandlers,
  angular,
  addresses,
];
