import { CairnError } from '../../../../platform/errors';
import { freeName, isDeviceName } from '../../../../platform/file-names';
import { withLineFeeds } from '../../../../platform/text';
import { clipped, oneLine } from '../../../../platform/wording';
import { wordsOf } from '../../../../search';
import { pathOf, nameKeyOf, type Entry, type EntryType } from '../store/entry';
import { gistOf } from '../store/entry-note';
import type { Snapshot } from '../store/snapshot';
import type { TeamStore } from '../store/team-store';
import { passagesStating, type DocPassage } from './doc-passages';
import type { Draft } from './draft';
import { refuseUnshareable, requireGates, type Gate } from './gates';
import { promoted, spelledOut, withoutPrivateLinks, type PersonalMemory } from './promotion';
import { sameTopic } from './same-topic';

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
const REASON = /^(?=\*\*(?:Why|How to apply)\b)/m;

/** Adds a fact to a draft, once it has passed every check. `source` is a memory being promoted. */
export async function remember(
  store: TeamStore,
  draft: Draft,
  input: Remembering,
  source?: PersonalMemory,
): Promise<Remembered> {
  const clean = (text: string) => withoutPrivateLinks(text, draft.before, store.project);
  const fresh = source ? promotedEntry(input, source, clean) : newEntry(input);
  draft.source = source?.id;
  const title = input.title && oneLine(input.title);
  refuseUnshareable([input.name, title, fresh.description, fresh.body].join('\n'));
  // To promote a memory is to vouch for it, so the gates are then checked only if they are given.
  const gate = source ? input.gate : required(input, 'gate');
  const doc_passages = await passagesStating(store.project, input.fact ?? gistOf(fresh));
  if (gate) requireGates(gate, store.config.rediscoveryMinutes, { doc_passages });

  const former = await formerOf(store, draft, fresh, input);
  const isTaken = (name: string) => draft.before.entries.some((each) => isLike(each.name, name));
  const named = former
    ? revised(former, fresh, input)
    : { ...fresh, name: freeName(fresh.name, isTaken) };
  const entry = { ...named, path: pathOf(named), date: draft.today };
  draft.put(entry, { former, title });
  return { action: former ? 'updated' : 'created', ...entry, doc_passages };
}

export function requireEntry(store: Snapshot, given: string): Entry {
  const entry = store.entry(given);
  if (entry) return entry;
  const fix = { agent: 'Give a name or a path that team_recall or team_prune lists.' };
  throw new CairnError('not_found', `Team memory has no entry "${clipped(given, 120)}".`, fix);
}

/** Nothing is overwritten for being alike: it must be named, or lose none of its fact. */
async function formerOf(
  store: TeamStore,
  { before, own, source }: Draft,
  fresh: Entry,
  { name, update, distinct }: Remembering,
): Promise<Entry | undefined> {
  if (update) return requireEntry(before, update);
  const { entries, texts } = before;
  const given = spelledOut(name ?? '').toLowerCase();
  const spellings = [given, given.replace(/(?<=\S)[\s_.:,']+(?=\S)/g, '-')];
  const isNamed = (entry: Entry) => spellings.includes(entry.name.toLowerCase());
  const isItsCopy = ({ path }: Entry) => source && own.has(path, texts.get(path) ?? '', source);
  const lines = partsOf(fresh.body).fact.split('\n');
  const isRestated = (entry: Entry) => {
    const stated = partsOf(entry.body).fact.match(/.+/g);
    const mayBe = isLike(entry.name, fresh.name) || (!distinct && !name);
    return mayBe && stated?.every((line) => lines.includes(line));
  };
  const sure =
    entries.find(isNamed) ??
    entries.find(isRestated) ??
    entries.find((each) => !name && isItsCopy(each));
  if (sure || distinct) return sure;

  const namesakes = entries.filter((entry) => isLike(entry.name, fresh.name));
  const others = entries.filter((entry) => !namesakes.includes(entry));
  const alike = await sameTopic(store, others, fresh);
  const restated = alike.find(({ entry }) => gistOf(entry) === gistOf(fresh));
  if (restated) return restated.entry;
  const candidates = [...namesakes.map((entry) => ({ entry, similarity: 1 })), ...alike];
  if (candidates.length === 0) return undefined;
  const listed = candidates.map(({ entry }) => `${entry.name} (${entry.description})`);
  throw new CairnError(
    'ambiguous',
    `This may be the topic of an entry that exists: ${listed.join('; ')}. Nothing was saved.`,
    'Call again with "update" set to its name to revise it, or with "distinct": true.',
    { candidates: candidates.map(({ entry, similarity }) => ({ ...entry, similarity })) },
  );
}

/** Links and habits know an entry by its name, so that stays, as does what the caller did not give. */
function revised(former: Entry, fresh: Entry, input: Remembering): Entry {
  const [old, now] = [partsOf(former.body), partsOf(fresh.body)];
  const isSameFact = old.fact === now.fact;
  return {
    ...fresh,
    name: former.name,
    type: input.type ?? former.type,
    description: isSameFact && !input.description ? former.description : fresh.description,
    body: bodyOf({ fact: now.fact, why: now.why ?? old.why, how: now.how ?? old.how }),
  };
}

function isLike(first: string, second: string): boolean {
  return nameKeyOf(first) === nameKeyOf(second);
}

function newEntry(input: Remembering): Entry {
  const name = required(input, 'name');
  if (/[/\\]|\.\./.test(name)) throw invalidName();
  const [type, description] = [required(input, 'type'), required(input, 'description')];
  const fact = required(input, 'fact');
  const reasons = { why: required(input, 'why'), how_to_apply: required(input, 'how_to_apply') };
  return entryOf({ name, type, description, body: withReasons(fact, reasons) });
}

function promotedEntry(
  input: Remembering,
  source: PersonalMemory,
  clean: (text: string) => string,
): Entry {
  const memory = promoted(source, clean);
  const { name = memory.name, type = memory.type, description = memory.description } = input;
  return entryOf({
    name,
    type,
    description,
    body: clean(withReasons(input.fact ?? memory.body, input)),
  });
}

function entryOf({ name: given, type, description, body }: Omit<Entry, 'path'>): Entry {
  const name = wordsOf(spelledOut(given.toLowerCase())).join('-');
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

function withReasons(text: string, { why, how_to_apply }: Remembering): string {
  const parts = partsOf(text);
  if (why) parts.why = `**Why:** ${why}`;
  if (how_to_apply) parts.how = `**How to apply:** ${how_to_apply}`;
  return bodyOf(parts);
}

/** The reasons keep their labels. */
function partsOf(body: string): { fact: string; why?: string; how?: string } {
  const [fact = '', ...reasons] = `\n${body}`.split(REASON).map((part) => part.trim());
  const labelled = (label: string) =>
    reasons.filter((reason) => reason.startsWith(`**${label}`)).join('\n\n') || undefined;
  return { fact, why: labelled('Why'), how: labelled('How') };
}

function bodyOf({ fact, why, how }: ReturnType<typeof partsOf>): string {
  return [fact, why, how].filter(Boolean).join('\n\n');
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
