import type { Field } from './field';

export interface SettingsPage {
  id: string;
  title: string;
  /** A card may have rows of its own, which the view adds by the card's title. */
  cards: { title: string; fields: Field[] }[];
}

const MEGABYTES: Field['unit'] = ['MB', 1024 * 1024];
const MINUTES: Field['unit'] = ['minutes', 60_000];
const SECONDS: Field['unit'] = ['seconds', 1000];
const MILLISECONDS: Field['unit'] = ['ms', 1];

const TRANSPORTS = [
  { value: 'anywhere', label: 'Anywhere' },
  { value: 'window', label: 'Inbox only' },
];

const APPROVAL_MODES = [
  { value: 'auto', label: 'Auto' },
  { value: 'plan_first', label: 'Plan first' },
  { value: 'always_ask', label: 'Always ask' },
];

export const PAGES: SettingsPage[] = [
  {
    id: 'agents',
    title: 'Agents',
    cards: [
      { title: 'Agents', fields: [] },
      {
        title: 'Connection',
        fields: [
          {
            name: 'port',
            label: 'Port',
            hint: 'Where agents reach Cairn, from its next start. With 0 it picks a free one.',
          },
        ],
      },
    ],
  },
  {
    id: 'general',
    title: 'General',
    cards: [
      {
        title: 'General',
        fields: [
          {
            name: 'start_at_login',
            label: 'Start at login',
            hint: 'Opens the desktop app in the tray.',
          },
          {
            name: 'notifications',
            label: 'Notifications',
            hint: 'One for each new item in the Inbox.',
          },
          {
            name: 'editor_url',
            label: 'Editor link',
            hint: 'Opened with `{path}` and `{line}` filled in.',
          },
        ],
      },
    ],
  },
  {
    id: 'indexing',
    title: 'Indexing',
    cards: [
      {
        title: 'Indexing',
        fields: [
          {
            name: 'ignore',
            label: 'Ignore everywhere',
            hint: 'A pattern on each line, as in `.gitignore`.',
          },
          {
            name: 'file_languages',
            label: 'Languages of other files',
            hint: 'An ending and a language on each line, as in `.inc=php`.',
          },
          {
            name: 'save_window_ms',
            label: 'Save window',
            hint: 'Changes this close together count as one save. At most 50.',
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
    ],
  },
  {
    id: 'search',
    title: 'Search',
    cards: [
      {
        title: 'Search model',
        fields: [
          {
            name: 'embedding_threads',
            label: 'Threads',
            hint: 'With 0 the model uses half of the cores, from two to four.',
            unit: ['threads', 1],
          },
        ],
      },
    ],
  },
  {
    id: 'memory',
    title: 'History and memory',
    cards: [
      {
        title: 'History',
        fields: [
          {
            name: 'history_commits',
            label: 'Past commits',
            hint: 'How many of the latest are read.',
            unit: ['commits', 1],
          },
          {
            name: 'history_days',
            label: 'Keep saves for',
            hint: 'Older saves are dropped.',
            unit: ['days', 1],
          },
          {
            name: 'history_max_bytes',
            label: 'Keep saves up to',
            hint: 'For each repository. Dead ends with a reason go last.',
            unit: MEGABYTES,
          },
        ],
      },
      {
        title: 'Sessions',
        fields: [
          {
            name: 'record_sessions',
            label: 'Record sessions',
            hint: 'Prompts, final answers and commands, with credentials masked. They stay on this machine.',
          },
          {
            name: 'unrecorded_repositories',
            label: 'Except in',
            hint: "A repository's id on each line.",
          },
          {
            name: 'session_days',
            label: 'Keep sessions for',
            hint: 'What was learned from them stays.',
            unit: ['days', 1],
          },
        ],
      },
      {
        title: 'Brain',
        fields: [
          {
            name: 'consolidate_daily',
            label: 'Consolidate daily',
            hint: 'Archives, promotes and merges memories while Cairn is idle.',
          },
        ],
      },
    ],
  },
  {
    id: 'plans',
    title: 'Plans and routing',
    cards: [
      {
        title: 'Plans',
        fields: [
          {
            name: 'execution.approval_mode',
            label: 'Approval mode',
            hint: 'Which plans wait for you: none, medium and large ones, or small ones too.',
            options: APPROVAL_MODES,
          },
          {
            name: 'execution.approval_from',
            label: 'Take answers from',
            hint: 'Whether an agent may pass on your reply.',
            options: TRANSPORTS,
          },
        ],
      },
      { title: 'Routing', fields: [] },
    ],
  },
  {
    id: 'fleet',
    title: 'Fleet',
    cards: [
      {
        title: 'Conflicts',
        fields: [
          {
            name: 'fleet_mediation',
            label: 'Mediation',
            hint: 'Agents are asked for a verdict before a conflict needs you.',
          },
          {
            name: 'fleet_verdict_ms',
            label: 'Wait for a verdict',
            hint: 'After this, the conflict needs you.',
            unit: MINUTES,
          },
          {
            name: 'fleet_resolve_from',
            label: 'Take decisions from',
            hint: 'Whether an agent that is no party to a conflict may pass on yours.',
            options: TRANSPORTS,
          },
          {
            name: 'fleet_intent_ms',
            label: 'An intent lives',
            hint: "From its agent's last call.",
            unit: MINUTES,
          },
          {
            name: 'fleet_episode_ms',
            label: 'An episode counts for',
            hint: "This long, a recorded change is still its agent's work.",
            unit: MINUTES,
          },
        ],
      },
      {
        title: 'Stalls and locks',
        fields: [
          {
            name: 'fleet_check_interval_ms',
            label: 'Look for stalls every',
            hint: 'An agent that holds work goes to the Inbox.',
            unit: MINUTES,
          },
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
        ],
      },
      {
        title: 'Briefings',
        fields: [
          {
            name: 'fleet_read_once',
            label: 'Documents to read once',
            hint: 'A path on each line. The full briefing points to them.',
          },
        ],
      },
    ],
  },
  {
    id: 'limits',
    title: 'Limits',
    cards: [
      {
        title: 'New repositories',
        fields: [
          {
            name: 'auto_index',
            label: 'Index where a session starts',
            hint: 'For a git repository that you have not removed from Cairn.',
          },
          {
            name: 'auto_index_max_files',
            label: 'Most files for that',
            hint: 'A larger repository waits until you add it.',
            unit: ['files', 1],
          },
        ],
      },
      {
        title: 'Sizes',
        fields: [
          {
            name: 'max_file_bytes',
            label: 'Largest source file',
            hint: 'A larger one is skipped, and Home lists it.',
            unit: MEGABYTES,
          },
          {
            name: 'max_memory_bytes',
            label: 'Largest memory',
            hint: 'A longer text is refused.',
            unit: ['KB', 1024],
          },
          {
            name: 'max_document_bytes',
            label: 'Largest document',
            hint: 'For a file that is taken into the brain.',
            unit: MEGABYTES,
          },
          {
            name: 'max_request_bytes',
            label: 'Largest request',
            hint: 'For one call through the port.',
            unit: MEGABYTES,
          },
          {
            name: 'max_traversal_depth',
            label: 'Deepest traversal',
            hint: 'How far a query may follow links in the graph.',
            unit: ['steps', 1],
          },
        ],
      },
      {
        title: 'Times',
        fields: [
          {
            name: 'parse_timeout_ms',
            label: 'Time to parse a file',
            hint: 'A file that takes longer is skipped.',
            unit: SECONDS,
          },
          {
            name: 'query_timeout_ms',
            label: 'Time to answer a query',
            hint: 'A query that takes longer is stopped.',
            unit: SECONDS,
          },
          {
            name: 'ingest_timeout_ms',
            label: 'Time to convert a document',
            hint: 'For a PDF or a Word file, on its way into the brain.',
            unit: SECONDS,
          },
        ],
      },
    ],
  },
  { id: 'backups', title: 'Backups', cards: [{ title: 'Backups', fields: [] }] },
];
