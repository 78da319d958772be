import { buildAddon } from './addon.js';
import { bundleWindow } from './bundle-window.js';
import { bundleMain } from './bundle.js';

await Promise.all([buildAddon(), bundleMain(), bundleWindow()]);
