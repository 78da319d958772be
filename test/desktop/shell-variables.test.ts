import { expect, test } from 'vitest';
import { shellVariables } from '../../main/desktop/shell-variables';
import { scratchProject } from '../support/scratch';

test("a profile's variables are read, whatever else it prints", async () => {
  const profile = 'echo Hello\nexport PATH=/tools CODEX_HOME="/my codex"\ntrap "echo Bye" EXIT\n';
  const HOME = scratchProject({ '.bash_profile': profile });
  expect(await shellVariables({ HOME, SHELL: '/bin/bash' })).toEqual({
    PATH: '/tools',
    CODEX_HOME: '/my codex',
  });
  expect(await shellVariables({ HOME, SHELL: '/no/such/shell' })).toEqual({});
});
