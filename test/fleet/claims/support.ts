import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { testEngine } from '../../support/engine';
import { fakeClock } from '../../support/fake-clock';
import { commitAll, git, scratchProject } from '../../support/scratch';

export const MINUTE = 60_000;

export const FIX = { bug_fix: { defect: 'logic_error' } };
export const ADD = { feature_add: {} };
export const SIGNATURE = { refactor: { pattern: 'change_signature' } };
export const REMOVE = { cleanup: { kind: 'dead_code' } };

export const SHOP = `
  //- auth.py
  def verify_token(token):
      return token == "secret"

  def expiry(days):
      seconds = days * 86400
      return max(seconds + 1, days, 60, 0)

  class Session:
      def save(self):
          return 1

      def close(self):
          return 2
  //- api/views.py
  from auth import verify_token

  def login(request):
      return verify_token(request.token)

  def home(request):
      return "home"
  //- api/models.py
  class User:
      def save(self):
          return 3
  //- README.md
  A shop.
`;

export function replaceIn(root: string, path: string, from: string, to: string) {
  const text = readFileSync(join(root, path), 'utf8');
  expect(text).toContain(from);
  writeFileSync(join(root, path), text.replace(from, to));
}

export function addWorktree(root: string, branch: string) {
  const folder = join(dirname(root), branch);
  git(root, 'worktree', 'add', '--quiet', '-b', branch, folder);
  return folder;
}

/** An indexed repository, with a clock that stands still and shorthands for the fleet's calls. */
export async function shopFleet({ history = false } = {}) {
  const root = scratchProject(SHOP, 'shop');
  if (history) commitAll(root);
  const clock = fakeClock(Date.now());
  const engine = await testEngine({ clock });
  await engine.call('index_directory', { path: root, wait: true, embed: false, history });

  const declaring =
    (name: string) =>
    (agent_id: string, touched: string | string[], intent: unknown, more = {}) =>
      engine.call(name, { agent_id, touched: [touched].flat(), intent, ...more });
  return {
    ...engine,
    root,
    clock,
    preflight: declaring('fleet_preflight'),
    publish: declaring('fleet_publish_intent'),
    record: declaring('fleet_record_episode'),
    withdraw: (agent_id: string, more = {}) =>
      engine.call('fleet_withdraw_intent', { agent_id, ...more }),
    set: (settings: object) => engine.call('update_settings', { settings }),
    /** The notices on an agent's next answer from a tool that has nothing to do with the fleet. */
    async notices(agent_id: string) {
      const { notices = [] } = await engine.call('find_symbol', { name: 'home', agent_id });
      return notices;
    },
  };
}
