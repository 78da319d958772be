import { fairCounts } from '../../platform/budget';
import { jsonBytes } from '../../platform/text';
import type { EscalationReport } from '../escalations/reports';
import { escalationLine } from '../escalations/text';
import type { WorkReport } from '../claims/overlaps';
import { workLine } from '../claims/text';
import { answerLine } from '../agents/messages';
import type { Agent, Lock, Message, Task } from '../store/records';
import { agentLine, lockLine, messageLine, plainLine, taskLine } from '../wording';

/** What one agent needs to know. Each list has what matters most first. */
export interface Situation {
  agent: Agent;
  /** What it has claimed, then what waits for it. */
  queue: Task[];
  /** What it can claim from the shared list. */
  open_tasks: Task[];
  agents: Agent[];
  intents: WorkReport[];
  /** Those that it is a party to. */
  escalations: EscalationReport[];
  locks: Lock[];
  alerts: Message[];
  answers: Message[];
  /** Its own, still unanswered. */
  questions: Message[];
  read_once: string[];
}

interface Section {
  heading: string;
  lines: string[];
}

/** `bytes` leaves room for the JSON around the text. The others are in characters. */
const SIZES = {
  brief: { bytes: 1400, line: 100, answer: 200, question: 30 },
  full: { bytes: 10_000, line: 300, answer: 2000, question: 120 },
};

/** Each section gets a line in turn until the room is used, so that none crowds out another. */
export function briefingOf(situation: Situation, size: keyof typeof SIZES, spare = 0): string {
  const { bytes, line } = SIZES[size];
  const opening = `You are ${plainLine(agentLine(situation.agent), line)}`;
  const sections = sectionsOf(situation, size).filter(({ lines }) => lines.length > 0);
  if (sections.length === 0) return `${opening}\nNo tasks, locks, alerts or other agents.`;

  // Headings are counted at their longest, as "(n of total)". A line's quotes stand for its end.
  const headings = sections.map(({ heading, lines }) => headingOf(heading, lines.length, 1e6));
  const room = bytes - spare - jsonBytes([opening, ...headings].join('\n'));
  const sizes = sections.map(({ lines }) => lines.map(jsonBytes));
  const body = fairCounts(sizes, room).flatMap((shown, index) => {
    const { heading, lines } = sections[index]!;
    return [headingOf(heading, shown, lines.length), ...lines.slice(0, shown)];
  });
  return [opening, ...body].join('\n');
}

function sectionsOf(situation: Situation, size: keyof typeof SIZES): Section[] {
  const { line, answer, question } = SIZES[size];
  const section = (heading: string, lines: string[], length = line): Section => ({
    heading,
    lines: lines.map((text) => `- ${plainLine(text, length)}`),
  });
  const answers = situation.answers.map((message) => answerLine(message, question));
  return [
    section('Answers', answers, answer),
    section('Wait for a decision on', situation.escalations.map(escalationLine)),
    section('Your queue', situation.queue.map(taskLine)),
    section('Alerts', situation.alerts.map(messageLine)),
    section('Other agents', situation.agents.map(agentLine)),
    section('Their intents', situation.intents.map(workLine)),
    section('Locks', situation.locks.map(lockLine)),
    section('Open to all', situation.open_tasks.map(taskLine)),
    section('Not answered yet', situation.questions.map(messageLine)),
    section('Read once', size === 'full' ? situation.read_once : []),
  ];
}

function headingOf(heading: string, shown: number, total: number): string {
  return shown < total ? `${heading} (${shown} of ${total}):` : `${heading}:`;
}
