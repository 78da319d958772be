import { z } from 'zod';
import {
  gatherFromBrain,
  pointerLine,
  textInput,
  type BrainContext,
  type BrainServices,
  type ContextPointer,
  type Lessons,
  type Team,
} from '../../notes';
import { Query, type Checkout, type QueryServices } from '../../code';
import { workLine, type Conflicts, type WorkReport } from '../../fleet';
import {
  deadEndKey,
  namedSymbols,
  namedSymbolText,
  type History,
  type NamedSymbol,
} from '../../history';
import { CairnError } from '../../platform/errors';
import { operationsUsing, type Caller } from '../../platform/registry/operation';
import { lessonSection } from '../context/lesson-section';
import {
  contextLines,
  withinTokens,
  type ContextRequest,
  type ContextSection,
} from '../context/sections';
import { teamSection } from '../context/team-section';

/** A feature that adds a section adds the services that it needs. */
export type ContextServices = BrainServices &
  QueryServices & { conflicts: Conflicts; team: Team; history: History; lessons: Lessons };

export interface ContextOptions {
  budgetTokens: number;
  /** A hook's pointers are no access until the agent opens them, and a preview leaves no trace. */
  purpose: 'answer' | 'hook' | 'preview';
  /** Entries to leave out, by the `keys` of earlier contexts. */
  shown?: ReadonlySet<string>;
  /** How long the embedding model may take. */
  waitMs?: number;
}

type OtherSections = Awaited<ReturnType<typeof otherSections>>;

export type PromptContext = BrainContext & {
  [Field in keyof OtherSections]: OtherSections[Field]['entries'];
} & {
  total: number;
  /** All sections under their headings, within the budget. Empty when nothing is relevant. */
  text: string;
};

export const USUAL_BUDGET_TOKENS = 1500;

export const getContext = operationsUsing<ContextServices>()({
  name: 'get_context',
  description:
    'Use at the start of a task: pointers to the memories, lessons and code that bear on a prompt.',
  audience: 'core',
  effect: 'reads',
  input: {
    prompt: textInput,
    budget_tokens: z.int().min(1).default(USUAL_BUDGET_TOKENS),
  },
  async run(input, services, caller): Promise<PromptContext> {
    const request = {
      prompt: input.prompt,
      checkout: await checkoutFor(services, input.repo_id, caller),
      agentId: input.agent_id ?? caller.agentId,
      sessionId: input.session_id,
      caller,
    };
    const purpose = caller.transport === 'window' ? 'preview' : 'answer';
    const options = { budgetTokens: input.budget_tokens, purpose } as const;
    return (await gatherContext(services, request, options)).context;
  },
  toText: ({ text }) => text || 'Nothing is remembered that bears on this.',
});

/** The context of a prompt, and the key of each entry in it. */
export async function gatherContext(
  services: ContextServices,
  request: ContextRequest,
  { budgetTokens, purpose, shown = new Set(), waitMs }: ContextOptions,
): Promise<{ context: PromptContext; keys: string[] }> {
  const view = await services.brains.viewOf(request.checkout?.repoId, request.checkout?.root);
  const [brain, others] = await Promise.all([
    gatherFromBrain(services, view, { ...request, isPreview: purpose === 'preview', waitMs }),
    otherSections(services, { ...request, shown: purpose === 'hook' ? shown : undefined }, waitMs),
  ]);
  const all: Record<string, ContextSection> = { results: memorySection(brain), ...others };
  for (const [field, section] of Object.entries(all)) {
    const entries = section.entries.filter((entry) => !shown.has(keyOf(field, section, entry)));
    all[field] = { ...section, entries };
  }

  const sections = Object.entries(withinTokens(all, budgetTokens));
  const fields = Object.fromEntries(sections.map(([field, { entries }]) => [field, entries]));
  const text = contextLines(Object.fromEntries(sections)).join('\n');
  const context = { ...brain, ...fields, total: brain.results.length, text } as PromptContext;
  if (purpose === 'answer') view.countAccess(context.results, request.sessionId);
  const keys = sections.flatMap(([field, section]) =>
    section.entries.map((entry) => keyOf(field, section, entry)),
  );
  // The before-edit hook tells of the same dead ends.
  for (const { id, dead_ends } of context.symbols)
    keys.push(`symbols ${id}`, ...dead_ends.map(deadEndKey));
  return { context, keys };
}

/** Each becomes a field of the result and, in this order, a heading of the text. */
async function otherSections(services: ContextServices, request: ContextRequest, waitMs?: number) {
  const [symbols, team_memories, lessons] = await Promise.all([
    symbolSection(services, request),
    teamSection(services, request, waitMs),
    lessonSection(services.lessons, request, waitMs),
  ]);
  const intents = intentSection(services, request);
  return { symbols, team_memories, lessons, intents } satisfies Record<string, ContextSection>;
}

/** A caller outside every repository gets the global brain. One that could mean several is asked. */
export async function checkoutFor(
  { checkouts }: ContextServices,
  repoId: string | undefined,
  caller: Caller,
): Promise<Checkout | undefined> {
  try {
    return await checkouts.open({ repo_id: repoId }, caller);
  } catch (error) {
    if (repoId !== undefined || !(error instanceof CairnError)) throw error;
    if (error.code === 'repository_required' && caller.cwd === undefined) throw error;
    return undefined;
  }
}

function memorySection({ results }: BrainContext): ContextSection<ContextPointer> {
  return {
    heading: 'Memories (read_memory opens one)',
    entries: results,
    line: (pointer) => `- ${pointerLine(pointer)}`,
    // One that has gone stale since it was shown is worth showing again.
    key: ({ id, anchors }) => [id, ...anchors.map(({ state }) => state)].join(' '),
  };
}

function intentSection(
  { conflicts }: ContextServices,
  { checkout, prompt, agentId }: ContextRequest,
): ContextSection<WorkReport> {
  return {
    heading: "Other agents' live intents",
    entries: checkout ? conflicts.claimsNamedIn(checkout, prompt, agentId) : [],
    line: (intent) => `- ${workLine(intent)}`,
    key: ({ id, intent }) => `${id} ${intent}`,
  };
}

async function symbolSection(
  services: ContextServices,
  { checkout, prompt, caller, agentId, shown }: ContextRequest,
): Promise<ContextSection<NamedSymbol>> {
  const query =
    checkout && new Query(services, checkout, caller.signal ?? new AbortController().signal);
  return {
    heading: 'Symbols that the prompt names (get_symbol_context says more)',
    entries: query
      ? await namedSymbols(query, services.history, prompt, shown && { agentId, shown })
      : [],
    line: namedSymbolText,
    // A new dead end is worth showing the symbol again.
    key: ({ id, dead_ends }) => [id, ...dead_ends.map(({ ast_hash }) => ast_hash)].join(' '),
  };
}

function keyOf(field: string, section: ContextSection, entry: unknown): string {
  return `${field} ${section.key(entry)}`;
}
