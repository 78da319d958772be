import { buildAddon } from '../../scripts/addon.js';
import { isBuilt } from '../../scripts/build-if-needed.js';
import { bundleMain } from '../../scripts/bundle.js';
import { forgetAgentFolders } from './agent-folders';

/** Child processes and the command line run from `dist/`, so it must match the source. */
export default async function setup() {
  forgetAgentFolders();
  if (!isBuilt()) await Promise.all([buildAddon(), bundleMain()]);
}
