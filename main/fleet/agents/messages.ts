import { isoNow } from '../../platform/clock';
import type {
  InboxAction,
  InboxBlock,
  InboxDetail,
  InboxItem,
  Outcome,
} from '../../platform/inbox/items';
import { withCodeAsSpans } from '../../platform/markdown';
import type { Platform } from '../../platform/platform';
import type { Journal } from '../store/journal';
import { MAX_PROSE_LENGTH, messageRecord, type Agent, type Message } from '../store/records';
import type { Roster } from './roster';
import { Table } from '../store/table';
import { agentLine, plainLine } from '../wording';

type Item = InboxItem<{ repoId: string; message: Message }>;

interface Kind {
  label: string;
  blocking: boolean;
  actions: InboxAction[];
  /** What the agent is told when a person settles it without words. */
  unanswered: string;
}

const FINAL = 'The agent acts on it at once, so it cannot be undone.';

const prompt = (label: string) => ({ label, max_length: MAX_PROSE_LENGTH });

const KINDS: Record<Message['kind'], Kind> = {
  alert: {
    label: 'Alert',
    blocking: false,
    actions: [
      { id: 'dismiss', label: 'Acknowledge', key: 'a' },
      { id: 'answer', label: 'Reply', key: 'r', prompt: prompt('Your reply'), final: FINAL },
    ],
    unanswered: 'A person has seen it.',
  },
  decision: {
    label: 'Question',
    blocking: true,
    actions: [
      { id: 'answer', label: 'Answer', key: 'a', prompt: prompt('Your answer'), final: FINAL },
      { id: 'dismiss', label: 'Let the agent decide', key: 'd', final: FINAL },
    ],
    unanswered: 'A person left it to you to decide.',
  },
};

const ANSWERED_KEPT = 200;

/** Alerts and questions. Each goes to the Inbox, and its answer back to the agent. */
export class Messages {
  readonly table: Table<Message>;

  constructor(
    private readonly platform: Platform,
    private readonly roster: Roster,
    private readonly journal: Journal,
  ) {
    this.table = new Table(platform.userDb, 'fleet_messages');
    for (const [kind, { label, blocking }] of Object.entries(KINDS)) {
      platform.inbox.define<Item['data'], true>(`fleet_${kind}`, {
        label,
        blocking,
        describe: (item) => this.describe(item),
        settle: (item, { action, text }) => this.answer(item, action === 'answer' ? text : null),
        recap: (item) => this.recap(item),
        undo: ({ data }) => void this.table.put(data.repoId, data.message),
      });
    }
  }

  /** The same words, while they still wait, are not posted twice. */
  send(repoId: string, { agent_id, branch }: Agent, kind: Message['kind'], text: string): Message {
    const waiting = this.table.find(repoId, { kind, agent_id, text, answered_at: null });
    if (waiting) return waiting;
    const id = this.table.freeId(repoId, 'id', `${kind}-`);
    const created_at = isoNow(this.platform.clock);
    const message = { ...messageRecord.parse({ id, branch, agent_id, text, created_at }), kind };
    const verb = kind === 'alert' ? 'raised an alert' : 'asked';
    this.journal.note({ repoId, branch }, 'message', `${agent_id} ${verb}: ${gistOf(text, 100)}`);
    return this.add(repoId, message);
  }

  add(repoId: string, message: Message): Message {
    this.table.put(repoId, message);
    if (message.answered_at) return message;
    const title = `${message.agent_id}: ${gistOf(message.text, 160)}`;
    const data = { repoId, message };
    this.platform.inbox.post({ ...placeInInbox(repoId, message), repoId, title, data });
    return message;
  }

  clear(repoId: string): void {
    for (const message of this.table.all(repoId, { answered_at: null })) {
      const { kind, key } = placeInInbox(repoId, message);
      this.platform.inbox.withdraw(kind, key);
    }
    this.table.delete(repoId);
  }

  private describe({ data: { repoId, message } }: Item): InboxDetail {
    const agent = this.roster.find(repoId, message.agent_id);
    const label = agent ? agentLine(agent) : message.agent_id;
    const params = { repo: repoId, agent: message.agent_id };
    return {
      blocks: [
        blockOf(message),
        { type: 'links', heading: 'From', links: [{ label, view: 'fleet', params }] },
      ],
      actions: KINDS[message.kind].actions,
    };
  }

  private recap({ data: { repoId, message } }: Item): InboxBlock[] {
    const { id, created_at, kind } = message;
    const answer = this.table.find(repoId, { id, created_at })?.answer;
    const heading = kind === 'alert' ? 'Your reply' : 'Your answer';
    const asked = blockOf(message);
    return answer ? [asked, { type: 'text', heading, text: answer, markdown: true }] : [asked];
  }

  private answer({ data: { repoId, message } }: Item, words: string | null): Outcome<true> {
    const { userDb, clock, notices } = this.platform;
    const { agent_id, branch } = message;
    const answer = words && words.trim();
    userDb.transaction(() => {
      const answered = this.table.put(repoId, { ...message, answer, answered_at: isoNow(clock) });
      const text = `Answer to ${answerLine(answered)}`;
      notices.post({ agentId: agent_id, repoId, kind: 'answer', text });
      const question = gistOf(message.text, 60);
      this.journal.note(
        { repoId, branch },
        'message',
        `A person answered ${agent_id} on: ${question}`,
      );
      const settled = this.table.all(repoId).filter(({ answered_at }) => answered_at);
      for (const old of settled.slice(0, -ANSWERED_KEPT)) this.table.delete(repoId, { id: old.id });
    })();
    const undo = (message.kind === 'alert' && !answer) || undefined;
    const done = answer ? 'Answered' : undo ? 'Acknowledged' : 'Left to the agent';
    return { message: `${done}. ${agent_id} is told on its next call.`, undo };
  }
}

export function answerLine({ id, kind, text, answer }: Message, questionLength = 80): string {
  return `${id} (${plainLine(text, questionLength)}): ${answer ?? KINDS[kind].unanswered}`;
}

function gistOf(text: string, length: number): string {
  return plainLine(withCodeAsSpans(text).trim(), length);
}

function blockOf({ agent_id, kind, text }: Message): InboxBlock {
  const title = `${agent_id} ${kind === 'alert' ? 'warns' : 'asks'}`;
  return { type: 'text', text, markdown: true, title };
}

function placeInInbox(repoId: string, { kind, id }: Message): { kind: string; key: string } {
  return { kind: `fleet_${kind}`, key: `${repoId}/${id}` };
}
