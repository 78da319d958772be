import { join } from 'node:path';
import type { HookReply, Machine, Site } from '../description';
import type { HookEvent } from '../hooks/events';

/** Forms that several agents share, most of them first used by Claude Code. */

export const HOOK_TIMEOUT_SECONDS = 5;

export function configHome({ home, env }: Machine): string {
  return env.XDG_CONFIG_HOME || join(home, '.config');
}

export function hookGroup(
  command: string,
  matcher?: string,
  timeout = HOOK_TIMEOUT_SECONDS,
): object {
  return { ...(matcher && { matcher }), hooks: [{ type: 'command', command, timeout }] };
}

export function claudeStyleHooks(
  { hook }: Site,
  tools: { edit: string; shell: string },
): [string, object][] {
  return [
    ['SessionStart', hookGroup(hook('start'))],
    ['UserPromptSubmit', hookGroup(hook('prompt'))],
    ['PreToolUse', hookGroup(hook('before-edit'), tools.edit)],
    ['PostToolUse', hookGroup(hook('after-edit'), tools.edit)],
    ['PostToolUse', hookGroup(hook('after-shell'), tools.shell)],
    ['Stop', hookGroup(hook('turn-end'))],
    ['SessionEnd', hookGroup(hook('end'), undefined, 1)],
  ];
}

export function contextFor(hookEventName: string): HookReply {
  return (additionalContext) => ({ hookSpecificOutput: { hookEventName, additionalContext } });
}

/** Shown to the person. It does not keep the turn from ending. */
export const forPerson: HookReply = (systemMessage) => ({ systemMessage });

export const CLAUDE_STYLE_REPLIES = {
  start: contextFor('SessionStart'),
  'subagent-start': contextFor('SubagentStart'),
  prompt: contextFor('UserPromptSubmit'),
  'before-edit': contextFor('PreToolUse'),
  'after-edit': contextFor('PostToolUse'),
  'after-shell': (text, payload) => {
    const hasFailed = payload.hook_event_name === 'PostToolUseFailure';
    return contextFor(hasFailed ? 'PostToolUseFailure' : 'PostToolUse')(text, payload);
  },
  'turn-end': forPerson,
} satisfies Partial<Record<HookEvent, HookReply>>;
