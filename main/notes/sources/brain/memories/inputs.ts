import { z } from 'zod';
import { MEMORY_TYPES } from '../../../note';

export const idInput = z.string().trim().min(1).describe('As recall lists it.');
export const textInput = z.string().regex(/\S/, 'Give some text.');
export const typeInput = z.enum(MEMORY_TYPES);
export const scopeInput = z.enum(['repo', 'global']);
export const namesInput = z.array(z.string().trim().min(1));
export const depthInput = z.int().min(0).max(2);

/** One id or several. Agents are shown the usual form, a string. */
export const supersedesInput = z.preprocess(
  (given) => (Array.isArray(given) ? given.join('\n') : given),
  z.string(),
);

export function idsIn(given: string | undefined): string[] | undefined {
  if (given === undefined) return undefined;
  const listed = /^\s*\["(.*)"\]\s*$/s.exec(given)?.[1]?.split(/"\s*,\s*"/) ?? given.split('\n');
  return listed.map((id) => id.trim()).filter(Boolean);
}
