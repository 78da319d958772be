import { STORE_PATH } from '../notes';
import { objectIn } from '../platform/json';
import { DATA_MARK, provenanceOf, type Source } from '../platform/provenance';
import type { Answer, Call, CallObserver } from '../platform/registry/registry';
import { jsonBytes } from '../platform/text';

/** The lists of stored text, which have the same name in whichever answer carries them. */
const LISTS: Record<string, Source> = {
  memories: 'brain',
  team_memories: 'team',
  lessons: 'lesson',
  documents: 'document',
  experiences: 'lesson',
  patterns: 'lesson',
  dead_ends: 'history',
  episodes: 'history',
  sessions: 'session',
  intents: 'fleet',
  overlaps: 'fleet',
};

/** By the `source` of a note. */
const NOTES: Record<string, Source> = {
  brain: 'brain',
  team: 'team',
  lesson: 'lesson',
  pattern: 'lesson',
  dead_end: 'history',
  document: 'document',
  session: 'session',
};

/** Says of each answer that quotes stored text that it is data, and where it is from. */
export const provenance: CallObserver = {
  after({ operation, input, caller }: Call, answer: Answer): Answer | void {
    if (caller.transport !== 'mcp' && caller.transport !== 'http') return;
    const result = objectIn(answer.result);
    const declared = result.total === 0 ? [] : (operation.quotes ?? []);
    // An operation that writes a note gives back its caller's own words.
    const own = operation.effect === 'reads' ? (sourceOf(result) ?? []) : [];
    const line = provenanceOf([declared, own, sourcesIn(result)].flat());
    if (!line) return;
    const marked = { provenance: line, ...result };
    const promised = operation.maxBytes?.(input);
    return {
      result: promised && jsonBytes(marked) > promised ? result : marked,
      toText() {
        const text = answer.toText();
        return text.startsWith(DATA_MARK) ? text : `${line}\n${text}`;
      },
    };
  },
};

/** The stores that an answer's lists are from. */
export function sourcesIn(result: Record<string, unknown>): Source[] {
  const items = [...itemsOf(result.results), ...itemsOf(result.similar)];
  const sources = items.flatMap((item) => sourceOf(objectIn(item)) ?? []);
  for (const name in LISTS) if (itemsOf(result[name]).length > 0) sources.push(LISTS[name]!);
  for (const symbol of itemsOf(result.symbols)) sources.push(...sourcesIn(objectIn(symbol)));
  return sources;
}

/** Team memory is in the repository, so a search of its files may quote it too. */
function sourceOf({ source, file_path }: Record<string, unknown>): Source | undefined {
  if (typeof file_path === 'string' && file_path.includes(STORE_PATH)) return 'team';
  return typeof source === 'string' && Object.hasOwn(NOTES, source) ? NOTES[source] : undefined;
}

function itemsOf(list: unknown): unknown[] {
  return Array.isArray(list) ? list : [];
}
