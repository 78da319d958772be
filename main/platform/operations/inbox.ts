import { isAbsolute } from 'node:path';
import { z } from 'zod';
import { operationsUsing, type Caller } from '../registry/operation';
import { moreLines, pageInput, pageOf } from '../registry/paging';
import type { Inbox } from '../inbox/inbox';
import type { InboxBlock, InboxEntry } from '../inbox/items';

interface Services {
  inbox: Inbox;
  checkouts: { refOf(repoId: string, caller: Caller): { repoId: string } };
}

// The Inbox is for people, so none of this is a tool for agents.
const defineOperation = operationsUsing<Services>();

const item_id = z.int().min(1).describe('As list_inbox gave it.');

const listInbox = defineOperation({
  name: 'list_inbox',
  description: 'Lists what waits for a person, or what was settled lately.',
  audience: 'window',
  effect: 'reads',
  input: { status: z.enum(['open', 'settled']).default('open'), ...pageInput(100) },
  run({ status, repo_id, ...page }, { inbox, checkouts }, caller) {
    // An id is taken as it is, since items may outlast their repository.
    const id = repo_id && isAbsolute(repo_id) ? checkouts.refOf(repo_id, caller).repoId : repo_id;
    const entries = inbox.list(status).filter((entry) => !id || entry.repo_id === id);
    return pageOf(entries, page);
  },
  toText: (page, { offset }) =>
    page.total === 0
      ? 'Nothing here.'
      : [...page.results.map(entryLine), ...moreLines(page, offset)].join('\n'),
});

const getInboxItem = defineOperation({
  name: 'get_inbox_item',
  description: 'Gives one item of the Inbox, with what it shows and the actions that settle it.',
  audience: 'window',
  effect: 'reads',
  input: { item_id },
  run: (input, { inbox }, caller) => inbox.read(input.item_id, caller),
  toText: (item) =>
    [
      entryLine(item),
      ...item.blocks.flatMap(blockLines),
      ...item.actions.map(
        ({ id, label, final }) => `Action ${id}: ${label}${final ? `. ${final}` : ''}`,
      ),
    ].join('\n'),
});

const settleInboxItem = defineOperation({
  name: 'settle_inbox_item',
  description: "Applies one of an Inbox item's actions.",
  audience: 'window',
  effect: 'writes',
  prose: ['text'],
  idempotent: false,
  input: {
    item_id,
    action: z.string().min(1).describe('The id of an action, as get_inbox_item gave it.'),
    text: z.string().default('').describe('For an action that asks for words.'),
    initial: z.string().optional().describe("The prompt's initial text, of which text is an edit."),
    version: z
      .string()
      .optional()
      .describe('As get_inbox_item gave it. By default, the last that it gave.'),
  },
  run({ item_id, action, text, initial, version, agent_id, session_id }, { inbox }, given) {
    const caller = { ...given, agentId: agent_id ?? given.agentId };
    const { transport, agentId } = caller;
    const isAgent = transport === 'mcp' || (transport !== 'window' && (agentId ?? session_id));
    const relayer = isAgent ? { agentId, sessionId: caller.sessionId ?? session_id } : undefined;
    return inbox.settle(item_id, { action, text, initial, version, relayer, caller });
  },
  toText: ({ message }) => message,
});

const undoInboxItem = defineOperation({
  name: 'undo_inbox_item',
  description: 'Takes back the action that settled an Inbox item, and opens the item again.',
  audience: 'window',
  effect: 'writes',
  idempotent: false,
  input: { item_id },
  run: (input, { inbox }) => inbox.undo(input.item_id),
  toText: entryLine,
});

export const inboxOperations = [listInbox, getInboxItem, settleInboxItem, undoInboxItem];

function entryLine({ item_id, label, title, outcome }: InboxEntry): string {
  return `${item_id}. ${label}: ${title}${outcome ? ` (${outcome})` : ''}`;
}

function blockLines(block: InboxBlock): string[] {
  if (block.type === 'diff') return [`${block.symbol_id} ${block.remark}:`, block.diff];
  if (block.type === 'sides') {
    return block.sides.flatMap(({ heading, blocks }) => [heading, ...blocks.flatMap(blockLines)]);
  }
  const heading = block.heading ? [`${block.heading}:`] : [];
  if (block.type === 'text') return [...heading, block.text];
  // Links with no heading only lead somewhere, and say nothing in a terminal.
  if (block.type === 'links')
    return block.heading ? [...heading, ...block.links.map(({ label }) => label)] : [];
  if (block.type === 'symbols') return [...heading, ...block.symbol_ids];
  const marker = (index: number) => (block.numbered ? `${index + 1}.` : '-');
  return [...heading, ...block.items.map((item, index) => `${marker(index)} ${item}`)];
}
