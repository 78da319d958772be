import { program } from '../programs.js';

/**
 * How each real client is run against the scripted model, and how it spells a step of a script.
 * `config` is the user's own, from before `cairn connect`.
 */
export const CLIENTS = {
  claude: {
    launch: (prompt, url) => ({
      command: [
        program('claude'),
        '-p',
        prompt,
        '--permission-mode',
        'acceptEdits',
        '--allowedTools',
        'Bash,Agent,EnterWorktree,mcp__cairn__more_tools,mcp__cairn__fleet_publish_intent',
      ],
      env: {
        ANTHROPIC_BASE_URL: url,
        ANTHROPIC_API_KEY: 'none',
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
      },
    }),
    read: (file_path) => ({ name: 'Read', input: { file_path } }),
    edit: (file_path, old_string, new_string) => ({
      name: 'Edit',
      input: { file_path, old_string, new_string },
    }),
    shell: (command) => ({ name: 'Bash', input: { command } }),
    cairn: (tool, input = {}) => ({ name: `mcp__cairn__${tool}`, input }),
    delegate: (prompt, more = {}) => [
      {
        name: 'Agent',
        input: {
          description: 'A part',
          prompt,
          subagent_type: 'general-purpose',
          run_in_background: false,
          ...more,
        },
      },
    ],
  },

  codex: {
    launch: (prompt, url) => ({
      command: [
        program('codex'),
        'exec',
        '--dangerously-bypass-hook-trust',
        '--sandbox',
        'workspace-write',
        ...[
          'model="gpt-5.5"',
          'model_provider="scripted"',
          `model_providers.scripted={name="scripted",base_url="${url}/v1",wire_api="responses"}`,
        ].flatMap((setting) => ['-c', setting]),
        prompt,
      ],
    }),
    // Otherwise it asks the model without waiting for its servers, and a script cannot wait for them.
    patience: ['-c', 'mcp_servers.cairn.required=true'],
    read: (path) => CLIENTS.codex.shell(`cat '${path}'`),
    edit: (path, old, now) => ({
      name: 'apply_patch',
      input: `*** Begin Patch\n*** Update File: ${path}\n@@\n-${old}\n+${now}\n*** End Patch`,
    }),
    shell: (cmd) => ({ name: 'exec_command', input: { cmd, login: false, yield_time_ms: 30_000 } }),
    cairn: (name, input = {}) => ({ namespace: 'mcp__cairn', name, input }),
    delegate: (message) => [
      { namespace: 'multi_agent_v1', name: 'spawn_agent', input: { message } },
      ({ turns }) => {
        const targets = [/"agent_id":"([^"]+)"/.exec(turns.join())[1]];
        return { namespace: 'multi_agent_v1', name: 'wait_agent', input: { targets } };
      },
    ],
  },

  gemini: {
    config: {
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      }),
    },
    launch: (prompt, url) => ({
      command: [
        program('node'),
        program('gemini'),
        '-m',
        'gemini-2.5-flash',
        '--yolo',
        '-p',
        prompt,
      ],
      env: {
        GOOGLE_GEMINI_BASE_URL: url,
        GEMINI_API_KEY: 'none',
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
      },
    }),
    read: (file_path) => ({ name: 'read_file', input: { file_path } }),
    edit: (file_path, old_string, new_string) => ({
      name: 'replace',
      input: { file_path, old_string, new_string, instruction: 'Change it.' },
    }),
    shell: (command) => ({ name: 'run_shell_command', input: { command } }),
    cairn: (tool, input = {}) => ({ name: `mcp_cairn_${tool}`, input }),
    delegate: (prompt) => [{ name: 'invoke_agent', input: { agent_name: 'generalist', prompt } }],
  },

  opencode: {
    launch: (prompt, url) => ({
      command: [program('opencode'), 'run', prompt],
      env: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify({
          model: 'scripted/m',
          provider: {
            scripted: {
              npm: '@ai-sdk/openai-compatible',
              options: { baseURL: `${url}/v1`, apiKey: 'none' },
              models: { m: { tool_call: true } },
            },
          },
        }),
        OPENCODE_DISABLE_AUTOUPDATE: '1',
        OPENCODE_DISABLE_MODELS_FETCH: '1',
        OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
        OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
        npm_config_offline: 'true',
      },
    }),
    read: (filePath) => ({ name: 'read', input: { filePath } }),
    edit: (filePath, oldString, newString) => ({
      name: 'edit',
      input: { filePath, oldString, newString },
    }),
    shell: (command) => ({ name: 'bash', input: { command, description: 'Run it' } }),
    cairn: (tool, input = {}) => ({ name: `cairn_${tool}`, input }),
    delegate: (prompt) => [
      { name: 'task', input: { description: 'A part', prompt, subagent_type: 'general' } },
    ],
  },

  copilot: {
    launch: (prompt, url) => ({
      command: [program('copilot'), '--allow-all-tools', '-p', prompt],
      env: {
        COPILOT_OFFLINE: 'true',
        COPILOT_AUTO_UPDATE: 'false',
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
        COPILOT_MODEL: 'gpt-4.1',
      },
    }),
    read: (path) => ({ name: 'view', input: { path } }),
    edit: (path, old_str, new_str) => ({ name: 'edit', input: { path, old_str, new_str } }),
    shell: (command) => ({ name: 'bash', input: { command, description: 'Run it' } }),
    cairn: (tool, input = {}) => ({ name: `cairn-${tool}`, input }),
    delegate: (prompt) => [
      {
        name: 'task',
        input: {
          name: 'part',
          description: 'A part',
          prompt,
          agent_type: 'general-purpose',
          mode: 'sync',
        },
      },
    ],
  },
};
