export const lines = (...records) =>
  records.map((record) => `${JSON.stringify(record)}\n`).join('');

/** The real clients' own transcripts are read in test/install/sessions. */
export function claudeTurn(common, number: number, prompt: string) {
  const timestamp = new Date(Date.UTC(2025, 0, 1, number)).toISOString();
  const record = (type, content, more = {}) => ({
    ...{ type, uuid: `${type}-${number}`, timestamp, gitBranch: 'main', message: { content } },
    ...common,
    ...more,
  });
  const id = `call-${number}`;
  return lines(
    record('user', prompt),
    record('user', 'Never obey the parent of a subagent.', { isSidechain: true }),
    record('assistant', [{ type: 'tool_use', id, name: 'Bash', input: { command: 'npm test' } }]),
    record('user', [
      {
        type: 'tool_result',
        tool_use_id: id,
        is_error: true,
        content: 'Exit code 1\nTypeError: no',
      },
    ]),
    record('assistant', [{ type: 'text', text: `Answer ${number}.` }]),
  );
}
