import { CairnError } from '../../../../platform/errors';
import { isDeviceName } from '../../../../platform/file-names';
import { withLineFeeds } from '../../../../platform/text';
import { clipped, oneLine } from '../../../../platform/wording';
import { wordsOf } from '../../../../search';
import { pathOf, withWikilinks, type Entry, type EntryType } from '../store/entry';
import type { Snapshot } from '../store/snapshot';
import { gistOf, type TeamStore } from '../store/team-store';
import { passagesStating, type DocPassage } from './doc-passages';
import type { Draft } from './draft';
import { refuseUnshareable, requireGates, type Gate } from './gates';
import { promoted, type PersonalMemory } from './promotion';
import { namesake, sameTopic } from './same-topic';

export interface Remembering {
  name?: string;
  type?: EntryType;
  description?: string;
  fact?: string;
  why?: string;
  how_to_apply?: string;
  gate?: Gate;
  title?: string;
  update?: string;
  distinct?: boolean;
}

export interface Remembered extends Entry {
  action: 'created' | 'updated';
  /** Passages that seem to state the fact already. */
  doc_passages: DocPassage[];
}

const MAX_NAME_LENGTH = 80;

/** Adds a fact to a draft, once it has passed every check. `source` is a memory being promoted. */
export async function remember(
  store: TeamStore,
  draft: Draft,
  input: Remembering,
  source?: PersonalMemory,
): Promise<Remembered> {
  const fresh = source ? promotedEntry(input, source, draft.before) : newEntry(input);
  const title = input.title && oneLine(input.title);
  await refuseUnshareable([input.name, title, fresh.description, fresh.body].join('\n'));
  // To promote a memory is to vouch for it, so the gates are then checked only if they are given.
  const gate = source ? input.gate : required(input, 'gate');
  const doc_passages = await passagesStating(store.project, input.fact ?? gistOf(fresh));
  if (gate) requireGates(gate, store.config.rediscoveryMinutes, { doc_passages });

  const former = await formerOf(store, draft.before, fresh, input);
  // Links and habits know an entry by its name, so that stays.
  const named = { ...fresh, name: former?.name ?? fresh.name };
  const entry = { ...named, path: pathOf(named), date: draft.today };
  draft.put(entry, { former, title });
  return { action: former ? 'updated' : 'created', ...entry, doc_passages };
}

export function requireEntry(store: Snapshot, given: string): Entry {
  const entry = store.entry(given);
  if (entry) return entry;
  const fix = 'Give a name or a path that team_recall or team_prune lists.';
  throw new CairnError('not_found', `Team memory has no entry "${clipped(given, 120)}".`, fix);
}

async function formerOf(
  store: TeamStore,
  before: Snapshot,
  fresh: Entry,
  { update, distinct }: Remembering,
): Promise<Entry | undefined> {
  if (update) return requireEntry(before, update);
  if (distinct) return namesake(before.entries, fresh);
  const { sure, candidates } = await sameTopic(store, before.entries, fresh);
  if (sure || candidates.length === 0) return sure;
  const listed = candidates.map(({ entry }) => `${entry.name} (${entry.description})`);
  throw new CairnError(
    'ambiguous',
    `This may be the topic of an entry that exists: ${listed.join('; ')}. Nothing was saved.`,
    'Call again with "update" set to its name to revise it, or with "distinct": true.',
    { candidates: candidates.map(({ entry, similarity }) => ({ ...entry, similarity })) },
  );
}

function newEntry(input: Remembering): Entry {
  const name = required(input, 'name');
  if (/[/\\]|\.\./.test(name)) throw invalidName();
  const [type, description] = [required(input, 'type'), required(input, 'description')];
  const fact = required(input, 'fact');
  const reasons = { why: required(input, 'why'), how_to_apply: required(input, 'how_to_apply') };
  return entryOf({ name, type, description, body: withReasons(fact, reasons) });
}

function promotedEntry(input: Remembering, source: PersonalMemory, before: Snapshot): Entry {
  const memory = promoted(source);
  const { name = memory.name, type = memory.type, description = memory.description } = input;
  // Its links lead to other personal memories, which the team cannot follow.
  const fact = withWikilinks(input.fact ?? memory.body, (link) =>
    before.entry(link) ? undefined : link,
  );
  return entryOf({ name, type, description, body: withReasons(fact.trim(), input) });
}

function entryOf({ name: given, type, description, body }: Omit<Entry, 'path'>): Entry {
  const name = wordsOf(given.toLowerCase()).join('-');
  if (!name || name.length > MAX_NAME_LENGTH || isDeviceName(name)) throw invalidName();
  const text = withLineFeeds(body);
  return {
    path: pathOf({ type, name }),
    name,
    type,
    description: oneLine(description),
    body: text,
  };
}

function withReasons(fact: string, { why, how_to_apply }: Remembering): string {
  const parts = [
    fact,
    why && `**Why:** ${why}`,
    how_to_apply && `**How to apply:** ${how_to_apply}`,
  ];
  return parts.filter(Boolean).join('\n\n');
}

function required<Field extends keyof Remembering>(
  input: Remembering,
  field: Field,
): NonNullable<Remembering[Field]> {
  const value = input[field];
  if (value !== undefined) return value;
  const fix =
    field === 'gate'
      ? 'Give "gate" with verified, durable, rediscovery_minutes and not_derivable.'
      : `Give "${field}", or "promote" with a memory to share.`;
  throw new CairnError('invalid_params', `The argument "${field}" is missing.`, fix, { field });
}

function invalidName(): CairnError {
  const fix = `Give "name" as a few words joined by hyphens, at most ${MAX_NAME_LENGTH} characters.`;
  return new CairnError('invalid_params', 'That name cannot name a file.', fix, { field: 'name' });
}
