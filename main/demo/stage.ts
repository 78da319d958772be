import { join } from 'node:path';
import type { InputOf, Invoke, OperationName, ResultOf } from '../engine/operations';
import { applyEdit, type Edit, type Shop } from './repository';

/** One thing that happens in the demo. */
export interface Scene {
  /** The view in which it shows. */
  view: string;
  says: string;
  /** May give what Cairn said, for the terminal. */
  play(stage: Stage): Promise<string | void>;
}

/** A scripted agent. It has what a real one has: the files, and the public operations. */
export interface Actor {
  call<Name extends OperationName>(
    name: Name,
    input: Omit<InputOf<Name>, 'agent_id'>,
  ): Promise<ResultOf<Name>>;
  /** Resolves once Cairn has recorded the save, so that the next one is an episode of its own. */
  save(edit: Edit): Promise<void>;
}

/** A scripted session that calls no tool. Each step gives what its hook told the agent. */
export interface HookedSession {
  hook(heard: Omit<InputOf<'run_hook'>, 'agent'>): Promise<string>;
  prompt(prompt: string): Promise<string>;
  edit(edit: Edit): Promise<string>;
  answer(answer: string): Promise<string>;
}

export interface Stage {
  shop: Shop;
  /** Calls that no agent makes. */
  invoke: Invoke;
  a: Actor;
  /** Works in the worktree. */
  b: Actor;
  c: Actor;
  session: (id: string, root?: string) => HookedSession;
}

export function stageFor(invoke: Invoke, shop: Shop): Stage {
  function actor(agent_id: string, root: string): Actor {
    const call: Actor['call'] = (name, input) =>
      invoke(name, { agent_id, repo_id: root, ...input } as InputOf<typeof name>);
    return {
      call,
      async save(edit) {
        applyEdit(root, edit);
        await call('get_changes_since', { since: '1d ago', file_path: edit.path });
      },
    };
  }
  function session(session_id: string, root = shop.root): HookedSession {
    const hook: HookedSession['hook'] = async (heard) =>
      (await invoke('run_hook', { ...heard, agent: 'scripted', session_id, repo_id: root })).text;
    return {
      hook,
      prompt: (prompt) => hook({ event: 'prompt', prompt }),
      async edit(edit) {
        const edits = [{ path: join(root, edit.path), passages: [edit.from] }];
        await hook({ event: 'before-edit', edits });
        applyEdit(root, edit);
        return hook({ event: 'after-edit', edits });
      },
      answer: (answer) => hook({ event: 'turn-end', answer }),
    };
  }
  return {
    shop,
    invoke,
    session,
    a: actor('agent-a', shop.root),
    b: actor('agent-b', shop.worktree),
    c: actor('agent-c', shop.root),
  };
}

export function undone({ path, from, to }: Edit): Edit {
  return { path, from: to, to: from };
}
