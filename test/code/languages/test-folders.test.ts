import { expect, test } from 'vitest';
import { isTestPath } from '../../../main/code/languages';

test('a folder holds tests when it is named for a level of testing', () => {
  const tests = ['tests_e2e', 'integration-tests', 'unittests', 'test_functional', 'UITests'];
  const code = ['ab_tests', 'lab-tests', 'contests', 'test_runner'];
  const found = [...tests, ...code].filter((folder) => isTestPath(`shop/${folder}/cart.py`));
  expect(found).toEqual(tests);
});
