import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  findSecrets,
  MASK,
  maskAcrossLines,
  maskDeep,
  maskSecrets,
} from '../../main/platform/secrets';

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
  'environment:\n  DB_PASSWORD: swordfish\n  DB_USER: app',
  'The password for the staging database is Tr0ub4dor.',
  `The api key is ${random(24)}`,
  `npm_${random(36)}`,
])('finds the credential in %s', (text) => {
  expect(findSecrets(text)).not.toEqual([]);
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
  'Run mysql -u root -p shop, or mysql -P3306 -p"$DB_PASSWORD", then mkdir -p build2.',
  'curl -u "$USER:$TOKEN" or curl -u user:password; docker run -u 1000:1000 -p 8080:80 app',
  'The login is SSO / OAuth2. Login: src/auth2/login.ts. Sign in with Google / Auth0.',
  `if (pem.startsWith('-----BEGIN ${'PRIVATE'} KEY-----')) return parse(pem);`,
  '{ "form.password": "Wachtwoord", "password": "Contraseña", RESET_PASSWORD: "reset-password" }',
  'connect(user=name, password=supplied)',
  'password = password1; self.password = new_password2; save(password=password2)',
  `password1 = data.get("password1"); fields = ("password", "address2"); render_pass = "shadows"`,
  `'password' => 'required|min:8',`,
  'check_password auth.py:5 is slow, as is hash_password L120-134, set_password L27,30,33 since verify_password 3f2a9c1b.',
  'Fix password PROJ-1234 for password 2FA-enabled accounts',
  'refresh_token 3f786850e387550fdab836ed7e6dc881de23001b',
  'DB_PASSWORD: boolean',
  'getToken src/OAuth2Button/S3v4Signer.tsx',
  `password: "$2b$10$${random(53)}", '@inquirer/password': 5.1.2, CACHE_KEY = "user-v2"`,
])('lets ordinary prose pass: %s', (text) => {
  expect(findSecrets(text)).toEqual([]);
});

const CHOSEN = ['Wint3r', 'Moth!9'].join('');

test.each([
  'mysql -u root -pX shop',
  "mysqldump -h db.internal \\\n  -u app -p'X' shop > dump.sql",
  'curl -s -u deploy:X https://ci.internal/job',
  'curl https://ci.internal --user "deploy:X"',
  'redis-cli -h cache -a X ping',
  'sshpass -p X ssh pi@host',
  'docker login -u ci -p X registry.internal',
  'mongosh -u app -p X',
  'sqlcmd -S db -U sa -P X',
  'smbclient //nas/share -U anna%X',
  'sqlplus scott/X',
  'vault-sync --password X --verbose',
  'PGPASSWORD=X psql',
  "CREATE USER app IDENTIFIED BY 'X';",
  "ALTER ROLE app WITH PASSWORD 'X';",
  '<password>X</password>',
  'Server=db;Pwd=X;Database=shop',
  'const dbPassword: string = "X";',
  '{"log":"{\\"password\\":\\"X\\"}"}',
  'The staging login is admin / X.',
  'Credentials for Grafana: ops:X',
  'Log in as anna@example.com with X, then open Settings.',
  'Use user admin and password X to get in.',
  'The root password was changed to X.',
  'pw: X',
  'user: admin, pass: X',
  'The test account is qa@example.com / X',
  'X is the staging password.',
  'echo X | sudo -S reboot',
  'echo "X" | docker login -u ci --password-stdin',
  'http -a anna:X ci.internal',
  'requests.get(url, auth=("anna", "X"))',
  "os.environ.get('DB_PASSWORD', 'X')",
  'conn.setPassword("X");',
  'password := []byte("X")',
  'if (password === "X") {',
  'smtp.login("anna@example.com", "X")',
  'root:X@tcp(db:3306)/shop',
  '- name: DB_PASSWORD\n  value: X',
])('masks the password, and only that, in %s', (shape) => {
  const masked = maskSecrets(shape.replace('X', CHOSEN));
  expect(masked).toBe(shape.replace('X', MASK));
  expect(findSecrets(masked)).toEqual([]);
});

test.each([
  "const key = process.env.API_KEY || '%';",
  'os.getenv("API_KEY", "%")',
  'req.Header.Set("Api-Key", "%")',
  'client.setApiKey("%")',
  'var apiKey string = "%"',
  `static TOKEN: &'static str = "%";`,
  'let token = String::from("%");',
  "secret_key = b'%'",
  '#define API_KEY "%"',
  "const apiToken =\n    '%';",
  'token = (\r\n    "%"\r\n)',
  'const key = "%";',
  '<add key="ApiKey" value="%"/>',
  '<apiKey>%</apiKey>',
  'ENV API_TOKEN %',
  'Use the token % for staging.',
  'My Mapbox key is %.',
])('masks the key, and only that, in %j', (shape) => {
  expect(maskSecrets(shape.replace('%', random(32)))).toBe(shape.replace('%', MASK));
});

test.each([
  ['a file', (lines) => lines.join('\r\n')],
  ['JSON', (lines) => JSON.stringify({ private_key: lines.join('\n') })],
  ['code', (lines) => lines.map((line) => `  "${line}\\n"`).join(' +\n')],
  ['a diff', (lines) => lines.map((line) => `-  ${line}`).join('\n')],
])('masks each line of a private key in %s, and keeps the line numbers', (_, written) => {
  const edge = (word) => `-----${word} ${'PRIVATE'} KEY-----`;
  const text = written([edge('BEGIN'), random(64), `+/${random(62)}`, 'Zk2L==', edge('END')]);
  expect(maskSecrets(text)).toBe(written([edge('BEGIN'), MASK, MASK, MASK, edge('END')]));
});

test('masks a value below its name before a line is picked', () => {
  const lines = maskAcrossLines(`const apiToken =\n  '${random(32)}';`).split('\n');
  expect(lines[1]).toBe(`  '${MASK}';`);
});

test('masks plain data at any depth, and copies only what changes', () => {
  const clean = { id: 'a.ts:token', count: NaN };
  const masked = maskDeep({ clean, list: [{ password: CHOSEN, note: `ghp_${random(36)}` }] });
  expect(masked.list).toEqual([{ password: MASK, note: MASK }]);
  expect(masked.clean).toBe(clean);
});

test('any mixture of telling words keeps its lines, and leaves nothing to mask again', () => {
  const parts = [
    ...['password', 'token', 'mysql -p', 'curl -u a:', 'login is admin / ', 'https://a:', '@host'],
    ...['=', ': ', ' ', '"', "'", ',', '\\', '\n', '\r\n', '.', '(', MASK, CHOSEN, random(30)],
    ...[`ghp_${random(36)}`, `ghp_${'x'.repeat(36)}`, `-----BEGIN ${'PRIVATE'} KEY-----\n`],
  ];
  const texts = fc.array(fc.constantFrom(...parts), { maxLength: 12 }).map((all) => all.join(''));
  const holds = (text: string) => {
    const masked = maskSecrets(text);
    expect(masked.split('\n')).toHaveLength(text.split('\n').length);
    expect(maskSecrets(masked)).toBe(masked);
  };
  fc.assert(fc.property(texts, holds), { seed: 16, numRuns: 5000 });
});
