import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readPayload } from '../../main/agents/lite';

/** A session whose hooks send what Claude Code's do. */
export function sessionIn({ registry, root }, session_id: string, common = {}, agent = 'claude') {
  async function hook(event: string, payload = {}): Promise<string> {
    const { isShell, cwd, ...facts } = readPayload({ session_id, ...common, ...payload });
    const input = { ...facts, event, agent };
    return (await registry.call('run_hook', input, { transport: 'http', cwd: root })).result.text;
  }
  const shell = (command: string, fields) =>
    hook('after-shell', { tool_name: 'Bash', tool_input: { command }, ...fields });
  return {
    hook,
    say: (prompt: string) => hook('prompt', { prompt }),
    answer: (last_assistant_message = 'Done.') => hook('turn-end', { last_assistant_message }),
    run: (command: string, stdout = '') => shell(command, { tool_response: { stdout } }),
    fail: (command: string, output: string) =>
      shell(command, { hook_event_name: 'PostToolUseFailure', error: `Exit code 1\n${output}` }),
    async edit(path: string, text: string) {
      const call = { tool_name: 'Write', tool_input: { file_path: join(root, path) } };
      const before = await hook('before-edit', call);
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
      return before + (await hook('after-edit', call));
    },
  };
}
