/** Cuts a document into the statements that it makes. */
import { posix } from 'node:path';
import { fieldOf, readFrontMatter, type Fields } from '../../../platform/front-matter';
import { blocksOf, matchesInProse, withoutCodeBlocks } from '../../../platform/markdown';
import { clipped, oneLine } from '../../../platform/wording';
import { firstParagraphOf } from '../../outline';
import { isDecisionLog, type DocumentKind } from './kinds';

export interface Passage {
  text: string;
  summary: string;
  /** The headings above it, which are searched too. */
  labels: string[];
  /** Of a decision that does not hold, such as `superseded`. */
  status?: string;
}

const SUMMARY_LENGTH = 260;
const LEAST_LETTERS = 12;
/** Cairn's own block is no knowledge of the project, and clients drop comments. */
const UNREAD = /<!-- cairn:start -->[^]*?<!-- cairn:end -->|<!--[^]*?(?:-->|$)/g;
const ITEM_START = /\n(?=(?:[-*+]|\d+[.)]) )/;
const MARKER = /^(?:[-*+]|\d+[.)]) +/;
/** An import, or the line of an index, which says nothing that its file does not. */
const POINTER = /^(?:@\S+\s*)+$|^\[[^\]\n]*\]\([^)\s]+\.md\)/;
const IMPORT = /(?<=^|\s)@([\w./-]+\.mdc?)\b/g;
const VOID_STATUS =
  /\b(superseded|superceded|deprecated|rejected|obsolete|withdrawn|proposed|draft)\b/i;
const DECISION_HEADING =
  /^(?:\d\W*)?(?:the )?(?:decision(?: outcome)?|outcome|resolution|entscheidung|d[eé]cisi[oó]n|决策|決定)\W*$/i;

export function passagesOf(path: string, kind: DocumentKind, content: string): Passage[] {
  const { fields, body: whole } = readFrontMatter(content);
  const body = whole.replace(UNREAD, '').trim();
  if (body === '') return [];
  if (kind === 'decision_record') {
    const sections = isDecisionLog(path)
      ? body.split(/^(?=## )/m).filter((each) => each.startsWith('## '))
      : [body];
    return sections.length > 0
      ? sections.map((each) => decisionIn(each, fields))
      : statementsIn(body, fields);
  }
  const { description, name } = fields;
  if (kind !== 'agent_memory' || typeof description !== 'string') return statementsIn(body, fields);
  const summary = summarised([description, firstParagraphOf(body)], ' — ');
  return [
    { text: `${description}\n\n${body}`, summary, labels: typeof name === 'string' ? [name] : [] },
  ];
}

/** The files that `@path` brings into this one. */
export function importsOf(path: string, content: string): string[] {
  return matchesInProse(content, IMPORT).map(([, target = '']) =>
    posix.join(posix.dirname(path), target),
  );
}

/** Each item of a list, and each paragraph with what it leads into. */
function statementsIn(body: string, fields: Fields): Passage[] {
  const globs = [fields.paths, fields.globs, fields.applyTo]
    .flat()
    .filter((each) => typeof each === 'string');
  const scope = globs.some((glob) => /\w/.test(glob)) ? `For ${clipped(globs.join(', '), 60)}` : '';
  const found: { text: string; labels: string[] }[] = [];
  let trail: { level: number; title: string }[] = [];
  let open: (typeof found)[number] | undefined;
  for (const { text, heading } of blocksOf(body)) {
    if (heading) {
      trail = [...trail.filter(({ level }) => level < heading.level), heading];
      open = undefined;
    } else if (
      open &&
      (withoutCodeBlocks(text).trim() === '' || (open.text.endsWith(':') && !MARKER.test(text)))
    ) {
      open.text += `\n\n${text}`;
    } else {
      const items = /^(?:```|~~~)/m.test(text) ? [text] : text.split(ITEM_START);
      // "Never:" changes the sense of every item below it.
      const above = open && !MARKER.test(open.text) && MARKER.test(text) ? open.text : '';
      const isLeadIn = (each = ''): boolean => !MARKER.test(each) && /:\W{0,2}$/.test(each);
      let leadIn = '';
      if (isLeadIn(above)) leadIn = found.pop()?.text ?? '';
      else if (items.length > 1 && isLeadIn(items[0])) leadIn = items.shift() ?? '';
      const labels = trail
        .filter(({ level }) => level > 1 || trail.length === 1)
        .map(({ title }) => title);
      for (const item of items)
        found.push({ text: leadIn ? `${leadIn} ${item.replace(MARKER, '')}` : item, labels });
      open = found.at(-1);
    }
  }
  return found.flatMap(({ text: marked, labels }) => {
    const text = marked.replace(MARKER, '');
    if (POINTER.test(text) || (text.match(/\p{L}/gu)?.length ?? 0) < LEAST_LETTERS) return [];
    // A heading such as "Do not" is part of what its items say.
    return { text, labels, summary: summarised([scope, labels.at(-1), text], ': ') };
  });
}

function decisionIn(text: string, fields: Fields): Passage {
  // AsciiDoc marks its headings with equals signs. Those of reStructuredText are Markdown's too.
  const blocks = blocksOf(text.replace(/^=+(?= )/gm, (marks) => '#'.repeat(marks.length)));
  const under = (heading: RegExp): string | undefined => {
    const at = blocks.findIndex((block) => block.heading && heading.test(block.heading.title));
    const [first, second] = at < 0 ? [] : blocks.slice(at + 1);
    if (!first || first.heading) return undefined;
    const goesOn = second && !second.heading && /(?::|, \w+)$/.test(first.text);
    return goesOn ? `${first.text} ${second.text}` : first.text;
  };
  const stated = (name: string): string | undefined => {
    const field = fieldOf(fields, name);
    const inline = new RegExp(`^\\W{0,5}${name}\\W{0,3}[:|]\\W{0,3}(.+)`, 'im').exec(text)?.[1];
    return typeof field === 'string' ? field : inline;
  };
  const status = stated('status') ?? under(/^status\W*$/i) ?? '';
  const title = stated('title') ?? blocks.find(({ heading }) => heading)?.heading?.title;
  const isProse = ({ text: each, heading }: (typeof blocks)[number]) =>
    !heading && each !== status && !/^\W{0,5}(?:status|date|deciders?|authors?)\b/i.test(each);
  const decision = under(DECISION_HEADING) ?? stated('decision') ?? blocks.find(isProse)?.text;
  const isReplaced = /^\W*superseded by\b/im.test(text);
  return {
    text,
    summary: summarised([title, decision], ': '),
    labels: title ? [title] : [],
    status: isReplaced ? 'superseded' : VOID_STATUS.exec(status.slice(0, 30))?.[1]?.toLowerCase(),
  };
}

function summarised(parts: (string | undefined)[], separator: string): string {
  const text = parts
    .filter(Boolean)
    .join(separator)
    .slice(0, 4 * SUMMARY_LENGTH);
  return clipped(
    oneLine(text.replace(/^(?:```|~~~).*|\*\*(?!\/)(\S.*?)(?<![\s/])\*\*/gm, '$1')),
    SUMMARY_LENGTH,
  );
}
