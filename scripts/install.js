import { buildAddon } from './addon.js';

await buildAddon();
