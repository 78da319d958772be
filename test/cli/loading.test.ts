import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { packageRoot } from '../../native/package-root';

const withoutLazyImports = {
  name: 'without-lazy-imports',
  setup: (bundler) =>
    bundler.onResolve({ filter: /./ }, ({ kind }) => {
      return kind === 'dynamic-import' ? { external: true } : undefined;
    }),
};

/** The sources that a module of the command line loads before it runs. */
async function sourcesOf(name: string) {
  const { metafile } = await build({
    absWorkingDir: packageRoot,
    entryPoints: [`main/cli/${name}.ts`],
    bundle: true,
    platform: 'node',
    format: 'esm',
    metafile: true,
    write: false,
    plugins: [withoutLazyImports],
  });
  return Object.values(metafile.outputs).flatMap(({ inputs }) => Object.keys(inputs));
}

test('a hook loads neither the other commands nor SQLite', async () => {
  const sources = await sourcesOf('hook');
  expect(sources).toContain('main/server/client/client.ts');
  expect(
    sources.filter((source) => /commander|sqlite|zod|exodus|main\/engine/.test(source)),
  ).toEqual([]);
});

test('a command that only calls the engine does not load the engine', async () => {
  const sources = await sourcesOf('program');
  expect(sources).toContain('main/server/client/client.ts');
  const heavy =
    /main\/(code|engine)\/|platform\/secret|\/(zod|marked|@exodus|hono|ws|@modelcontextprotocol)\//;
  expect(sources.filter((source) => heavy.test(source))).toEqual([]);
});
