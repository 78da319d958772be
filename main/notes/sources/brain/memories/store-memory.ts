import { isoTime } from '../../../../platform/clock';
import { CairnError } from '../../../../platform/errors';
import { fieldOf, writeFrontMatter } from '../../../../platform/front-matter';
import { withLineFeeds } from '../../../../platform/text';
import { termsOf } from '../../../../search';
import { areOnOneSubject } from '../../../likeness/judge';
import { Statement } from '../../../likeness/statement';
import { isReference, textHashOf, type MemoryType } from '../../../note';
import { bestFirst, score } from '../../../ranking/rank';
import type { BrainServices } from '../../../services';
import { NoteView } from '../../../view';
import type { Brain } from '../brain';
import {
  isDocument,
  joinedLists,
  TIER_CONFIDENCE,
  TYPE_IMPORTANCE,
  type Document,
} from '../store/document';
import type { BrainView, Scope } from '../view';
import { checkText } from './checks';
import { inferEntities, inferTags, inferType, slugOf } from './inference';

export interface NewMemory {
  text: string;
  type?: MemoryType;
  tags?: string[];
  anchors?: string[];
  supersedes?: string[];
  scope?: Scope;
  ttl_days?: number;
  session_id?: string;
  agent_id?: string;
  /** For one that nobody asked to store. A person has confirmed only a proposal. */
  learned?: { from: 'user' | 'commands' | 'proposal'; turn?: number; at?: number };
}

export interface Stored {
  document: Document;
  /** Whether the same text was there already, so that no file was added. */
  reinforced: boolean;
  /** Memories on the same subject, which the writer may want to supersede. */
  similar: Document[];
}

const MAX_SIMILAR = 3;
const SIMILAR_CANDIDATES = 10;
/** The model only adds to `similar`, so it is asked only if it has loaded, and not waited for long. */
const MODEL_WAIT_MS = 300;

/** What `remember` does. The memory is on the disk when this resolves. */
export async function storeMemory(
  services: BrainServices,
  view: BrainView,
  memory: NewMemory,
): Promise<Stored> {
  const { text, tags = [], anchors: declared = [] } = memory;
  const brain = view.brainFor(memory.scope);
  checkText(services, text, [...tags, ...declared]);
  const supersedes = supersededIds(view, brain, memory.supersedes ?? []);
  const anchors = await anchorIds(services, view, declared);
  const alike = memory.learned?.turn ? [] : await similarTo(services, view, text);

  // Nothing is awaited from the search for a repeat to the write, so two writers cannot both miss.
  const repeated = repeatOf(view, brain, text, supersedes);
  const similar = alike.filter(({ id }) => id !== repeated?.id && !supersedes.includes(id));
  // The clock may not have moved since the memory that this one corrects.
  const earlier = [...similar, ...supersedes.map((id) => view.require(id))];
  const written = Math.max(memory.learned?.at ?? services.clock.now(), repeated?.indexedAt ?? 0);
  const at = Math.max(
    Math.min(written, services.clock.now()),
    ...earlier.map(justAfter(services.clock.now())),
  );
  const whole = { ...memory, anchors, supersedes, indexed_at: isoTime(at) };
  const document = await services.anchoring.writing(view, () =>
    repeated ? reinforce(brain, repeated, whole) : create(brain, whole),
  );
  for (const id of supersedes) services.anchoring.review(view, id);
  void brain.index.notes.vectors.fill();
  return { document, reinforced: repeated !== undefined, similar };
}

/** The ids as a document of `brain` must write them. Each must exist. */
export function supersededIds(view: BrainView, brain: Brain, ids: readonly string[]): string[] {
  return ids.map((given) => {
    const isOwn = brain === view.global && !view.repo?.get(view.locate(given).path);
    const document = isOwn ? brain.require(view.locate(given).path) : view.require(given);
    if (brain === view.global && view.brainOf(document) !== brain) {
      const message = `A global memory cannot supersede ${document.id}, which is a repository's.`;
      throw new CairnError('invalid_params', message, 'Use scope "repo", or forget the old one.');
    }
    return document.id;
  });
}

/** Fails with suggestions for a name that the repository does not have. */
export async function anchorIds(
  { anchors }: BrainServices,
  { root }: BrainView,
  declared: string[],
): Promise<string[]> {
  return root ? anchors.require(root, declared) : declared;
}

type Whole = NewMemory & { anchors: string[]; supersedes: string[]; indexed_at: string };

function create(brain: Brain, memory: Whole): Document {
  const { text, type = inferType(text), anchors, supersedes, session_id, learned } = memory;
  const fields = {
    type,
    tier: 'working',
    confidence: TIER_CONFIDENCE.working,
    importance: TYPE_IMPORTANCE[type],
    ttl_days: memory.ttl_days ?? null,
    session_origin: session_id ?? null,
    learned_from: learned?.from,
    turn: learned?.turn,
    unconfirmed: (learned && learned.from !== 'proposal') || undefined,
    contains: memory.tags?.length ? memory.tags : inferTags(text),
    entities: inferEntities(text),
    indexed_at: memory.indexed_at,
    anchors: anchors.length > 0 ? anchors : undefined,
    supersedes: supersedes.length > 1 ? supersedes : supersedes[0],
  };
  const path = brain.freePath(`memory/${slugOf(text)}`);
  // A file that was deleted by hand may have left its counts under this path.
  brain.usage.erase(path);
  const document = brain.write(path, writeFrontMatter(fields, withLineFeeds(text)));
  brain.meta.log(
    [{ op: 'memory_store', path, type, tier: 'working', session_id }],
    memory.agent_id,
  );
  return document;
}

/** A repeat counts as an access, renews its date, and adds what it declares. It shortens no life. */
function reinforce(brain: Brain, document: Document, memory: Whole): Document {
  const { path, fields, ttlDays } = document;
  const changes = {
    indexed_at: memory.indexed_at,
    ...(ttlDays !== undefined && { ttl_days: longer(ttlDays, memory.ttl_days) }),
    reinforced: (Number(fieldOf(fields, 'reinforced')) || 0) + 1,
    ...joinedLists(document, memory),
  };
  const edited = brain.edit(path, { fields: changes });
  brain.usage.count([path], memory.session_id);
  brain.meta.log([{ op: 'memory_reinforce', path }], memory.agent_id);
  return edited;
}

/** One that is superseded, or whose file is in need of repair, is not built upon. */
function repeatOf(
  view: BrainView,
  brain: Brain,
  text: string,
  supersedes: string[],
): Document | undefined {
  const [hash, { wording }] = [textHashOf(text), new Statement(text)];
  return brain
    .documents('memory')
    .filter(
      ({ textHash, warning, id }) => textHash === hash && !warning && !supersedes.includes(id),
    )
    .filter((document) => brain.index.notes.compared(document).statement.wording === wording)
    .find((document) => !view.successorOf(document));
}

function longer(days: number, given: number | undefined): number | null {
  return given === undefined ? null : Math.max(days, given);
}

async function similarTo(
  { anchors, embedder }: BrainServices,
  brains: BrainView,
  text: string,
): Promise<Document[]> {
  const view = new NoteView(brains, anchors);
  const waitMs = embedder.isLoaded ? MODEL_WAIT_MS : 0;
  const { matches } = await score(view, text, termsOf(text), { waitMs });
  const statement = new Statement(text);
  return matches
    .filter(({ note }) => !isReference(note))
    .sort(bestFirst)
    .slice(0, SIMILAR_CANDIDATES)
    .filter(({ note, similarity = 0 }) =>
      areOnOneSubject(statement, view.compared(note).statement, similarity),
    )
    .slice(0, MAX_SIMILAR)
    .flatMap(({ note }) => (isDocument(note) ? note : []));
}

/** A date far ahead is a slip in a file, and is not followed. */
function justAfter(now: number): (document: Document) => number {
  return ({ indexedAt }) => (indexedAt - now < 1000 ? indexedAt + 1 : now);
}
