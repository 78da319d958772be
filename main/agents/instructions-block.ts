export const BLOCK_START = '<!-- cairn:start -->';
export const BLOCK_END = '<!-- cairn:end -->';

/**
 * A few lines for an agent's instructions file, between marks by which they can be replaced. They
 * name commands, because a subagent often has a shell and no MCP tools.
 */
export function instructionsBlock(command = 'cairn'): string {
  return [
    BLOCK_START,
    '## Cairn',
    '',
    'Cairn keeps a live code graph and a shared memory of this repository. Use its MCP tools if you',
    'have them, and otherwise these commands, before you grep or read many files:',
    '',
    '- `cairn index`: run it first in a repository that is not indexed yet',
    '- `cairn find WORDS`: find code by its name or by what it does',
    '- `cairn callers SYMBOL`: who calls it',
    '- `cairn impact [SYMBOL]`: what a change could break, and which tests to run',
    '- `cairn replay SYMBOL`: why it is so, and what was tried and backed out',
    '- `cairn recall WORDS`: earlier decisions and gotchas',
    '- `cairn remember "TEXT"`: keep a decision or gotcha for the next agent',
    // A command with its paths is long, and this rides on every request to a model.
    ...(command === 'cairn' ? [] : ['', `In place of \`cairn\`, type \`${command}\`.`]),
    BLOCK_END,
  ].join('\n');
}
