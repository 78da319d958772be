import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, disconnect } from '../../main/agents/connect';
import { registrations } from '../../main/agents/registered';
import { agentNamed } from '../../main/agents/supported';
import { wantedEdits } from '../../main/agents/wanted-edits';
import { scratchFolder, scratchHome } from '../support/scratch';

/** A user's home of its own, and with `inProject`, a project in it that is connected instead. */
export function scratchMachine(inProject = false) {
  const machine = { home: scratchFolder(), env: {} };
  const cairnHome = scratchHome();
  const project = inProject ? scratchFolder() : undefined;
  const run =
    (action) =>
    (agents: string[], options = {}) =>
      action(options.home ?? cairnHome, { agents, project, dry_run: false, ...options }, machine)
        .results;
  return {
    home: machine.home,
    cairnHome,
    connect: run(connect),
    disconnect: run(disconnect),
    editsOf: (agent: string) => wantedEdits(agentNamed(agent), { ...machine, cairnHome, project }),
    registered: (agent: string) =>
      registrations(cairnHome, machine).find(
        (each) => each.agent === agent && each.project === project,
      ),
    /** Each file and folder, with its mode and its bytes. */
    snapshot: () => snapshotOf(project ?? machine.home),
  };
}

function snapshotOf(root: string) {
  return readdirSync(root, { recursive: true })
    .sort()
    .map((name) => {
      const stats = lstatSync(join(root, name));
      return [name, stats.mode, stats.isFile() && readFileSync(join(root, name), 'latin1')];
    });
}
