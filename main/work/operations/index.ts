import { getRouting } from './orient';
import { pausingOperations } from './pauses';
import { planOperations } from './plans';

export const workOperations = [getRouting, ...planOperations, ...pausingOperations];
