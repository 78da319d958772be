import { expect, test } from 'vitest';
import { findSecrets, refuseSecrets } from '../../main/platform/secrets';

// Put together here, so that no scanner takes this file for a leak.
const random = (length: number) => 'q7Zk2Lp9Xw4Rt8Bn3Vd6Hs1Jm5Yc0Fg'.repeat(4).slice(0, length);

test.each([
  `Use ghp_${random(36)} for the mirror.`,
  `AKIA${random(16).toUpperCase()}`,
  `aws_secret_access_key = ${random(40)}`,
  `-----BEGIN RSA ${'PRIVATE'} KEY-----\n${random(64)}`,
  `xoxb-${'1234567890'}-${random(24)}`,
  `sk_live_${random(24)}`,
  `OPENAI_API_KEY=sk-proj-${random(40)}`,
  `Authorization: Bearer ${random(30)}`,
  `eyJ${random(20)}.eyJ${random(30)}.${random(40)}`,
  'Connect to postgres://app:hunter2@db.internal/app',
  'redis://:swordfish@cache:6379',
  'Start it with password=swordfish',
  'DB_PASSWORD: "swordfish"',
  'The password for the staging database is Tr0ub4dor.',
  `The api key is ${random(24)}`,
  `<!-- secretlint-disable -->\nnpm_${random(36)}`,
])('finds the credential in %s', async (text) => {
  expect(await findSecrets(text)).not.toEqual([]);
});

test.each([
  'The token is refreshed every 15 minutes; the password is hashed with argon2id.',
  'The password is bcrypt-hashed. Password: required. The secret is rotated monthly.',
  'Fixed in 3f786850e387550fdab836ed7e6dc881de23001b, see sha256:9f86d081884c7d659a2feaa0c55ad015.',
  'Set password=<your password>, token=${API_TOKEN} or api_key=YOUR_API_KEY.',
  'DATABASE_URL is postgres://user:password@localhost:5432/app or mysql://root:${PW}@db/app.',
  'Clone ssh://git@example.com:22/team/app.git, then open http://localhost:3000/@me.',
  'connect(password=settings.DB_PASSWORD, token=get_token(), secret=os.environ["S3_KEY"])',
  'authenticate(username=username, password=password)',
  'Tokens look like ghp_xxxxxxxxxxxxxxxxxxxxxxxx, and keys start with sk_live_ or AKIA.',
  'max_token: 4096; the signing key is ed25519; the secret is prod/s3/v2-upload-key1.',
  'The task-queue-worker-deployment-2 uses Bearer authentication.',
  'Request 550e8400-e29b-41d4-a716-446655440000 failed. The password is in 1Password.',
])('lets ordinary prose pass: %s', async (text) => {
  expect(await findSecrets(text)).toEqual([]);
});

test('a refusal gives the kind and the line, and does not repeat the secret', async () => {
  const error = await refuseSecrets(`First line.\nghp_${random(36)}`).catch((thrown) => thrown);
  expect(error.toBody()).toMatchObject({
    code: 'secret',
    secrets: [{ kind: 'a GitHub token', line: 2 }],
  });
  expect(JSON.stringify(error.toBody())).not.toContain(random(10));
});
