import { z } from 'zod';
import { byText } from '../../platform/collections';
import { fieldOf } from '../../platform/front-matter';
import { operationsUsing } from '../../platform/registry/operation';
import { moreLines, pageInput, pageOf } from '../../platform/registry/paging';
import { inSlices, mapping, type Work } from '../../platform/slices';
import { clipped, counted } from '../../platform/wording';
import type { Consolidator } from '../authoring/consolidation/consolidator';
import { textsOf } from '../authoring/consolidation/merges';
import { comparableMemories, visitPairs } from '../authoring/consolidation/pairs';
import { staleSourcesOf, uncitedChunks } from '../authoring/wiki/citations';
import { overlapOf, differenceOf, DIFFERENCES } from '../likeness/judge';
import type { Brain } from '../sources/brain/brain';
import type { Brains } from '../sources/brain/brains';
import { scopeInput } from '../sources/brain/memories/inputs';
import type { Document, DocumentKind } from '../sources/brain/store/document';
import { keyOf } from '../sources/brain/store/links';
import type { BrainView } from '../sources/brain/view';

/** The most pressing first. */
const KINDS = [
  'unreadable',
  'contradiction',
  'broken_link',
  'stale_article',
  'missing_field',
  'uncited_chunk',
] as const;

export interface LintProblem {
  kind: (typeof KINDS)[number];
  id: string;
  message: string;
  /** The other document, where there is one. */
  target?: string;
}

const REQUIRED_FIELDS: Record<DocumentKind, string[]> = {
  memory: ['type', 'tier', 'confidence', 'importance', 'contains', 'indexed_at'],
  chunk: ['source', 'source_type', 'chunk_id', 'contains', 'confidence', 'indexed_at'],
  wiki: ['source_chunks'],
};

/** Less alike than this, two that differ in a number are probably about different things. */
const CONTRADICTION_OVERLAP = 0.6;

export const lintBrain = operationsUsing<{ brains: Brains; consolidator: Consolidator }>()({
  name: 'lint_brain',
  description:
    "Use to check the brain's health: broken links, uncited chunks, stale articles, missing " +
    'fields and contradictions. It changes nothing.',
  effect: 'reads',
  input: {
    scope: scopeInput.optional().describe('Only this brain. By default both.'),
    kind: z.enum(KINDS).optional(),
    ...pageInput(40),
  },
  async run(input, { brains, consolidator }, caller) {
    const view = await brains.view(input, caller);
    const problems: LintProblem[][] = [];
    for (const brain of view.brainsIn(input.scope)) {
      const settled = consolidator.records.reviewsIn(brain.id).filter(({ is_open }) => !is_open);
      const apart = new Set(settled.map(({ texts }) => texts));
      problems.push(await inSlices(problemsIn(view, brain), caller.signal));
      problems.push(await inSlices(likelyContradictions(view, brain, apart), caller.signal));
    }
    const all = problems.flat();
    const ofKind = (kind: LintProblem['kind']): LintProblem[] =>
      all.filter((each) => each.kind === kind);
    const counts = Object.fromEntries(KINDS.map((kind) => [kind, ofKind(kind).length]));
    return { ...pageOf((input.kind ? [input.kind] : KINDS).flatMap(ofKind), input), counts };
  },
  toText(page, { offset }) {
    if (page.total === 0) return 'No problem was found.';
    const counts = Object.entries(page.counts).filter(([, count]) => count > 0);
    return [
      `${counted(page.total, 'problem')}. In all: ${counts.map((each) => each.join(' ')).join(', ')}.`,
      ...page.results.map(({ kind, id, message }) => clipped(`${kind} ${id}: ${message}`, 300)),
      ...moreLines(page, offset),
    ].join('\n');
  },
});

function* problemsIn(view: BrainView, brain: Brain): Work<LintProblem[]> {
  const documents = brain.documents().sort((a, b) => byText(a.path, b.path));
  const archived = new Set(brain.archived().map(({ document }) => keyOf(document.path)));
  const uncited = new Set(uncitedChunks(view));
  const found = yield* mapping(documents, (document) => {
    const problems = [...fieldProblems(document), ...linkProblems(view, document, archived)];
    for (const { target, change } of staleSourcesOf(view, document)) {
      const message = `Its source ${target} ${change === 'gone' ? 'is gone' : 'has changed'}.`;
      problems.push({ kind: 'stale_article', id: document.id, target, message });
    }
    if (uncited.has(document)) {
      problems.push({ kind: 'uncited_chunk', id: document.id, message: 'No article cites it.' });
    }
    return problems;
  });
  const message = brain.meta.synonymsWarning;
  if (message) found.push([{ kind: 'unreadable', id: '_meta/synonyms.json', message }]);
  return found.flat();
}

function fieldProblems({ id, kind, fields, warning }: Document): LintProblem[] {
  if (warning) return [{ kind: 'unreadable', id, message: warning }];
  const missing = REQUIRED_FIELDS[kind].filter((key) => (fieldOf(fields, key) ?? '') === '');
  if (missing.length === 0) return [];
  return [{ kind: 'missing_field', id, message: `Its front matter lacks ${missing.join(', ')}.` }];
}

function linkProblems(view: BrainView, source: Document, archived: Set<string>): LintProblem[] {
  const { id } = source;
  return source.links.flatMap(({ target, type }): LintProblem[] => {
    const found = view.follow(source, target);
    if (found) {
      const isOpen =
        type === 'contradicts' && !view.successorOf(found) && !view.successorOf(source);
      const message = `It contradicts ${found.id}, and neither is superseded.`;
      return isOpen ? [{ kind: 'contradiction', id, target: found.id, message }] : [];
    }
    const isArchived = archived.has(keyOf(target));
    if (isArchived && type === 'supersedes') return [];
    const message = `[[${target}]] ${isArchived ? 'is archived' : 'names no document'}.`;
    return [{ kind: 'broken_link', id, target, message }];
  });
}

/** Memories that nobody has marked, but that say the same except for a number or a negation. */
function* likelyContradictions(
  view: BrainView,
  brain: Brain,
  apart: Set<string>,
): Work<LintProblem[]> {
  const found = new Map<Document, LintProblem>();
  const memories = yield* comparableMemories(view, brain);
  yield* visitPairs(brain, memories, ({ first, second }) => {
    const [a, b] = [first.document, second.document];
    if (overlapOf(first.statement, second.statement) < CONTRADICTION_OVERLAP || found.has(b))
      return;
    const difference = differenceOf(first.statement, second.statement);
    if ((difference !== 'number' && difference !== 'negation') || apart.has(textsOf(a, b))) return;
    const message = `It may contradict ${a.id}. ${DIFFERENCES[difference]}`;
    found.set(b, { kind: 'contradiction', id: b.id, target: a.id, message });
  });
  return [...found.values()];
}
