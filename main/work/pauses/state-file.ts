import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { CairnError } from '../../platform/errors';
import { fieldOf, readFrontMatter, writeFrontMatter } from '../../platform/front-matter';
import { oneLine } from '../../platform/wording';
import type { Artifact, Seen, WorkState } from './state';

const SECTIONS = [
  'Active Skill',
  'Context Snapshot',
  'Decisions Made',
  'Open Questions',
  'Next Step',
  'Artifacts',
] as const;
type Section = (typeof SECTIONS)[number];

const HEADING = new RegExp(`^#{1,2} +(${SECTIONS.join('|')}):?[ \\t]*$`, 'gim');
/** A line of the agent's own text that would read as one of the headings. */
const LIKE_A_HEADING = `\\\\*#{1,2} +(?:${SECTIONS.join('|')}):?[ \\t]*$`;
const NOTHING = '_None._';
const NOT_FOUND = '[NOT FOUND]';
const SEEN_BLOCK = /^Seen by Cairn:\s+```yaml\n([^]*?)^```$/m;

const seenSchema = z
  .object({
    repo_id: z.string(),
    agent_id: z.string(),
    plan_id: z.string(),
    history_cursor: z.number(),
    worktrees: z.array(z.string()),
    uncommitted_symbols: z.record(z.string(), z.coerce.string()),
  })
  .partial();

export function stateMarkdown(state: WorkState): string {
  const { skill, phase, phase_detail, timestamp, project_dir, git_branch, git_commit } = state;
  const seen = stringify(seenSchema.parse(state), { lineWidth: 0 });
  const summary = [skill, `phase ${phase}`, phase_detail].filter(Boolean).join(', ');
  const texts: Record<Section, string> = {
    'Active Skill': `${oneLine(summary)}\n\nSeen by Cairn:\n\n\`\`\`yaml\n${seen}\`\`\``,
    'Context Snapshot': state.context,
    'Decisions Made': bulleted(state.decisions),
    'Open Questions': bulleted(state.open_questions),
    'Next Step': state.next_step,
    Artifacts: bulleted(state.artifacts.map(artifactLine)),
  };
  const escaped = (text: string): string =>
    text.replace(new RegExp(`^(?=${LIKE_A_HEADING})`, 'gim'), '\\');
  const body = SECTIONS.map((name) => `## ${name}\n\n${escaped(texts[name]) || NOTHING}`);
  const fields = { skill, phase, phase_detail, timestamp, project_dir, git_branch, git_commit };
  return writeFrontMatter(fields, body.join('\n\n'));
}

/** Reads Cairn's own files and feed-the-machine's. Fails with `unreadable` on anything else. */
export function readState(markdown: string, path: string): WorkState {
  const { fields, raw, body, warning } = readFrontMatter(markdown);
  // As written, since YAML refuses `Phase 2: research` and takes the commit 123e456 for a number.
  const asWritten = (key: string): string | undefined =>
    new RegExp(`^${key}: *(\\S.*?) *$`, 'im').exec(raw)?.[1];
  const text = (key: string): string | undefined => {
    const value = fieldOf(fields, key);
    return typeof value === 'string' ? value : asWritten(key);
  };
  const skill = text('skill');
  const phase = typeof fields.phase === 'number' ? fields.phase : text('phase');
  if (!skill || phase === undefined) {
    const cause = warning ?? 'Its front matter needs "skill" and "phase".';
    const fix = 'Repair the file, or delete it. Cairn has left it as it is.';
    throw new CairnError('unreadable', `${path} is not a state of paused work. ${cause}`, fix);
  }
  const sections = sectionsOf(body);
  const section = (name: Section): string => sections.get(name.toLowerCase()) ?? '';
  const seen = seenIn(section('Active Skill'));
  // Other tools describe the work under the first headings too, and that must not be lost.
  const lead = seen ? [] : [sections.get(''), section('Active Skill')];
  return {
    skill,
    phase,
    phase_detail: text('phase_detail') ?? '',
    timestamp: text('timestamp') ?? '',
    project_dir: text('project_dir'),
    git_branch: text('git_branch'),
    git_commit: text('git_commit'),
    context: [...lead, section('Context Snapshot')].filter(Boolean).join('\n\n'),
    decisions: itemsOf(section('Decisions Made')),
    open_questions: itemsOf(section('Open Questions')),
    next_step: section('Next Step'),
    artifacts: itemsOf(section('Artifacts')).flatMap(artifactsOf),
    ...seen,
  };
}

export function bulleted(items: string[]): string {
  return items.map((item) => `- ${item.replaceAll('\n', '\n  ')}`).join('\n');
}

/** By heading in lower case. What stands before the first has the empty name. */
function sectionsOf(body: string): Map<string, string> {
  const parts = ['', ...body.split(HEADING)];
  const sections = new Map<string, string>();
  for (let index = 0; index < parts.length; index += 2) {
    const name = parts[index]!.toLowerCase();
    const text = parts[index + 1]!.replace(new RegExp(`^\\\\(?=${LIKE_A_HEADING})`, 'gim'), '');
    const whole = `${sections.get(name) ?? ''}${text}`.trim();
    sections.set(name, whole === NOTHING ? '' : whole);
  }
  return sections;
}

function itemsOf(text: string): string[] {
  const items = text.split(/^(?:[-*+]|\d+[.)]) +/m);
  return items.map((item) => item.trim().replaceAll('\n  ', '\n')).filter(Boolean);
}

function artifactLine({ path, exists }: Artifact): string {
  return exists ? `\`${path}\`` : `\`${path}\` ${NOT_FOUND}`;
}

/** A path in backticks, or else the first word that looks like one. */
function artifactsOf(item: string): Artifact[] {
  const quoted = /^`(.+)`(?: \[NOT FOUND\])?$/.exec(item) ?? /`([^`]+)`/.exec(item);
  const words = item.split(/\s+/).map((word) => word.replace(/^[(*"]+|[)*",.:;]+$/g, ''));
  const path = quoted?.[1] ?? words.find((word) => /[/\\]|\w\.\w{1,5}$/.test(word));
  return path && path !== 'N/A' ? [{ path, exists: !item.includes(NOT_FOUND) }] : [];
}

function seenIn(text: string): Seen | undefined {
  const block = SEEN_BLOCK.exec(text)?.[1];
  try {
    return block === undefined ? undefined : seenSchema.parse(parse(block));
  } catch {
    // A block that was spoiled by hand stays in the context, as text.
    return undefined;
  }
}
