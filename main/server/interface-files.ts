import { serveStatic } from '@hono/node-server/serve-static';
import { existsSync } from 'node:fs';
import { Hono } from 'hono';
import { builtPath } from '../platform/installation';

const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const HEADERS = {
  'content-security-policy': CONTENT_POLICY,
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'cache-control': 'no-cache',
};

const NOT_BUILT_PAGE = `<!doctype html>
<html lang="en">
  <meta charset="utf-8" />
  <meta name="color-scheme" content="light dark" />
  <title>Cairn</title>
  <h1>Cairn is running, but its interface is not built</h1>
  <p>Run <code>npm run build</code> in Cairn's folder, then reload this page.</p>
  <p>Agents and the command line work without it.</p>
</html>
`;

/** The built renderer. It holds no data, so it needs no token: the page signs in afterwards. */
export function interfaceFiles(root = builtPath('renderer')): Hono {
  let serveFile: ReturnType<typeof serveStatic> | undefined;
  return new Hono()
    .get('*', (context, next) => {
      for (const [name, value] of Object.entries(HEADERS)) context.header(name, value);
      // Looked for on each request, so that a build needs no restart.
      if (existsSync(root)) serveFile ??= serveStatic({ root });
      return serveFile ? serveFile(context, next) : next();
    })
    .get('/', (context) => context.html(NOT_BUILT_PAGE));
}
