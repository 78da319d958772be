// Runs Cairn's hooks in OpenCode 1 and 2. `cairn connect` writes this file, with CAIRN above it.
/* global CAIRN */
import { execFile } from 'node:child_process';

const TIMEOUT_MS = 5000;
const EDITING_TOOL = /edit|write|patch/;

/** Gathers what the hooks say for each session, to go with its next requests. */
function sessionsIn(cwd) {
  const notes = new Map();

  const run = (event, session_id, fields) =>
    new Promise((resolve) => {
      const options = {
        env: { ...process.env, ...CAIRN.env },
        timeout: TIMEOUT_MS,
        windowsHide: true,
      };
      const args = [...CAIRN.args, 'hook', 'opencode', event];
      const { stdin } = execFile(CAIRN.command, args, options, (error, output) => {
        if (!error && output) notes.get(session_id)?.push(JSON.parse(output).additionalContext);
        resolve();
      });
      stdin?.on('error', resolve).end(JSON.stringify({ session_id, cwd, ...fields }));
    });

  return {
    notesOf: (session) => notes.get(session) ?? [],
    async prompt(session, prompt) {
      if (!notes.has(session)) {
        notes.set(session, []);
        await run('start', session);
      }
      await run('prompt', session, { prompt });
    },
    async edit(event, session, tool_name, tool_input) {
      if (EDITING_TOOL.test(tool_name)) await run(event, session, { tool_name, tool_input });
    },
    end: () => Promise.all([...notes.keys()].map((session) => run('end', session))),
  };
}

export default {
  id: 'cairn',

  async server({ directory }) {
    const sessions = sessionsIn(directory);
    return {
      'chat.message': ({ sessionID }, { parts }) =>
        sessions.prompt(sessionID, parts.map((part) => part.text ?? '').join('\n')),
      'tool.execute.before': ({ sessionID, tool }, { args }) =>
        sessions.edit('before-edit', sessionID, tool, args),
      'tool.execute.after': ({ sessionID, tool, args }) =>
        sessions.edit('after-edit', sessionID, tool, args),
      'experimental.chat.system.transform': async ({ sessionID }, { system }) =>
        void system.push(...sessions.notesOf(sessionID)),
      dispose: sessions.end,
    };
  },

  async setup({ location, session, tool }) {
    // Only OpenCode 2 has these.
    if (!session?.hook || !tool?.hook) return undefined;
    const sessions = sessionsIn(location.directory);
    await session.hook('prompt', ({ sessionID, prompt }) =>
      sessions.prompt(sessionID, prompt.text),
    );
    await session.hook('context', ({ sessionID, system }) => {
      system.push(...sessions.notesOf(sessionID).map((text) => ({ type: 'text', text })));
    });
    for (const moment of ['before', 'after']) {
      await tool.hook(`execute.${moment}`, (call) =>
        sessions.edit(`${moment}-edit`, call.sessionID, call.tool, call.input),
      );
    }
    return sessions.end;
  },
};
