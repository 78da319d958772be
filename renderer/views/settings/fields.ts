import type { Settings } from '../../../main/platform/settings/schema';

export interface Field {
  name: keyof Settings;
  label: string;
  hint?: string;
  /** The unit that a number is shown in, and how many of the setting's own that is. */
  unit?: [label: string, size: number];
  /** For a setting that takes one of a few words. */
  options?: readonly { value: string; label: string }[];
}

export interface Group {
  title: string;
  fields: Field[];
}

const HAS_OWN_SECTION = /^(embedding_|server_roles|route_skills)/;

const MEGABYTES: Field['unit'] = ['MB', 1024 * 1024];
const MINUTES: Field['unit'] = ['min', 60_000];
const SECONDS: Field['unit'] = ['s', 1000];
const MILLISECONDS: Field['unit'] = ['ms', 1];

export const THREADS: Field = {
  name: 'embedding_threads',
  label: 'Threads',
  hint: 'With 0 the model uses half of the cores, from two to four.',
};

const GROUPS: Group[] = [
  {
    title: 'General',
    fields: [
      { name: 'port', label: 'Port', hint: 'Where agents reach Cairn, from its next start.' },
      {
        name: 'editor_url',
        label: 'Editor link',
        hint: 'Opened with {path} and {line} filled in.',
      },
      { name: 'start_at_login', label: 'Start at login', hint: 'The desktop app, in the tray.' },
      { name: 'notifications', label: 'Notifications', hint: 'For each new item in the Inbox.' },
    ],
  },
  {
    title: 'History',
    fields: [
      { name: 'history_commits', label: 'Past commits', hint: 'How many of the latest are read.' },
      { name: 'history_days', label: 'Keep saves for', unit: ['days', 1] },
      {
        name: 'history_max_bytes',
        label: 'Keep saves up to',
        hint: 'For each repository. Dead ends with a reason go last.',
        unit: MEGABYTES,
      },
    ],
  },
  {
    title: 'Indexing',
    fields: [
      {
        name: 'ignore',
        label: 'Ignore everywhere',
        hint: 'A pattern on each line, as in .gitignore.',
      },
      {
        name: 'save_window_ms',
        label: 'Save window',
        hint: 'Changes this close together count as one save.',
        unit: MILLISECONDS,
      },
      {
        name: 'slow_save_ms',
        label: 'Slow save',
        hint: 'Home names a file whose saves take longer.',
        unit: MILLISECONDS,
      },
      {
        name: 'reconcile_interval_ms',
        label: 'Check the disk every',
        hint: 'Finds changes that the system did not report.',
        unit: SECONDS,
      },
    ],
  },
  {
    title: 'Plans',
    fields: [
      {
        name: 'execution.approval_mode',
        label: 'Approval mode',
        hint: 'Which plans wait for you: none, medium and large ones, or small ones too.',
        options: [
          { value: 'auto', label: 'Auto' },
          { value: 'plan_first', label: 'Plan first' },
          { value: 'always_ask', label: 'Always ask' },
        ],
      },
      {
        name: 'execution.approval_from',
        label: 'Take answers from',
        hint: 'Whether an agent may pass on your reply, or only the Inbox counts.',
        options: [
          { value: 'anywhere', label: 'Anywhere' },
          { value: 'window', label: 'The window' },
        ],
      },
    ],
  },
  {
    title: 'Fleet',
    fields: [
      { name: 'fleet_check_interval_ms', label: 'Look for stalls every', unit: MINUTES },
      {
        name: 'fleet_agent_stall_ms',
        label: 'An agent stalls after',
        hint: 'This long without a call, unless it is idle.',
        unit: MINUTES,
      },
      {
        name: 'fleet_task_stall_ms',
        label: 'A task stalls after',
        hint: 'This long without progress.',
        unit: MINUTES,
      },
      {
        name: 'fleet_lease_ms',
        label: 'A lock lasts',
        hint: "From its holder's last call.",
        unit: MINUTES,
      },
      {
        name: 'fleet_read_once',
        label: 'Documents to read once',
        hint: 'A path on each line. The full briefing points to them.',
      },
    ],
  },
  {
    title: 'Conflicts',
    fields: [
      {
        name: 'fleet_intent_ms',
        label: 'An intent lives',
        hint: "From its agent's last call.",
        unit: MINUTES,
      },
      { name: 'fleet_episode_ms', label: 'An episode counts for', unit: MINUTES },
      {
        name: 'fleet_mediation',
        label: 'Mediation',
        hint: 'Agents are asked for a verdict before a conflict needs you.',
      },
      { name: 'fleet_verdict_ms', label: 'Wait for a verdict', unit: MINUTES },
      {
        name: 'fleet_resolve_from',
        label: 'Take decisions from',
        hint: 'With anywhere an agent that is no party may pass on yours. With window only the Inbox counts.',
      },
    ],
  },
  {
    title: 'Brain',
    fields: [{ name: 'consolidate_daily', label: 'Consolidate once a day, when idle' }],
  },
  {
    title: 'Limits',
    fields: [
      { name: 'max_file_bytes', label: 'Largest source file', unit: MEGABYTES },
      { name: 'max_memory_bytes', label: 'Largest memory', unit: ['KB', 1024] },
      { name: 'max_document_bytes', label: 'Largest document to ingest', unit: MEGABYTES },
      { name: 'ingest_timeout_ms', label: 'Time to convert a document', unit: SECONDS },
      { name: 'max_request_bytes', label: 'Largest request', unit: MEGABYTES },
      { name: 'parse_timeout_ms', label: 'Time to parse a file', unit: SECONDS },
      { name: 'query_timeout_ms', label: 'Time to answer a query', unit: SECONDS },
      { name: 'max_traversal_depth', label: 'Deepest traversal' },
    ],
  },
];

/** The settings without a section of their own. One that is not described above is still shown, by its name. */
export function groupsOf(settings: Settings): Group[] {
  const described = GROUPS.flatMap(({ fields }) => fields).map(({ name }) => name);
  const others = (Object.keys(settings) as Field['name'][])
    .filter((name) => !described.includes(name) && !HAS_OWN_SECTION.test(name))
    .map((name) => ({ name, label: name }));
  return others.length > 0 ? [...GROUPS, { title: 'Other', fields: others }] : GROUPS;
}

export function textOf({ unit }: Field, value: unknown): string {
  if (Array.isArray(value)) return value.join('\n');
  if (typeof value === 'number') return String(Number((value / (unit?.[1] ?? 1)).toFixed(3)));
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Text that is not what it should be goes to the engine as it is, which says what is wrong. */
export function valueOf({ unit }: Field, current: unknown, text: string): unknown {
  if (Array.isArray(current)) return text.split('\n').filter((line) => line.trim() !== '');
  const isScaled = unit !== undefined && text.trim() !== '' && Number.isFinite(Number(text));
  return isScaled ? Math.round(Number(text) * unit[1]) : text.trim();
}
