import { findSecrets } from '../../../platform/secrets';

const LEFT_OUT = '[credential left out]';
/** A key's later lines look like nothing by themselves. */
const KEY_BLOCK =
  /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:[^]{0,20000}?-----END [A-Z ]*-----|[\s\w+/=]*)/g;
const SENTENCE_END = /(?<=[.!?] )(?=\p{Lu})/u;

/** Leaves out each sentence that holds a credential, and counts them. */
export function withoutSecrets(written: string): { text: string; count: number } {
  let count = written.match(KEY_BLOCK)?.length ?? 0;
  const lines = written.replace(KEY_BLOCK, LEFT_OUT).split('\n');
  for (const { line } of findSecrets(lines.join('\n'))) {
    lines[line - 1] = cleanLine(lines[line - 1]!);
    count++;
  }
  return { text: lines.join('\n'), count };
}

function cleanLine(line: string): string {
  const sentences = line.split(SENTENCE_END);
  const found = findSecrets(sentences.join('\n'));
  for (const each of found) sentences[each.line - 1] = `${LEFT_OUT} `;
  const rest = sentences.join('').trimEnd();
  return found.length > 0 && findSecrets(rest).length === 0 ? rest : LEFT_OUT;
}
