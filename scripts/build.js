import { buildAddon } from './addon.js';
import { bundleMain } from './bundle.js';

await Promise.all([buildAddon(), bundleMain()]);
