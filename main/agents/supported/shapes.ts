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

export function claudeStyleHooks({ hook }: Site, editingTools: string): [string, object][] {
  return [
    ['SessionStart', hookGroup(hook('start'))],
    ['UserPromptSubmit', hookGroup(hook('prompt'))],
    ['PreToolUse', hookGroup(hook('before-edit'), editingTools)],
    ['PostToolUse', hookGroup(hook('after-edit'), editingTools)],
    ['SessionEnd', hookGroup(hook('end'), undefined, 1)],
  ];
}

export function contextFor(hookEventName: string): HookReply {
  return (additionalContext) => ({ hookSpecificOutput: { hookEventName, additionalContext } });
}

export const CLAUDE_STYLE_REPLIES = {
  start: contextFor('SessionStart'),
  prompt: contextFor('UserPromptSubmit'),
  'before-edit': contextFor('PreToolUse'),
  'after-edit': contextFor('PostToolUse'),
} satisfies Partial<Record<HookEvent, HookReply>>;
