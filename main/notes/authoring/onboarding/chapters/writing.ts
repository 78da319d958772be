import { clipped, oneLine, series } from '../../../../platform/wording';
import type { ToolInUse } from '../tooling';

export interface Chapter {
  /** One sentence that stands for it, in a search result and on the map. */
  summary: string;
  sections: string[];
}

/** A heading with a list, or nothing where the list is empty. */
export function section(heading: string, items: readonly string[], most = 20): string[] {
  if (items.length === 0) return [];
  const more = items.length > most ? [`and ${items.length - most} more`] : [];
  const lines = [...items.slice(0, most), ...more].map((item) => `- ${item}`);
  return [`## ${heading}\n\n${lines.join('\n')}`];
}

/** Text from the repository, which must not end the span or the line that it stands in. */
export function code(text: string): string {
  return `\`${clipped(oneLine(text).replaceAll('`', "'"), 140)}\``;
}

export function sentences(...parts: (string | false | undefined)[]): string {
  const given = parts.filter((part) => typeof part === 'string' && part !== '') as string[];
  return given.map((part) => (/[.!?…]$/.test(part) ? part : `${part}.`)).join(' ');
}

export function toolLine({ name, paths, command }: ToolInUse): string {
  return `${name} (${series(paths.map(code), 3)})${command ? `: ${code(command)}` : ''}`;
}
