/** What a person does in the window where the engine tells an agent to call a tool. */
const IN_THE_WINDOW: [forAgents: RegExp, forPeople: string][] = [
  [/index_directory or a restart carries on/, 'Re-index it on Home, or restart Cairn'],
  [/index_directory with history turns it on/, '`cairn index` in its folder turns it on'],
  [/Call index_directory( first)?/, 'Add or re-index its folder on Home'],
  [/pass its new path.*remove_repository/, 'or remove it and add its new folder'],
  [/Pass an indexed one, or add it with index_directory/, 'Add its folder on Home'],
  [/then index_directory/, 'then re-index it on Home'],
  [/(Index it first|Add one) with index_directory[^.]*/, 'Add its folder on Home'],
  [/Wait for it, as index_directory.*/, 'Wait until it is indexed, and try again.'],
  [/is indexed with embed: false/, 'was added without embeddings'],
  [/the setting (query_timeout_ms|max_\w+)/, 'the limit in Settings'],
];

const VERBS = 'get|list|find|index|check|explain|watch|fleet|team|resume|propose|record|update';

/** A tool's name, but not as a part of a path; or advice on a quoted argument. */
const FOR_AGENTS = new RegExp(
  String.raw`(?<![\w/\\.:-])(${VERBS})_[a-z_]+(?![\w/\\-]|\.\w)|\b[Gg]ive (another )?"[a-z_]+"`,
);

/** The engine words its advice for agents. This rewords it, or drops what only an agent can follow. */
export function forPeople(advice: string): string {
  return IN_THE_WINDOW.reduce((text, [from, to]) => text.replace(from, to), advice)
    .split(/(?<=\.) /)
    .filter((sentence) => !FOR_AGENTS.test(sentence.replace(/`[^`]*`/g, '')))
    .join(' ');
}
