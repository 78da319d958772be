import { maskSecrets } from '../../platform/secrets';
import { withLineFeeds } from '../../platform/text';
import { clipped } from '../../platform/wording';

export const LONGEST = { prompt: 8000, answer: 4000, command: 1000, title: 100 };

/** What an agent's host slips into the user's turn. */
const HOST_TAGS = [
  'system[-_](?:reminder|notification)',
  '(?:environment|session|hook)_context',
  '(?:task|subagent)[-_]notification',
  '(?:teammate|cross-session)-message',
  '(?:local-)?command-\\w+',
  'bash-(?:input|stdout|stderr)',
  'ide_\\w+',
  'persisted-output',
  'user-prompt-submit-hook',
  'hook_prompt',
  'user_(?:instructions|shell_command)',
  'turn_aborted',
  'current_datetime',
  'state_snapshot',
  'INSTRUCTIONS',
  'cairn[\\w-]*',
];
const INJECTED = new RegExp(`<(${HOST_TAGS.join('|')})\\b[^]*?(</\\1>|$)`, 'g');
const PRIVATE_TAG = /(<\/?private(?:\s[^<>]{0,200})?>)/i;

/** What a client writes in the user's name. */
const HOST_MESSAGE =
  /^(\[Request interrupted by user|This session is being continued from|Caveat: The messages below|Stop hook feedback:|System: Please continue)/;

/** What the user typed of a message in their name. A command such as `/review` stays one. */
export function typedIn(message: string): string {
  const within = (tag: string): string | undefined => {
    const start = message.indexOf(`<${tag}>`);
    const end = start < 0 ? -1 : message.indexOf(`</${tag}>`, start);
    return end < 0 ? undefined : message.slice(start + tag.length + 2, end);
  };
  const command = message.startsWith('<command-') && within('command-name');
  if (command) return `${command} ${within('command-args') ?? ''}`.trim();
  const text = withoutInjected(within('user_query') ?? message);
  return HOST_MESSAGE.test(text) ? '' : text;
}

export function withoutInjected(text: string): string {
  return text.replace(INJECTED, '').trim();
}

/** A tag that is never closed hides all that follows it. */
export function withoutPrivate(text: string): string {
  let depth = 0;
  const parts = text.split(PRIVATE_TAG).filter((part, index) => {
    if (index % 2 === 0) return depth === 0;
    depth = Math.max(0, depth + (part.startsWith('</') ? -1 : 1));
    return false;
  });
  return parts.join('');
}

/** A text as it may be stored. */
export function storable(text: string, length: number): string {
  return maskSecrets(clipped(withLineFeeds(withoutPrivate(text)).trim(), length));
}
