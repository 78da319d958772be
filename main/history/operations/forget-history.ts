import { nameInput, pathInput, repositoryPath, runQuery, symbolInput } from '../../code';
import { CairnError } from '../../platform/errors';
import { clipped, counted } from '../../platform/wording';
import { pathsIn, type Erasure } from '../store/erasing';
import { idsIn } from '../replay/timeline';
import { timeInput } from '../../platform/times';
import { readSpan } from './span';
import { defineHistoryQuery, requireSubject } from './subject';

export const forgetHistory = defineHistoryQuery({
  name: 'forget_history',
  description:
    'Use when private text was saved by mistake, once it is out of the file: erases the saved ' +
    'versions of a file, a symbol or a span of time for good. Git is not touched.',
  effect: 'destroys',
  input: {
    ...symbolInput,
    symbol: nameInput.optional(),
    file_path: pathInput.optional().describe('A file or a folder. With symbol, it narrows that.'),
    from: timeInput.optional(),
    to: timeInput.optional(),
  },
  run: (input, services, caller) =>
    runQuery(input, services, caller, async (query) => {
      const { symbol, file_path, from, to } = input;
      const { history } = services;
      const { repoId, root } = query.checkout;
      if ((symbol ?? file_path ?? from ?? to) === undefined) {
        const fix = 'Give "file_path", "symbol", or "from" and "to".';
        throw new CairnError('invalid_params', 'Nothing is named to forget.', fix);
      }
      await history.caughtUpWithPast(query.checkout);
      const erasure: Erasure = { repoId, ...(await readSpan(query, history, input)) };
      if (symbol !== undefined) {
        const subject = requireSubject(query, history, symbol, file_path);
        erasure.symbolIds = [subject.symbol.id, ...idsIn(subject.story)];
        erasure.paths = [
          subject.symbol.file_path,
          ...subject.story.map(({ change }) => change.path),
        ];
      } else if (file_path !== undefined) {
        erasure.paths = pathsIn(history.records.database, repoId, repositoryPath(root, file_path));
        if (erasure.paths.length === 0) {
          const message = `History holds nothing of ${clipped(file_path, 200)}.`;
          throw new CairnError(
            'not_found',
            message,
            'Paths are relative to the root of the repository.',
          );
        }
      }
      return history.forget(erasure);
    }),
  toText: ({ versions_erased, episodes_erased, not_erased_in }) =>
    [
      `Erased ${counted(versions_erased, 'version')} and ${counted(episodes_erased, 'episode')}.`,
      'What git has committed is still in git.',
      ...not_erased_in.map((path) => `The backup ${path} may still hold it: delete that file.`),
    ].join(' '),
});
