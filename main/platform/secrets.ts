import type { lintSource } from '@secretlint/core';
import { CairnError } from './errors';
import { matchShapes, type SecretMatch } from './secret-shapes';

/** Where a credential is, and of what kind. It never holds the credential itself. */
export interface Secret {
  /** Such as `a GitHub token`. */
  kind: string;
  line: number;
}

/** The credentials in `text`, one for each line that has any. */
export async function findSecrets(text: string): Promise<Secret[]> {
  scanner ??= loadScanner();
  const matches = [...(await (await scanner)(text)), ...matchShapes(text)];
  const byLine = new Map<number, Secret>();
  let line = 1;
  let nextBreak = text.indexOf('\n');
  for (const { kind, offset } of matches.sort((a, b) => a.offset - b.offset)) {
    for (; nextBreak >= 0 && nextBreak < offset; line++) {
      nextBreak = text.indexOf('\n', nextBreak + 1);
    }
    if (!byLine.has(line)) byLine.set(line, { kind, line });
  }
  return [...byLine.values()];
}

/** Fails with `secret` if `text` holds a credential. The error does not repeat it. */
export async function refuseSecrets(text: string, subject = 'The text'): Promise<void> {
  const secrets = await findSecrets(text);
  const [first] = secrets;
  if (!first) return;
  throw new CairnError(
    'secret',
    `${subject} holds what looks like a secret: ${first.kind}. Nothing was saved.`,
    'Leave the credential out and say where it is kept, such as the name of its variable.',
    { secrets },
  );
}

type Scanner = (text: string) => Promise<SecretMatch[]>;
type LintOptions = Parameters<typeof lintSource>[0]['options'];

let scanner: Promise<Scanner> | undefined;

/**
 * The first would let a comment in the text turn the check off. The others report placeholders
 * such as `postgres://user:password@host`, so the shapes cover URLs instead.
 */
const UNUSED_RULES = /filter-comments|basicauth|database-connection-string/;

const KINDS: Record<string, string> = {
  aws: 'an AWS key',
  gcp: 'a Google Cloud key',
  github: 'a GitHub token',
  npm: 'an npm token',
  privatekey: 'a private key',
  slack: 'a Slack token',
};

async function loadScanner(): Promise<Scanner> {
  const [{ lintSource }, { rules }, { secretLintProfiler }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
    import('@secretlint/profiler'),
  ]);
  // The profiler keeps every mark for ever, and searches them all at each new one.
  secretLintProfiler.mark = () => {};
  const used = rules.filter(({ meta }) => !UNUSED_RULES.test(meta.id));
  const config = { rules: used.map((rule) => ({ id: rule.meta.id, rule })) };
  const options = { config, noPhysicFilePath: true } as LintOptions;

  return async (content) => {
    const source = { content, filePath: 'text.md', ext: '.md', contentType: 'text' } as const;
    const { messages } = await lintSource({ source, options });
    return messages.map(({ ruleId, range }) => {
      const service = ruleId.replace(/^.*-rule-/, '');
      return { kind: KINDS[service] ?? `a key for ${service}`, offset: range[0] };
    });
  };
}
