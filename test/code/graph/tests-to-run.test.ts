import { execSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { commandFor } from '../../../main/code/test-selection/commands';
import { indexedProject, testEngine } from '../../support/engine';
import { commitAll, git, scratchProject, writeFiles } from '../../support/scratch';

const SITE = `
  //- manage.py
  from django.core.management import execute_from_command_line
  //- shop/forms.py
  from django import forms
  class SignupForm(forms.Form):
      def clean_email(self): return 1
  class CouponForm(forms.Form):
      def clean(self): return 2
  //- shop/models.py
  class Order:
      def grand_total(self): return 3
  //- shop/views.py
  from shop.forms import CouponForm, SignupForm
  def join(request): return SignupForm(request.POST).is_valid()
  def redeem(request, pk): return CouponForm(request.POST).is_valid()
  def profile(request, name): return name
  def receipt(request): return render(request, "shop/receipt.html")
  //- shop/templates/shop/receipt.html
  {% include "shop/sum.html" %}
  //- shop/templates/shop/sum.html
  <b>{{ order.grand_total }}</b>
  //- shop/urls.py
  from django.urls import path
  from shop import views
  urlpatterns = [
      path("users/new/", views.join),
      path("users/<name>/", views.profile),
      path("orders/<int:pk>/coupon/", views.redeem, name="use-coupon"),
      path("api/v1/receipt/", views.receipt),
  ]
  //- shop/tests/test_a.py
  class A(TestCase):
      url = "/users/new/"
      def test_it(self): self.client.post(self.url)
  //- shop/tests/test_b.py
  class B(TestCase):
      def test_it(self): self.client.post(reverse("shop:use-coupon", args=[1]))
  //- shop/tests/test_c.py
  class C(TestCase):
      def test_it(self): self.client.post("/orders/" + self.pk + "/coupon/?a=1")
  //- shop/tests/test_d.py
  class D(TestCase):
      def test_it(self):
          page = self.client.get(f"/api/v{self.version}/receipt/")
          self.assertContains(page, "/users/new/")
  //- shop/tests/test_e.py
  class E(TestCase):
      def test_it(self): self.client.get("/users/%s/" % self.name)
`;

test('tests that request a URL, or a page with its template, are found', async () => {
  const { call, text } = await indexedProject(SITE);
  const filesFor = async (symbol: string) =>
    (await call('get_impact', { symbol })).test_files.map((path) => path.at(-4)).join('');
  expect(await filesFor('clean_email')).toBe('a');
  expect(await filesFor('CouponForm.clean')).toBe('bc');
  expect(await filesFor('grand_total')).toBe('d');
  expect(await filesFor('profile')).toBe('e');

  const found = {
    tests: [{ name: 'test_it', certainty: 'possible' }],
    test_reasons: [{ file_path: 'shop/tests/test_e.py', reason: 'requests /users/*/' }],
    test_command: 'python manage.py test shop.tests.test_e',
  };
  expect(await call('get_symbol_context', { symbol: 'profile' })).toMatchObject(found);
  expect(await text('get_impact', { symbol: 'profile' })).toContain(`Run: ${found.test_command}`);
  expect(await call('get_impact', { symbol: 'profile', possible: 'none' })).toMatchObject({
    tests: [],
    test_files: [],
  });
});

test('the nearest and most alike come first, and helpers are not run', async () => {
  const calling = 'from app.tax import rate\ndef test_it(): rate()\n';
  const { call, text } = await indexedProject({
    'app/tax.py': 'def rate(): ...\ndef seeded(): ...\n',
    'app/mail.py': 'class Sender:\n  def send(self): ...\ndef notify(s: Sender): s.send()\n',
    'app/sms.py':
      'from app.mail import Sender\nclass Sms(Sender):\n  def send(self): text()\ndef text(): ...\n',
    'app/lonely.py': 'def unused(): ...\n',
    'tests/conftest.py':
      'import pytest\nfrom app.tax import seeded\n@pytest.fixture\ndef test_shop(): return seeded()\n',
    'tests/test_cart.py': 'def test_it(test_shop): ...\n',
    'tests/test_tax.py': calling,
    ...Object.fromEntries([...'abcdefghijk'].map((name) => [`tests/test_${name}.py`, calling])),
    'tests/test_post.py': 'from app.mail import notify\ndef test_it(s): notify(s)\n',
    'tests/test_sms.py': 'from app.mail import notify\ndef test_it(s): notify(s)\n',
    'Cargo.toml': '[package]\nname = "shop"\n',
    'src/lib.rs': 'mod vat;',
    'src/vat.rs':
      'fn levy() {}\n#[cfg(test)]\nmod tests {\n use super::*;\n #[test]\n fn works() { levy(); }\n}',
  });
  const impact = (symbol: string) => call('get_impact', { symbol });
  expect((await impact('rate')).test_files).toHaveLength(12);
  expect(await text('get_impact', { symbol: 'rate' })).toMatch(
    /Tests to run \(12\): tests\/test_tax.py \(calls it\).* \+\d+ more\nRun the first \d: python -m pytest tests\/test_tax.py/,
  );
  expect((await impact('seeded')).test_files).toEqual(['tests/test_cart.py', 'tests/test_tax.py']);
  expect((await impact('text')).test_files).toEqual(['tests/test_sms.py', 'tests/test_post.py']);
  expect((await impact('levy')).test_command).toBe('cargo test -- vat');
  expect(await impact('unused')).toMatchObject({ test_files: [], test_reasons: [] });
  expect(await impact('unused')).not.toHaveProperty('test_command');
});

test('each changed file gets its tests, also by co-change, and the command runs them', async () => {
  const testOf = (name: string, body: string) =>
    `const test = require('node:test');\ntest('${name}', () => { ${body} });\n`;
  const version = (n: number) => ({
    'flags.js': `exports.parse = function parse() { return ${n}; };\n`,
    "test/it's (cli).test.js": testOf('the command line', `${n};`),
  });
  const root = scratchProject({
    'package.json': '{}',
    'tax.js': 'function rate() { return 1; }\nmodule.exports = { rate };\n',
    'test/tax.test.js': testOf('the rate', "require('../tax').rate();"),
    'test/other.test.js': testOf('another', ''),
  });
  git(root, 'init');
  for (const n of [1, 2, 3]) {
    writeFiles(root, version(n));
    commitAll(root);
  }
  const { call } = await testEngine();
  await call('index_directory', { path: root, wait: true });
  await call('get_timeline', { symbol: 'parse' });
  writeFiles(root, {
    'flags.js': version(4)['flags.js'],
    'tax.js': 'function rate() { return 2; }\nmodule.exports = { rate };\n',
  });
  const { test_reasons, test_command } = await call('get_diff_impact');
  expect(test_reasons).toEqual([
    { file_path: "test/it's (cli).test.js", reason: 'changes with it' },
    { file_path: 'test/tax.test.js', reason: 'calls it' },
  ]);
  const output = execSync(test_command, { cwd: root, encoding: 'utf8' });
  expect(output).toMatch(/the command line.*the rate.*pass 2/s);
});

test.each([
  [
    { 'uv.lock': '', 'pytest.ini': '' },
    'tests/test_a.py',
    'uv run python -m pytest tests/test_a.py',
  ],
  [{ 'test_a.py': 'class A(unittest.TestCase): ...' }, 'test_a.py', 'python -m unittest test_a.py'],
  [
    { 'tests/runtests.py': 'from django.test import TestCase' },
    'tests/auth/test_a.py',
    '(cd tests && python runtests.py auth.test_a)',
  ],
  [
    { 'web/package.json': '{"devDependencies": {"vitest": "4"}}' },
    'web/[id].test.ts',
    "(cd web && npx vitest run '[id].test.ts')",
  ],
  [
    { 'package.json': '{"scripts": {"test": "mocha --require test/env test/"}}' },
    'test/a.js',
    'npx mocha --require test/env test/a.js',
  ],
  [{ 'package.json': '{"scripts": {"test": "ng test"}}' }, 'a.spec.ts', 'npm test'],
  [{ 'go.mod': '' }, 'api/a_test.go', 'go test ./api'],
  [{ 'Cargo.toml': '' }, 'tests/cli.rs', 'cargo test --test cli'],
  [{ 'pom.xml': '', mvnw: '' }, 'src/test/ATest.java', './mvnw test -Dtest=ATest'],
  [
    { gradlew: '', 'core/build.gradle': '' },
    'core/src/test/ATest.kt',
    '(cd core && ../gradlew test --tests ATest)',
  ],
  [{ Gemfile: '' }, 'spec/a_spec.rb', 'bundle exec rspec spec/a_spec.rb'],
  [{ 'composer.json': '{}' }, 'tests/ATest.php', 'vendor/bin/phpunit tests/ATest.php'],
  [{ 'T/T.csproj': '' }, 'T/ATests.cs', '(cd T && dotnet test --filter ATests)'],
  [{ 'README.md': '' }, 'a.test.ts', undefined],
  [{ 'README.md': '' }, 'test/a.c', undefined],
])('with %j, %s is run by %s', (files, path, command) => {
  expect(commandFor(scratchProject({ [path]: '', ...files }), [path])).toBe(command);
});
