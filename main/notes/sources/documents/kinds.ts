/** Which files hold notes that were written before Cairn, or beside it. */

export type DocumentKind = 'decision_record' | 'instructions' | 'agent_memory';

const INSTRUCTIONS = [
  /(?:^|\/)(?:CLAUDE(?:\.local)?|AGENTS(?:\.override)?|GEMINI)\.md$/,
  /(?:^|\/)\.(?:claude|cursor|windsurf|devin|agents?|roo)\/rules\/.+\.mdc?$/,
  /(?:^|\/)\.(?:cursor|windsurf|cline)rules(?:\/.+\.md)?$/,
  /^\.github\/(?:copilot-instructions|instructions\/.+)\.md$/,
];

const DECISION_RECORD =
  /(?:^|\/)(?:(?:\.?adrs?|(?:architecture[-_]|design[-_])?decisions|(?:architecture[-_])?decision[-_](?:records|log))\/.+|adr[-_]?\d[^/]*)\.(?:md|mdx|markdown|rst|adoc)$/i;
const ABOUT_RECORDS = /(?:^|\/)(?:readme|_?index|toc|[^/]*template)\.\w+$/i;
const DECISION_LOG = /(?:^|\/)(?:decisions|decision[-_]log)\.md$/i;
/** What is in these speaks for another project. */
const FOREIGN =
  /(?:^|\/)(?:vendor|third[-_]party|(?:__)?fixtures(?:__)?|testdata|templates|examples)\//;

/** Where instructions are often kept out of git, and so out of the index. */
export const UNTRACKED_FILES = [
  'CLAUDE.md',
  'CLAUDE.local.md',
  'AGENTS.md',
  'AGENTS.override.md',
  'GEMINI.md',
  '.claude/CLAUDE.md',
  '.cursorrules',
  '.windsurfrules',
];
export const UNTRACKED_FOLDERS = ['.claude/rules', '.cursor/rules'];

export function kindOf(path: string): DocumentKind | undefined {
  if (FOREIGN.test(path) || path.includes('.agents/memory/')) return undefined;
  if (INSTRUCTIONS.some((pattern) => pattern.test(path))) return 'instructions';
  const isRecord = DECISION_RECORD.test(path) && !ABOUT_RECORDS.test(path);
  return isRecord || isDecisionLog(path) ? 'decision_record' : undefined;
}

/** One file with a section for each decision. */
export function isDecisionLog(path: string): boolean {
  return DECISION_LOG.test(path);
}
