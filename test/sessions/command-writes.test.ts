import { expect, test } from 'vitest';
import { writesOf } from '../../main/sessions';

test.each([
  ['cd api && rg -n "a|b" . 2>/dev/null | head -5', []],
  ["sed -n '1,20p' a.py; git diff 2>&1", []],
  ['CI=1 uv run pytest -x', ['a.snap']],
  ['npx jest -u', ['a.py', 'a.snap']],
  ['make fmt test', ['a.py', 'a.snap']],
  ['cat b.py >> a.py', ['a.py', 'a.snap']],
  ['find . -name "*.py" | xargs sed -i s/a/b/', ['a.py', 'a.snap']],
  ['', ['a.py', 'a.snap']],
])('%j can have written %j', (command, paths) => {
  expect(['a.py', 'a.snap'].filter(writesOf(command))).toEqual(paths);
});
