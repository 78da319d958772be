// Runs Cairn's hooks in OpenCode 1 and 2. `cairn connect` writes this file, with CAIRN above it.
/* global CAIRN */
import { execFile } from 'node:child_process';

const TIMEOUT_MS = 5000;

/** The first pattern that fits a tool's name gives the events before and after it. */
const TOOL_EVENTS = [
  [/^cairn_/, 'before-call'],
  [/^(edit|multiedit|write|patch|apply_patch)$/, 'before-edit', 'after-edit'],
  [/^(bash|shell)$/, undefined, 'after-shell'],
];

/** Gives what the hook says, or an empty string. */
function runHook(event, payload) {
  return new Promise((resolve) => {
    // Node would spend longer on reading those certificates than on the hook, which needs none.
    const env = { ...process.env, ...CAIRN.env, NODE_EXTRA_CA_CERTS: '' };
    const args = [...CAIRN.args, 'hook', 'opencode', event];
    const options = { env, timeout: TIMEOUT_MS, windowsHide: true };
    const { stdin } = execFile(CAIRN.command, args, options, (_error, output) => resolve(output));
    stdin?.on('error', () => {}).end(JSON.stringify(payload));
  })
    .then((output) => JSON.parse(output).additionalContext ?? '')
    .catch(() => '');
}

/** To OpenCode a subagent is a session, which has a parent. */
function sessionsIn(cwd) {
  const parents = new Map();
  /** The latest words of each session's agent. */
  const answers = new Map();
  /** What was said before a tool ran, which goes with the next output of one. */
  const waiting = new Map();

  const topOf = (id) => (parents.has(id) ? topOf(parents.get(id)) : id);
  const run = (event, id, fields) => {
    const agent_id = parents.has(id) ? id : undefined;
    return runHook(event, { session_id: topOf(id), agent_id, cwd, ...fields });
  };
  const runAround = (moment, id, tool_name, tool_input, tool_response) => {
    const event = TOOL_EVENTS.find(([pattern]) => pattern.test(tool_name))?.[moment];
    return event ? run(event, id, { tool_name, tool_input, tool_response }) : '';
  };
  const together = (...texts) => texts.filter(Boolean).join('\n\n');

  return {
    parents,
    run,
    answers,
    endTurn: (id) => run('turn-end', id, { last_assistant_message: answers.get(id) }),
    async prompt(id, prompt) {
      const start = parents.has(id) ? 'subagent-start' : 'start';
      const briefing = answers.has(id) ? '' : await run(start, id);
      answers.set(id, '');
      return together(briefing, await run('prompt', id, { prompt }));
    },
    async beforeTool(id, ...tool) {
      const text = await runAround(1, id, ...tool);
      waiting.set(id, together(waiting.get(id), text));
    },
    async afterTool(id, ...tool) {
      const before = waiting.get(id);
      waiting.delete(id);
      return together(before, await runAround(2, id, ...tool));
    },
    async end() {
      const own = [...answers.keys()].filter((id) => !parents.has(id));
      await Promise.all(
        own.map((id) => run('end', id, { last_assistant_message: answers.get(id) })),
      );
    },
  };
}

// Text goes into the user's message or a tool's output. A change to the system prompt would cost
// the session its prompt cache.
export default {
  id: 'cairn',

  async server({ directory, client }) {
    const sessions = sessionsIn(directory);
    let servers;
    return {
      async event({ event: { type, properties } }) {
        const { info, sessionID } = properties ?? {};
        if (type === 'session.created' && info.parentID)
          sessions.parents.set(info.id, info.parentID);
        if (type === 'session.compacted') await sessions.run('compact', sessionID);
        if (type === 'session.idle') await sessions.endTurn(sessionID);
      },
      async 'chat.message'({ sessionID }, { message, parts }) {
        // OpenCode would start its MCP servers, and so Cairn, only after this.
        await (servers ??= client?.mcp.status().catch(() => {}));
        const typed = parts.filter((part) => part.type === 'text' && !part.synthetic);
        const text = await sessions.prompt(sessionID, typed.map((part) => part.text).join('\n'));
        if (!text) return;
        // Parts are kept in the order of their ids.
        const id = `${parts.at(-1)?.id ?? `prt_${message.id}`}cairn`;
        parts.push({ id, sessionID, messageID: message.id, type: 'text', synthetic: true, text });
      },
      'tool.execute.before': ({ sessionID, tool }, { args }) =>
        sessions.beforeTool(sessionID, tool, args),
      async 'tool.execute.after'({ sessionID, tool, args }, result) {
        // The output of an MCP tool has another form.
        if (typeof result?.output !== 'string') return;
        const text = await sessions.afterTool(sessionID, tool, args, {
          output: result.output,
          exit_code: result.metadata?.exit,
        });
        if (text) result.output += `\n\n${text}`;
      },
      'experimental.text.complete': async ({ sessionID }, { text }) =>
        void sessions.answers.set(sessionID, text),
      dispose: sessions.end,
    };
  },

  async setup({ location, session, tool }) {
    // Only OpenCode 2 has these.
    if (!session?.hook || !tool?.hook) return undefined;
    const sessions = sessionsIn(location.directory);
    await session.hook('prompt', async ({ sessionID, prompt }) => {
      const text = await sessions.prompt(sessionID, prompt.text);
      if (text) prompt.text += `\n\n<cairn>\n${text}\n</cairn>`;
    });
    await tool.hook('execute.before', (call) =>
      sessions.beforeTool(call.sessionID, call.tool, call.input),
    );
    await tool.hook('execute.after', async (call) => {
      const text = call.result && (await sessions.afterTool(call.sessionID, call.tool, call.input));
      if (!text) return;
      const { content = [] } = call.result;
      const parts = typeof content === 'string' ? [{ type: 'text', text: content }] : content;
      call.result = { ...call.result, content: [...parts, { type: 'text', text }] };
    });
    return sessions.end;
  },
};
