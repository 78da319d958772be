/** The compact text that agents read. Each symbol is shown by a name that the next call accepts. */
import { fitting } from '../../platform/budget';
import { moreLines, type Page, type PageInput } from '../../platform/registry/paging';
import { clipped, counted, withMore } from '../../platform/wording';
import type { CodeSymbol, EdgeKind } from '../model';
import type { CertaintyCounts, GraphAnswer, RelatedSymbol } from './results';

/** Code runs to about three characters a token, and an answer to at most 4,000 tokens. */
export const ANSWER_CHARACTERS = 10_000;

const MAX_ID_LENGTH = 240;
const MAX_SIGNATURE_LENGTH = 160;
const MAX_SITES = 6;
const MAX_UNREAD = 3;
const OUTDATED = {
  paused: 'Watching is paused',
  stale: 'The index is stale and this folder is not watched',
};
const QUALIFIER = /:(\w+\.)+/;

export function answerText(
  { partial, unmatched_branch, freshness, unread }: Omit<GraphAnswer, 'repo_id'>,
  lines: readonly string[],
): string {
  const warning = partial ? ['The index is partial, so this answer may be incomplete.'] : [];
  if (unmatched_branch) {
    warning.push(
      `No worktree has the branch ${unmatched_branch}, so this is about the main checkout.`,
    );
  }
  if (freshness) warning.push(`${OUTDATED[freshness]}, so this answer may be out of date.`);
  return [...warning, ...lines, ...unreadLines(unread)].join('\n');
}

function unreadLines(unread: GraphAnswer['unread']): string[] {
  if (!unread) return [];
  const files = unread.files.slice(0, MAX_UNREAD);
  const shown = files.map(({ file_path, reason }) => `${file_path} (${reason.replace('_', ' ')})`);
  const more = unread.total > shown.length ? `, +${unread.total - shown.length} more` : '';
  return [`Skipped, so not in the graph: ${shown.join(', ')}${more}.`];
}

/** Its id or, where that is very long, its path and line, which name it as well. */
export function addressOf({ id, file_path, start_line }: CodeSymbol): string {
  return id.length <= MAX_ID_LENGTH ? id : `${file_path}:${start_line}`;
}

export function shortId(id: string): string {
  return clipped(id, MAX_ID_LENGTH);
}

export function spanOf({ start_line, end_line }: { start_line: number; end_line: number }): string {
  return start_line === end_line ? `L${start_line}` : `L${start_line}-${end_line}`;
}

export function symbolLine(symbol: CodeSymbol): string {
  return `${addressOf(symbol)} ${symbol.kind} ${spanOf(symbol)}`;
}

export function signatureOf({ signature }: CodeSymbol): string {
  return clipped(signature.replace(/\s+/g, ' '), MAX_SIGNATURE_LENGTH);
}

export function definitionLine(symbol: CodeSymbol): string {
  const signature = signatureOf(symbol);
  return signature === '' ? symbolLine(symbol) : `${symbolLine(symbol)}: ${signature}`;
}

/** A confirmed edge of the `usual` kind bears no mark. */
export function relatedLine(related: RelatedSymbol, usual: EdgeKind = 'calls'): string {
  const { certainty, via, through, distance, reached_from, lines } = related;
  const sites = lines.slice(0, MAX_SITES).join(',');
  const more = lines.length > MAX_SITES ? `,+${lines.length - MAX_SITES}` : '';
  const marks = [
    certainty === 'possible' && 'possible',
    related.edge !== usual && edgeWords(related),
    via && `through ${via.replace('_', ' ')} ${nameIn(through ?? '')}`,
    distance > 1 && `via ${nameIn(reached_from.replace(QUALIFIER, ':'))}`,
  ].filter((mark) => typeof mark === 'string');
  const place = `${related.direction === 'outgoing' ? 'from ' : ''}L${sites}${more}`;
  return `${addressOf(related)} ${place}${marks.length > 0 ? ` (${marks.join(', ')})` : ''}`;
}

/** Puts a heading before the first symbol at each distance. */
export function linesByDistance(results: readonly RelatedSymbol[], usual?: EdgeKind): string[] {
  return results.map((related, index) => {
    const isFirst = results[index - 1]?.distance !== related.distance;
    return `${isFirst ? `Distance ${related.distance}:\n` : ''}${relatedLine(related, usual)}`;
  });
}

export function countsText({ confirmed, possible }: CertaintyCounts): string {
  return `${confirmed} confirmed, ${possible} possible`;
}

export function sameNameText(count: number): string {
  return `${counted(count, 'other call')} of this name could not be resolved`;
}

/** A caller who raises `limit` has asked for a longer answer. */
export function budgetFor(limit: number, usual: number, characters = ANSWER_CHARACTERS): number {
  return limit > usual ? Infinity : characters;
}

/** As many of a page's lines as fit, then how to get the rest. */
export function pageLines(
  lines: readonly string[],
  { total }: Pick<Page<unknown>, 'total'>,
  { offset }: Pick<PageInput, 'offset'>,
  budget: number,
): string[] {
  const shown = fitting(lines, budget);
  if (shown.length === 0 && total > 0) return [`Offset ${offset} is past the end, at ${total}.`];
  return [...shown, ...moreLines({ results: shown, total }, offset)];
}

/** `title (total): a, b, +3 more`, or no line for an empty list. It names no argument: hooks use it. */
export function listLine(
  title: string,
  items: readonly string[],
  budget: number,
  total = items.length,
): string[] {
  if (total === 0) return [];
  return [`${title} (${total}): ${withMore(fitting(items, budget), total).join(', ')}`];
}

function edgeWords({ edge, direction }: RelatedSymbol): string {
  const [incoming, outgoing] = EDGE_WORDS[edge];
  return direction === 'incoming' ? incoming : outgoing;
}

/** What the listed symbol is, as the source and as the target of each kind of edge. */
const EDGE_WORDS: Record<EdgeKind, [string, string]> = {
  calls: ['calls it', 'called'],
  references: ['references it', 'referenced'],
  reads: ['reads it', 'read'],
  writes: ['writes it', 'written'],
  imports: ['imports it', 'imported'],
  extends: ['extends it', 'base'],
  implements: ['implements it', 'implemented'],
  overrides: ['overrides it', 'overridden'],
  uses_type: ['uses its type', 'used as a type'],
  contains: ['contains it', 'member'],
};

function nameIn(id: string): string {
  return clipped(id.slice(id.indexOf(':') + 1), 80);
}
