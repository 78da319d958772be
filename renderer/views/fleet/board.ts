import type { Invoke, ResultOf } from '../../../main/engine/operations';

type Status = ResultOf<'fleet_status'>;
type Activity = ResultOf<'get_fleet_activity'>;

export type Agent = Status['agents'][number];
export type Task = Status['tasks'][number];
export type Lock = Status['locks'][number];
export type Intent = Status['intents'][number];

/** One branch's fleet. */
export interface Lane {
  branch: string;
  agents: Agent[];
  tasks: Task[];
  locks: Lock[];
  contested: Activity['contested'];
}

export interface Board {
  repo: string;
  status: Status;
  lanes: Lane[];
  /** The escalations, questions, alerts and stalls that are in the Inbox. */
  matters: ResultOf<'list_inbox'>['results'];
  decided: Activity['decided'];
  journal: Activity['journal'];
  /** Every agent that has joined, listed or not. */
  joined: string[];
}

const MOST_OF_EACH = 1000;
const INBOX_KINDS = ['escalation', 'fleet_decision', 'fleet_alert', 'fleet_stall'];

export async function loadBoard(invoke: Invoke, repo: string): Promise<Board> {
  const [status, { contested, ...activity }, inbox] = await Promise.all([
    invoke('fleet_status', { repo_id: repo, limit: MOST_OF_EACH }),
    invoke('get_fleet_activity', { repo_id: repo }),
    invoke('list_inbox', { repo_id: repo, limit: MOST_OF_EACH }),
  ]);
  const { agents, tasks, locks } = status;
  const branches = new Set(
    [...agents, ...tasks, ...locks, ...contested].map(({ branch }) => branch),
  );
  const lanes = [...branches].sort().map((branch) => {
    const isHere = (each: { branch: string }): boolean => each.branch === branch;
    return {
      branch,
      agents: agents.filter(isHere),
      tasks: tasks.filter(isHere),
      locks: locks.filter((lock) => isHere(lock) && !isClaim(lock, tasks)),
      contested: contested.filter(isHere),
    };
  });
  const matters = inbox.results.filter(({ kind }) => INBOX_KINDS.includes(kind));
  return { repo, status, lanes, matters, ...activity };
}

/** The task's own row shows such a lock. */
function isClaim({ kind, resource }: Lock, tasks: Task[]): boolean {
  return kind === 'task' && tasks.some((task) => task.task_id === resource && task.agent_id);
}

/** A symbol's id without its file. A path stays whole. */
export function shortName(touched: string): string {
  return /^[^:]*\.\w+:(?!:)(.+)$/.exec(touched)?.[1] ?? touched;
}
