import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readerFor } from '../../../main/notes/authoring/onboarding/manifest-readers';
import { indexedProject } from '../../support/engine';
import { FAKE_TOKEN, fileOf, snapshotOf } from './support';

test('measures a project into five chunks and a map, and replaces them when run again', async () => {
  const { call, home, root } = await indexedProject(`
    //- README.md
    # Shop
    Shop sells tea and coffee to the whole town.
    //- package.json
    { "dependencies": { "express": "^5" }, "devDependencies": { "vitest": "^4" },
      "scripts": { "build": "tsc -b", "ship": "deploy --token ${FAKE_TOKEN}" } }
    //- tools/pyproject.toml
    [project
    //- .github/workflows/ci.yml
    jobs: { test: { steps: [{ uses: actions/checkout@v4 }, { run: npm test }] } }
    //- Dockerfile
    FROM node:22
    //- src/tax.ts
    /** Adds the tax. It rounds up. */
    export function addTax(net) { return net * 1.2; }
    //- src/server.ts
    import express from 'express';
    import { addTax } from './tax';
    const app = express();
    app.get('/price', function showPrice() { return addTax(1); });
    //- test/tax.test.ts
    import { addTax } from '../src/tax';
  `);
  const folder = join(home.brains, 'project');
  const before = snapshotOf(root);
  const { map, chunks, overview, instructions } = await call('onboard_project');
  expect(map).toBe('wiki/projects/project.md');
  expect(overview).toContain('Shop sells tea');
  expect(instructions).toContain('cairn callers');
  const facts = [
    ['3 files of code', '`src/tax.ts`'],
    ['GET /price', '`src/server.ts` uses `src/tax.ts`', 'used by 1 file. Adds the tax.'],
    ['camelCase', '`*.test.ts`'],
    ['`express ^5`', '`vitest ^4`', 'cannot be parsed'],
    ['`tsc -b`', 'runs `npm test`', 'FROM node:22', 'Vitest'],
  ];
  facts.forEach((own, index) => {
    for (const fact of own) expect(fileOf(folder, chunks[index]).body).toContain(fact);
  });
  expect(JSON.stringify(snapshotOf(folder))).not.toContain(FAKE_TOKEN);

  expect(await call('onboard_project')).toMatchObject({ chunks, archived: 6 });
  expect((await call('lint_brain')).results).toEqual([]);
  expect(snapshotOf(root)).toEqual(before);
});

test.each([
  [
    'pyproject.toml',
    '[project]\ndependencies = ["a>=1"]\n[dependency-groups]\nx = ["b"]',
    ['a>=1'],
    ['b'],
  ],
  ['setup.py', 'setup(install_requires=["a[x]", \'c\'])', ['a[x]', 'c'], undefined],
  [
    'setup.cfg',
    '[options]\ninstall_requires =\n  a >= 1\n  c\nzip_safe = no',
    ['a >= 1', 'c'],
    undefined,
  ],
  ['requirements-dev.txt', '-r base.txt\n# no\nb==2 # why', undefined, ['b==2']],
  [
    'Cargo.toml',
    '[dependencies]\na = { version = "1" }\n[dev-dependencies]\nb = "2"',
    ['a 1'],
    ['b 2'],
  ],
  [
    'go.mod',
    'require (\n\tx.example/a v1.0.0\n\tx.example/c v1.0.0 // indirect\n)',
    ['x.example/a v1.0.0'],
    undefined,
  ],
  ['pom.xml', '<dependency><artifactId>b</artifactId><scope>test</scope></dependency>', [], ['b']],
  [
    'build.gradle.kts',
    'implementation("g:a:1")\ntestImplementation("g:b:2")',
    ['g:a:1'],
    ['g:b:2'],
  ],
  ['Gemfile', "gem 'a'\ngroup :test do\n  gem 'b'\nend", ['a'], ['b']],
  ['composer.json', '{"require": {"v/a": "^1"}}', ['v/a ^1'], []],
  ['App.csproj', '<PackageReference Include="A" Version="1" />', ['A'], undefined],
  ['Package.swift', '.package(url: "https://x.example/v/a.git", from: "1.0.0")', ['a'], undefined],
  ['CMakeLists.txt', 'find_package(A REQUIRED)', ['A'], undefined],
])('reads the dependencies in %s', (name, text, ...expected) => {
  const { runtime, development } = readerFor(name).read(text, name);
  expect([runtime, development]).toEqual(expected);
});
