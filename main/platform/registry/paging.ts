import { z } from 'zod';

export interface Page<Item> {
  results: Item[];
  total: number;
}

export interface PageInput {
  limit: number;
  offset: number;
}

export function pageInput(defaultLimit: number): Record<keyof PageInput, z.ZodDefault<z.ZodInt>> {
  return {
    limit: z.int().min(1).default(defaultLimit),
    offset: z.int().min(0).default(0),
  };
}

export function pageOf<Item>(all: readonly Item[], { limit, offset }: PageInput): Page<Item> {
  return { results: all.slice(offset, offset + limit), total: all.length };
}

/** The closing line of a list that was cut short, or no line for one that is whole. */
export function moreLines({ results, total }: Page<unknown>, offset = 0): string[] {
  const next = offset + results.length;
  if (next >= total) return [];
  return [`Showing ${results.length} of ${total}. For more, pass offset ${next} or raise limit.`];
}
