import { runDesktop } from './desktop';
import { failToStart } from './dialogs';

// Not awaited: Electron becomes ready only after this module has finished loading.
runDesktop().catch(failToStart);
