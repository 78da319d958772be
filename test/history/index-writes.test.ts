import { statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { IndexWrites } from '../../main/history/recording/index-writes';
import { gitLocationAt } from '../../main/platform/git/location';
import { commitAll, scratchProject } from '../support/scratch';

test('where a replaced file keeps its age, a restore is known by its time alone', async () => {
  const root = scratchProject({ 'a.py': 'x = 1\n' });
  commitAll(root);
  // As on NTFS, the file and the index are a minute older than their last write.
  const ended = Math.ceil(statSync(join(root, '.git/index')).mtimeMs / 1000) + 60;
  utimesSync(join(root, '.git/index'), ended, ended);
  const writes = new IndexWrites(root, gitLocationAt(root), false);
  writes.look();
  const wasRestored = (msBefore: number) => {
    const file = {
      path: 'a.py',
      content: { hash: '', text: 'x = 1\n' },
      writtenAt: ended * 1000 - msBefore,
    };
    return writes.haveRestored(file, async () => true);
  };
  expect([await wasRestored(20), await wasRestored(5000)]).toEqual([true, false]);
});
