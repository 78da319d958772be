import { z } from 'zod';

/** Models of twelve layers take twice the work, and rank no better once keywords are fused in. */
export const DEFAULT_MODEL = 'Xenova/all-MiniLM-L6-v2';

const MEGABYTE = 1024 * 1024;

export const LANGUAGE_IDS =
  'bash c cpp csharp dart go java javascript kotlin php python ruby rust svelte swift tsx typescript vue text'.split(
    ' ',
  );
const FILE_LANGUAGE = new RegExp(`^[^=\\s]+ *= *(${LANGUAGE_IDS.join('|')})$`);

/** Every setting, with its default. `docs/settings.md` explains them to users. */
export const settingsSchema = z.object({
  port: z.int().min(0).max(65535).default(7457),
  ignore: z.array(z.string()).default([]),
  auto_index: z.boolean().default(true),
  auto_index_max_files: z.int().min(1).default(20_000),
  max_request_bytes: z
    .int()
    .min(1024)
    .default(4 * MEGABYTE),
  max_file_bytes: z
    .int()
    .min(1024)
    .default(10 * MEGABYTE),
  file_languages: z
    .array(
      z
        .string()
        .regex(
          FILE_LANGUAGE,
          `Write an ending and a language, as in ".inc=php". The languages are ${LANGUAGE_IDS.join(', ')}.`,
        ),
    )
    .default([]),
  max_memory_bytes: z
    .int()
    .min(1024)
    .default(256 * 1024),
  max_document_bytes: z
    .int()
    .min(1024)
    .default(50 * MEGABYTE),
  ingest_timeout_ms: z.int().min(1).max(86_400_000).default(120_000),
  parse_timeout_ms: z.int().min(1).default(10_000),
  query_timeout_ms: z.int().min(1).default(30_000),
  max_traversal_depth: z.int().min(1).default(15),
  save_window_ms: z.int().min(0).max(50).default(10),
  slow_save_ms: z.int().min(1).default(500),
  reconcile_interval_ms: z.int().min(1000).default(60_000),
  consolidate_daily: z.boolean().default(true),
  fleet_check_interval_ms: z.int().min(1000).max(86_400_000).default(300_000),
  fleet_agent_stall_ms: z.int().min(1000).default(900_000),
  fleet_task_stall_ms: z.int().min(1000).default(1_800_000),
  fleet_lease_ms: z.int().min(1000).default(7_200_000),
  fleet_read_once: z.array(z.string()).default([]),
  history_commits: z.int().min(1).default(1000),
  history_days: z.int().min(1).default(90),
  history_max_bytes: z
    .int()
    .min(1024)
    .default(500 * MEGABYTE),
  record_sessions: z.boolean().default(true),
  unrecorded_repositories: z.array(z.string().trim()).default([]),
  session_days: z.int().min(1).default(90),
  fleet_intent_ms: z.int().min(1000).default(900_000),
  fleet_episode_ms: z.int().min(1000).default(1_800_000),
  fleet_verdict_ms: z.int().min(1000).default(600_000),
  fleet_mediation: z.boolean().default(true),
  fleet_resolve_from: z.enum(['anywhere', 'window']).default('anywhere'),
  embedding_model: z.string().trim().min(1).default(DEFAULT_MODEL),
  embedding_threads: z.int().min(0).max(64).default(0),
  start_at_login: z.boolean().default(false),
  notifications: z.boolean().default(true),
  editor_url: z.string().min(1).default('vscode://file/{path}:{line}'),
  server_roles: z.record(z.string(), z.string().trim()).default({}),
  route_skills: z.record(z.string(), z.string().trim().min(1)).default({}),
  'execution.approval_mode': z.enum(['auto', 'plan_first', 'always_ask']).default('plan_first'),
  'execution.approval_from': z.enum(['anywhere', 'window']).default('anywhere'),
});

export type Settings = z.output<typeof settingsSchema>;
