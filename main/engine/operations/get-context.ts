import { z } from 'zod';
import {
  explainedKeyOf,
  notesForPrompt,
  pointerLine,
  problemLines,
  textInput,
  type BrainServices,
  type ContextPointer,
  type NoteContext,
  type Problem,
  type Team,
} from '../../notes';
import type { Checkout } from '../../code';
import { workLine, type Conflicts, type WorkReport } from '../../fleet';
import { digestOf, deadEndKey, type NamedSymbol } from '../../history';
import { CairnError } from '../../platform/errors';
import { provenanceOf } from '../../platform/provenance';
import { operationsUsing, type Caller } from '../../platform/registry/operation';
import { CHARACTERS_PER_TOKEN } from '../../platform/wording';
import { pastSessionSection } from '../context/past-sessions';
import {
  contextLines,
  withinTokens,
  type ContextRequest,
  type ContextSection,
} from '../context/sections';
import { symbolSection, type SymbolServices } from '../context/symbols';
import { sourcesIn } from '../provenance';

/** A feature that adds a section adds the services that it needs. */
export type ContextServices = BrainServices & SymbolServices & { conflicts: Conflicts; team: Team };

export interface ContextOptions {
  budgetTokens: number;
  /** A hook counts the use of its notes once it has handed them over, and a preview never. */
  purpose: 'answer' | 'hook' | 'preview';
  /** Entries to leave out, by the `keys` of earlier contexts. */
  shown?: ReadonlySet<string>;
  /** How long the embedding model may take. */
  waitMs?: number;
}

type OtherSections = Awaited<ReturnType<typeof otherSections>>;

export type PromptContext = NoteContext & {
  [Field in keyof OtherSections]: OtherSections[Field]['entries'];
} & {
  /** Those of `results` that are from team memory, and from lessons or patterns. */
  team_memories: ContextPointer[];
  lessons: ContextPointer[];
  total: number;
  problems: Problem[];
  /** All sections under their headings, within the budget. Empty when nothing is relevant. */
  text: string;
  /** For a caller whose folder is in no indexed repository: that it is not, and how to index it. */
  not_indexed?: string;
};

export const USUAL_BUDGET_TOKENS = 1500;

export const getContext = operationsUsing<ContextServices>()({
  name: 'get_context',
  description:
    'Use first, with the task or bug report in full: the code, notes and tests that bear on it.',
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
    const { context } = await gatherContext(services, request, options);
    return { ...context, not_indexed: request.checkout ? undefined : adviceFor(services, caller) };
  },
  toText: ({ text, problems, not_indexed }) =>
    [
      text || 'Nothing is remembered that bears on this.',
      ...problemLines(problems),
      ...(not_indexed ? [not_indexed] : []),
    ].join('\n'),
});

/** The context of a prompt, and the key of each entry in it. */
export async function gatherContext(
  services: ContextServices,
  request: ContextRequest,
  { budgetTokens, purpose, shown = new Set(), waitMs }: ContextOptions,
): Promise<{ context: PromptContext; keys: string[]; countUse: () => void }> {
  if (purpose !== 'hook') await services.sessionRecorder.caughtUp();
  const view = await services.notes.viewOf(request.checkout, request.caller);
  const question = {
    ...request,
    isPreview: purpose === 'preview',
    waitMs,
    now: services.clock.now(),
  };
  const [notes, others] = await Promise.all([
    notesForPrompt(view, services.prompts, question),
    otherSections(services, { ...request, shown: purpose === 'hook' ? shown : undefined }),
  ]);
  const { checkout, agentId } = request;
  const isWanted = ({ source, symbol_id, reason }: ContextPointer): boolean =>
    purpose !== 'hook' ||
    source !== 'dead_end' ||
    !(checkout && symbol_id) ||
    services.history.deadEnds.isNews(checkout, { symbol_id, reason }, agentId);
  // A session still has the words that it has just led to a note with.
  const isOthers = ({ session_id }: ContextPointer): boolean =>
    purpose !== 'hook' || !session_id || session_id !== request.sessionId;
  const all: Record<string, ContextSection> = {
    results: noteSection(
      notes.results.filter(isWanted).filter(isOthers),
      // A guessed place may be passed over, so its dead ends stay among the notes.
      others.symbols.entries.filter(({ reason }) => purpose === 'hook' || reason !== 'search'),
      shown,
    ),
    ...others,
  };
  for (const [field, section] of Object.entries(all)) {
    const entries = section.entries.filter((entry) => !shown.has(keyOf(field, section, entry)));
    all[field] = { ...section, entries };
  }

  // A hook has a mark of its own, and a person needs none.
  const markOf = (each: typeof all): string[] =>
    purpose === 'answer' ? provenanceLines(each) : [];
  const room =
    budgetTokens - Math.ceil([...markOf(all), ''].join('\n').length / CHARACTERS_PER_TOKEN);
  const fitted = withinTokens(all, Math.max(0, room));
  const textOf = (): string => [...markOf(fitted), ...contextLines(fitted)].join('\n');
  if (purpose !== 'hook') {
    const brief = fitted.symbols!;
    const most = budgetTokens * CHARACTERS_PER_TOKEN;
    const left = most - textOf().length;
    const grow = async (characters: number): Promise<number> => {
      const entries = await others.symbols.inDetail(brief.entries.length, characters);
      fitted.symbols = { ...brief, entries };
      return textOf().length - most;
    };
    // The notes on a place may lengthen the mark.
    const over = await grow(left);
    if (over > 0 && (await grow(left - over)) > 0) fitted.symbols = brief;
  }
  const sections = Object.entries(fitted);
  const fields = Object.fromEntries(sections.map(([field, { entries }]) => [field, entries]));
  const text = textOf();
  const results = fields.results as ContextPointer[];
  const context = {
    ...notes,
    ...fields,
    team_memories: results.filter(({ source }) => source === 'team'),
    lessons: results.filter(({ source }) => source === 'lesson' || source === 'pattern'),
    total: notes.results.length,
    problems: view.problems(),
    text,
  } as PromptContext;

  const countUse = (): void => view.countUse(results, request.sessionId);
  if (purpose === 'answer') countUse();
  const keys = sections.flatMap(([field, section]) =>
    section.entries.map((entry) => keyOf(field, section, entry)),
  );
  // The before-edit hook tells of the same dead ends.
  for (const { id, dead_ends } of context.symbols)
    keys.push(`symbols ${id}`, ...dead_ends.map(deadEndKey));
  keys.push(...results.flatMap((pointer) => explainedKeyOf(pointer) ?? []));
  return { context, keys, countUse };
}

/** Each becomes a field of the result and, in this order, a heading of the text. */
async function otherSections(services: ContextServices, request: ContextRequest) {
  const symbols = await symbolSection(services, request);
  const intents = intentSection(services, request);
  const sessions = await pastSessionSection(services, request);
  return { sessions, symbols, intents } satisfies Record<string, ContextSection>;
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

function adviceFor({ checkouts }: ContextServices, caller: Caller): string | undefined {
  try {
    if (caller.cwd) checkouts.refOf(undefined, caller);
    return undefined;
  } catch (error) {
    if (!(error instanceof CairnError)) throw error;
    const { message, fix } = error;
    return `${message} Only the global notes were searched. ${fix}`;
  }
}

function noteSection(
  results: ContextPointer[],
  symbols: NamedSymbol[],
  shown: ReadonlySet<string>,
): ContextSection<ContextPointer> {
  // A symbol's line tells of its own dead ends.
  const told = new Set([
    ...shown,
    ...symbols.flatMap(({ dead_ends }) => dead_ends.map(deadEndKey)),
  ]);
  return {
    heading: 'Notes (read_memory opens one)',
    entries: results.filter((pointer) => !told.has(explainedKeyOf(pointer) ?? '')),
    line: (pointer) => `- ${pointerLine(pointer)}`,
    // One that has gone stale since it was shown is worth showing again.
    key: ({ id, fact, anchors }) => [id, fact, ...anchors.map(({ state }) => state)].join(' '),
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

function provenanceLines(sections: Record<string, ContextSection>): string[] {
  const lists = Object.entries(sections).map(([field, { entries }]) => [field, entries] as const);
  const line = provenanceOf(sourcesIn(Object.fromEntries(lists)));
  return line ? [line] : [];
}

function keyOf(field: string, section: ContextSection, entry: unknown): string {
  // A key may quote a note, and it is stored.
  return digestOf(`${field} ${section.key(entry)}`);
}
