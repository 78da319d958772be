import { bundleMain } from './bundle.js';

await bundleMain();
