import { attachBrain } from './attach-brain';
import { forget, restoreMemory, updateMemory } from './change-memory';
import { readMemory } from './read-memory';
import { recall } from './recall';
import { remember } from './remember';

export const memoryOperations = [
  remember,
  recall,
  readMemory,
  updateMemory,
  forget,
  restoreMemory,
  attachBrain,
];
