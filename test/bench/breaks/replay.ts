import { withClone } from '../history/clone';
import { announce, median, milliseconds, timeOf } from '../report';

/** Checks each of the latest commits against its parent. Where they built, every alarm is false. */
export function replayedCommits(repository: string | undefined, count: number) {
  return withClone(repository, async ({ engine, root, git }) => {
    const commits = (
      await git('rev-list', '--first-parent', '--reverse', `--max-count=${count}`, 'HEAD')
    ).split('\n');
    await git('checkout', '--quiet', commits[0]);
    const alarms = [];
    const times = [];
    for (const commit of commits) {
      await git('checkout', '--quiet', commit);
      await engine.invoke('index_directory', { path: root, wait: true, history: false });
      let broken;
      times.push(
        await timeOf(
          async () => ({ broken } = await engine.invoke('check_changes', { base: 'HEAD~1' })),
        ),
      );
      for (const use of broken) announce(`${commit.slice(0, 7)} ${JSON.stringify(use)}`);
      alarms.push(broken.map(({ certainty }) => certainty));
    }
    const having = (certainty) => `${alarms.filter((each) => each.includes(certainty)).length}`;
    const rows = [
      ['Commits', 'With a confirmed break', 'With a possible one', 'Median time'],
      [`${commits.length}`, having('confirmed'), having('possible'), milliseconds(median(times))],
    ];
    return [{ title: 'Real commits, each checked against its parent', rows }];
  });
}
