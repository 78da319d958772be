import type { Desk } from './desk';

type Sequences = Record<string, (desk: Desk) => Promise<unknown>>;

const FIX = { rate: 2 };
const BOTH = { rate: 2, size: 2 };

const after =
  (version, ...commands: string[]) =>
  async (desk: Desk) => {
    await desk.save(version);
    await desk.run(...commands);
  };

const saves =
  (...versions) =>
  async (desk: Desk) => {
    for (const version of versions) await desk.save(version).then(desk.recorded);
  };

/** A branch `topic` has the fix, and the desk is on it. */
const onTopic =
  (...commands: string[]) =>
  async (desk: Desk) => {
    await desk.run('git switch -qc topic');
    await desk.commit(FIX);
    await desk.run(...commands);
  };

const behind = (upstream, work: (desk: Desk) => Promise<unknown>) => async (desk: Desk) => {
  await desk.upstream(upstream);
  await work(desk);
};

/** The fix is staged, and more work is not. */
async function partlyStaged(desk: Desk, unstaged: object = BOTH) {
  await desk.save(FIX);
  await desk.run('git add $F');
  await desk.save(unstaged);
}

/** Nothing in these is backed out for good. */
export const GIT: Sequences = {
  'a commit of a save': after(FIX, 'git add $F', 'git commit -qm Fix'),
  'stash and pop': after(FIX, 'git stash -q', 'git stash pop -q'),
  'a stash that stays': after(FIX, 'git stash -q'),
  'a stash of one path': after(FIX, 'git stash push -q -- $F'),
  'a stash of a picked hunk': after(FIX, 'yes | git stash -q --patch'),
  'a stash that is applied and put aside again': after(
    FIX,
    'git stash -q',
    'git stash apply -q',
    'git restore $F',
  ),
  'a stash with a new file': after(FIX, 'cp $F new-$F', 'git stash -qu', 'git stash pop -q'),
  'stash --keep-index': async (desk) => {
    await partlyStaged(desk);
    await desk.run('git stash -q --keep-index');
  },
  'stash --keep-index, commit and pop': async (desk) => {
    await partlyStaged(desk);
    await desk.run('git stash -q --keep-index', 'git commit -qm Fix', 'git stash pop -q');
  },
  'a fast-forward': behind(FIX, (desk) => desk.run('git pull -q --ff-only')),
  'pull --rebase --autostash': behind({ size: 3 }, after(FIX, 'git pull -q --rebase --autostash')),
  'an autostash in the function that is pulled': behind(
    { fee: 3 },
    after(FIX, 'git pull -q --rebase --autostash'),
  ),
  'an autostash that conflicts': behind(
    { rate: 3 },
    after(FIX, 'git pull -q --rebase --autostash || true'),
  ),
  'an autostash around a real rebase': behind({ fee: 3 }, async (desk) => {
    await desk.commit({ size: 2 });
    await after(BOTH, 'git pull -q --rebase --autostash')(desk);
  }),
  'an autostash around a merge': behind(
    { fee: 3 },
    after(FIX, 'git pull -q --no-rebase --autostash'),
  ),
  'a merge that is aborted': behind({ rate: 3, size: 3 }, async (desk) => {
    await desk.commit(FIX);
    await desk.run('! git pull -q --no-rebase', 'git merge --abort');
  }),
  'a rebase that is aborted': behind({ rate: 3 }, async (desk) => {
    await desk.commit(FIX);
    await desk.run('! git pull -q --rebase', 'git rebase --abort');
  }),
  'a conflict that is settled': behind({ rate: 3 }, async (desk) => {
    await desk.commit(FIX);
    await desk.run('! git pull -q --rebase');
    await after({ rate: 4 }, 'git add $F', 'git rebase --continue')(desk);
  }),
  'switching there and back': onTopic(
    'git switch -q main',
    'git switch -q topic',
    'git switch -q main',
  ),
  "another branch's file": onTopic('git checkout main -- $F'),
  "another branch's file, and back": onTopic('git checkout main -- $F', 'git checkout HEAD -- $F'),
  "a later branch's file, and back": onTopic(
    'git switch -q main',
    'git restore -s topic $F',
    'git restore $F',
  ),
  'a file from git show, and back': onTopic(
    'git switch -q main',
    'git show topic:$F > $F',
    'git restore $F',
  ),
  'a cherry-pick': onTopic('git switch -q main', 'git cherry-pick topic'),
  'a squashed merge': onTopic(
    'git switch -q main',
    'git merge -q --squash topic',
    'git commit -qm Squash',
  ),
  'a soft reset and a new commit': onTopic('git reset -q --soft HEAD~', 'git commit -qm Again'),
  'a hard reset, and back': onTopic('git reset -q --hard HEAD~', 'git reset -q --hard ORIG_HEAD'),
  'a revert that is dropped': onTopic('git revert --no-edit HEAD', 'git reset -q --hard HEAD~'),
  'a revert of a revert': onTopic('git revert --no-edit HEAD', 'git revert --no-edit HEAD'),
  'an amend': async (desk) => {
    await desk.commit(FIX);
    await after({ rate: 3 }, 'git commit -qa --amend --no-edit')(desk);
  },
  'a rebase that runs a command at each commit': async (desk) => {
    for (const version of [FIX, BOTH]) await desk.commit(version);
    await desk.run('git rebase -qf --exec "sleep 0.2" HEAD~2');
  },
  'a bisect': async (desk) => {
    for (const rate of [2, 3, 4]) await desk.commit({ rate });
    await desk.run('git bisect start HEAD HEAD~3', 'git bisect bad', 'git bisect reset');
  },
  'a hook that stashes what is not staged': async (desk) => {
    desk.hook(
      'pre-commit',
      'git stash -q --keep-index; sleep 0.3; git reset -q --hard; git stash pop -q --index',
    );
    await partlyStaged(desk);
    await desk.run('git commit -qm Fix');
  },
};

export const EDITOR: Sequences = {
  'a fix taken out and put back': saves(FIX, {}, FIX),
  'a fix taken out, put back and built on': saves(FIX, {}, FIX, { rate: 3 }),
  'a fix put back with another change': saves(FIX, {}, { rate: 2, fee: 2 }, { rate: 3, fee: 2 }),
  'half of a fix taken out and put back': saves(
    { rate: 2, fee: 2 },
    { fee: 2 },
    { rate: 2, fee: 2 },
  ),
  'a committed fix taken out and put back': onTopic('git show HEAD~:$F > $F', 'git restore $F'),
  'a fix reversed with git apply': after(
    FIX,
    'git diff > ../fix; git apply -R ../fix',
    'git apply ../fix',
  ),
  'undo and redo': saves(FIX, { rate: 3 }, FIX, {}, FIX, { rate: 3 }, { rate: 4 }),
  'a debug print': saves({ prints: true }, {}),
  'a debug print that git throws away': after({ prints: true }, 'git restore $F'),
  'a debug print beside a fix': saves(FIX, { ...FIX, prints: true }, FIX),
  'a line commented out': saves({ checks: false }, {}),
  'a file cut and pasted back': after(FIX, 'cp $F ../kept; : > $F', 'cat ../kept > $F'),
};

/** Only on Linux can Cairn see that a hook is running. */
export const RUNNING_HOOKS: Sequences = {
  'a hook that changes the file, puts it back and refuses': async (desk) => {
    desk.hook(
      'pre-commit',
      `cp $F ../kept; cp ${desk.copyOf({ rate: 9 })} $F; sleep 1; cp ../kept $F; exit 1`,
    );
    await after(FIX, '! git commit -qam Fix')(desk);
  },
  "a hook's rewrite that is thrown away": async (desk) => {
    desk.hook('pre-commit', `cp ${desk.copyOf({ rate: 9 })} $F; sleep 1; exit 1`);
    await after(FIX, 'git add $F', '! git commit -qm Fix', 'git restore $F')(desk);
  },
};

/** The hook rewrites a line that has unstaged work, so the tool throws its changes away. */
const conflicting = (command: string) => async (desk: Desk) => {
  await desk.installPreCommit(`sleep 0.6; cp ${desk.copyOf({ rate: 9, size: 9 })} $F; sleep 0.6`);
  await partlyStaged(desk, { rate: 3 });
  await desk.run(`! ${command}`);
  if (!desk.holds({ rate: 3 })) throw new Error('The tool did not roll its hook back.');
};

export const PRE_COMMIT: Sequences = {
  'pre-commit with unstaged work': async (desk) => {
    await desk.installPreCommit('sleep 0.6');
    await partlyStaged(desk);
    await desk.run('git commit -qm Fix');
    await desk.save({ rate: 2, size: 3 });
  },
  'pre-commit that fails': async (desk) => {
    await desk.installPreCommit('sleep 0.1; exit 1');
    await partlyStaged(desk, { rate: 3 });
    await desk.run('! git commit -qm Fix');
  },
  'pre-commit with a fixer': async (desk) => {
    await desk.installPreCommit(`cp ${desk.copyOf({ rate: 9 })} $F; sleep 0.6`);
    await partlyStaged(desk);
    await desk.run('! git commit -qm Fix', 'git commit -qam Fix --no-verify');
  },
  'pre-commit with a fixer that conflicts': conflicting('git commit -qm Fix'),
  // Under another name its process is not recognised, as on macOS and Windows.
  'pre-commit whose process is not seen': conflicting(
    '{ ln -s "$(command -v pre-commit)" ../lint; ../lint run --config ../pre-commit.yaml; }',
  ),
};
