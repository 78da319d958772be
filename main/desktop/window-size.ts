import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { writeAtomically } from '../platform/atomic-write';

export const MINIMUM_SIZE = { width: 900, height: 600 };
const FIRST_SIZE = { width: 1280, height: 820 };

const sizeSchema = z.object({
  width: z.int().min(MINIMUM_SIZE.width),
  height: z.int().min(MINIMUM_SIZE.height),
});
type Size = z.output<typeof sizeSchema>;

/** The position is not kept, because the screen that held it may be gone. */
export function rememberedSize(path: string): Size {
  try {
    return sizeSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch {
    return FIRST_SIZE;
  }
}

export function rememberSize(path: string, { width, height }: Size): void {
  try {
    writeAtomically(path, JSON.stringify({ width, height }));
  } catch {
    // A full disk must not keep the window from closing.
  }
}
