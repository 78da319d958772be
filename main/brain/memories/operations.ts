import { attachBrain } from '../attach';
import { forget, restoreMemory, updateMemory } from './changing';
import { readMemory, recall } from './reading';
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
