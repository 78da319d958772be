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
    `- \`${command} index\`: run it first in a repository that is not indexed yet`,
    `- \`${command} find WORDS\`: find code by its name or by what it does`,
    `- \`${command} callers SYMBOL\`: who calls it`,
    `- \`${command} impact [SYMBOL]\`: what a change could break, and which tests to run`,
    `- \`${command} replay SYMBOL\`: why it is so, and what was tried and backed out`,
    `- \`${command} recall WORDS\`: earlier decisions and gotchas`,
    `- \`${command} remember "TEXT"\`: keep a decision or gotcha for the next agent`,
    BLOCK_END,
  ].join('\n');
}
