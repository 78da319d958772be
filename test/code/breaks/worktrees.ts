import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { commitAll, git, scratchFolder, writeFiles } from '../../support/scratch';
import { briefly, committed } from './support';

/** A committed project, in which `worktree` starts a branch with a session of that name. */
export async function withWorktrees(files: Parameters<typeof committed>[0]) {
  const project = await committed(files);
  const sessionAt = (root: string, session_id: string) => {
    const hook = async (event: string, input = {}) => {
      const all = { event, agent: 'claude', session_id, ...input };
      return (await project.registry.call('run_hook', all, { transport: 'http', cwd: root })).result
        .text;
    };
    const edit = (path: string, from: string | RegExp, to: string) => {
      const text = readFileSync(join(root, path), 'utf8');
      if (text.replace(from, to) === text) throw new Error(`${path} does not hold ${from}`);
      writeFiles(root, { [path]: text.replace(from, to) });
    };
    const saved = (path: string) => hook('after-edit', { edits: [{ path, passages: [] }] });
    const forecast = async (name: string, input = {}) => {
      const { on_merge } = await project.call('get_diff_impact', { repo_id: root, ...input });
      return on_merge.find(({ branch }) => branch === name);
    };
    return {
      root,
      hook,
      edit,
      forecast,
      save: (...args: Parameters<typeof edit>) => (edit(...args), saved(args[0])),
      write: (path: string, text: string) => (writeFiles(root, { [path]: text }), saved(path)),
      commit: () => commitAll(root),
      broken: async (name: string, input = {}) => (await forecast(name, input)).broken.map(briefly),
    };
  };
  async function worktree(branch: string) {
    const root = join(scratchFolder(), branch);
    git(project.root, 'worktree', 'add', '--quiet', '-b', branch, root);
    const session = sessionAt(root, branch);
    await session.hook('start');
    return session;
  }
  return { ...project, worktree, sessionAt };
}
