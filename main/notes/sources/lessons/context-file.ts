import { join } from 'node:path';
import { isoNow } from '../../../platform/clock';
import { isObject, type JsonObject } from '../../../platform/json';
import type { Platform } from '../../../platform/platform';
import type { Problem } from '../../note';
import { JsonFile } from './json-file';
import type { Experience } from './records/experience';

interface DecidedPlan {
  plan_id: string;
  decisions: string[];
  repo_id?: string;
  updated_at: string;
}

const MAX_DECISIONS = 10;

/** `context.json`: the latest task and decisions, for other programs that read a blackboard. */
export class ContextFile {
  private readonly file: JsonFile<JsonObject>;

  constructor(private readonly host: Pick<Platform, 'home' | 'clock' | 'log'>) {
    this.file = new JsonFile(join(host.home.experience, 'context.json'), (json) => json);
  }

  get problem(): Problem | undefined {
    return this.file.read().problem;
  }

  noteTask({ id, description, task_type, repo_id }: Experience): void {
    this.change(() => ({
      current_task: { id, description, type: task_type, status: 'complete', repo_id },
    }));
  }

  noteDecisions({ plan_id, decisions, repo_id, updated_at }: DecidedPlan): void {
    const made = decisions.map((decision) => ({
      decision,
      timestamp: updated_at,
      task_id: plan_id,
      repo_id,
    }));
    this.change((json) => {
      const others = decisionsIn(json).filter(({ task_id }) => task_id !== plan_id);
      return { recent_decisions: [...others, ...made].slice(-MAX_DECISIONS) };
    });
  }

  /** Takes another blackboard's, unless there is one already. */
  adopt(json: JsonObject): void {
    if (!this.file.read().content) this.change(() => json);
  }

  /** Takes out the task and the decisions that `isGone` picks. */
  forget(isGone: (entry: JsonObject) => boolean): void {
    if (!this.file.read().content) return;
    this.change((json) => ({
      current_task:
        isObject(json.current_task) && isGone(json.current_task) ? {} : json.current_task,
      recent_decisions: decisionsIn(json).filter((decision) => !isGone(decision)),
    }));
  }

  /** What it notes is kept elsewhere too, so a damaged file or a failed write loses nothing. */
  private change(changesTo: (json: JsonObject) => JsonObject): void {
    const { content = { current_task: {}, recent_decisions: [] }, problem } = this.file.read();
    if (problem) return;
    const { session_metadata: before } = content;
    const session_metadata = {
      ...(isObject(before) && before),
      last_updated: isoNow(this.host.clock),
    };
    try {
      this.file.write({ ...content, ...changesTo(content), session_metadata });
    } catch (error) {
      this.host.log.error('context.json was not written', error);
    }
  }
}

function decisionsIn({ recent_decisions: decisions }: JsonObject): JsonObject[] {
  const all: unknown[] = Array.isArray(decisions) ? decisions : [];
  return all.map((decision) => (isObject(decision) ? decision : { decision }));
}
