import { describe, expect, test } from 'vitest';
import { DEFAULT_ROLES } from '../../main/work/routing/roles';
import { readExampleSets } from '../../main/work/routing/routes/examples';
import { mapRoles } from '../../main/work/routing/servers';
import { sectionsOf } from '../bench/experience/engines';
import { indexedProject } from '../support/engine';
import { fakeClock } from '../support/fake-clock';
import { lessonEngine, MIGRATE_FIRST, withLessons } from '../notes/lessons/support';

/** Compares whole tables, so that one run shows every row that is wrong. */
async function check(expected: Record<string, unknown>, read: (orientation) => unknown) {
  const { orient } = await lessonEngine();
  const actual = {};
  for (const task of Object.keys(expected)) actual[task] = read(await orient(task));
  expect(actual).toEqual(expected);
}

const routeOf = ({ route }) => [route.name, route.mode].filter(Boolean).join(' ');

describe('routes', () => {
  test('each route and mode is reached', () =>
    check(
      {
        'the upload test is flaky': 'debug',
        'I have an idea for a reading app': 'brainstorm',
        'execute plans/search.md': 'execute',
        'what is the latest version of Go': 'research quick',
        'how do other teams review migrations': 'research standard',
        'compare Redis and Valkey for our stack': 'research deep',
        'map this repo': 'map bootstrap',
        'what braeks if I remove send_mail': 'map blast-radius',
        'where do we parse dates': 'map search',
        'who calls send_mail': 'map deps',
        'tell me about MailQueue': 'map info',
        'get a second opinion on this': 'council',
        'is it all wired up': 'audit',
        'screenshot the pricing page': 'browse',
        'OPS-12': 'fetch',
        'fix the typo in main.py': 'direct',
        'migrate all services to gRPC': 'plan',
        'make it nicer': 'clarify',
        help: 'help',
      },
      routeOf,
    ));

  test('no request of the benchmark is an example that the router learns from', () => {
    const examples = new Set(
      [...readExampleSets().values()].flat().map((each) => each.toLowerCase()),
    );
    const requests = sectionsOf('requests.txt').flatMap(([, lines]) => lines);
    expect(requests.length).toBeGreaterThanOrEqual(300);
    expect(requests.filter((each) => examples.has(each.toLowerCase()))).toEqual([]);
  });

  test('a command always wins, and a path is no command', () =>
    check(
      {
        '/brainstorm the test is flaky': 'brainstorm',
        '/ftm debug an idea': 'debug',
        '/ftm-executor': 'execute',
        '/FTM researcher deep dive on queues': 'research deep',
        '/direct migrate all services to gRPC': 'direct',
        '/map who calls save': 'map deps',
        'I have an idea, use /council on it': 'council',
        '/ftm': 'help',
        '/ftm the upload test is flaky': 'debug',
        '/help/faq crashes with a 500': 'debug',
      },
      routeOf,
    ));

  test('a route brings its call, question, menu or skill', async () => {
    const { orient, call } = await lessonEngine();
    await call('update_settings', { settings: { route_skills: { debug: 'war-room' } } });
    expect((await orient('/debug')).route.skill).toBe('war-room');
    expect((await orient('do the thing')).route.question).toMatch(/\?$/);
    expect((await orient('help')).route.menu).toHaveLength(13);
    expect((await orient('who calls send_mail')).route.call).toEqual({
      operation: 'analyze_relationships',
      arguments: { symbol: 'send_mail', relation: 'callers' },
    });
  });

  test('routes.json adds routes and roles, and a damaged one is reported', async () => {
    const { orient, write } = await lessonEngine();
    const routes = [
      { name: 'translate', description: 'Translating', triggers: ['into (?:french|german)'] },
      { name: 'debug', triggers: ['gremlins'] },
    ];
    write({
      'routes.json': JSON.stringify({ routes, roles: [{ name: 'design', reads: ['figma'] }] }),
    });
    expect(await orient('put the Figma copy into French')).toMatchObject({
      route: { name: 'translate' },
      servers: ['design'],
    });
    expect(routeOf(await orient('gremlins again'))).toBe('debug');

    write({ 'routes.json': '{"routes": [{"name": "x", "triggers": ["c++"]}]}' });
    expect(await orient('OPS-1')).toMatchObject({
      route: { name: 'fetch' },
      problems: [{ message: expect.stringContaining('routes[0].triggers[0]') }],
    });
  });
});

test('an errand that names no server gets the one whose errands it resembles', () =>
  check(
    {
      'see if Noor is available at 2': 'calendar',
      'ask the team whether anyone uses v1': 'chat waits',
      'Jo needs a Figma licence': 'service desk',
      'cancel the request on unmount': '',
    },
    ({ servers, needs_approval }) => [...servers, ...(needs_approval ? ['waits'] : [])].join(' '),
  ));

describe('size and approval', () => {
  test('follow from the words', () =>
    check(
      {
        'fix the typo in the README': 'micro',
        'rename this variable': 'micro',
        'change the port from 3000 to 8080 in config.ts': 'micro',
        'get this out to prod': 'small waits',
        'add a test for the parser': 'small',
        'update a.py, b.py, c.py and d.py to log errors': 'medium waits',
        'add a lint step to CI': 'medium waits',
        'split the monolith into microservices': 'large waits',
        'execute plans/search.md': 'large waits',
        'deploy to production': 'small waits',
        'send an email to Kim about the outage': 'small waits',
        'draft an email to Kim about the outage': 'small',
        'how do I publish to npm': 'small',
        'release the lock in a finally block': 'small',
        修复登录页面: 'small',
      },
      ({ size, needs_approval }) => (needs_approval ? `${size} waits` : size),
    ));

  test('follow the approval mode, except that sending always waits', async () => {
    const { orient, call } = await lessonEngine();
    const tasks = [
      'fix a typo',
      'add a test for the parser',
      'migrate all services to gRPC',
      'publish the package',
    ];
    const under = async (mode: string) => {
      await call('update_settings', { settings: { 'execution.approval_mode': mode } });
      return Promise.all(tasks.map(async (task) => (await orient(task)).needs_approval));
    };
    expect(await under('auto')).toEqual([false, false, false, true]);
    expect(await under('always_ask')).toEqual([false, true, true, true]);
  });

  test('count the real blast radius of a symbol', async () => {
    const callers = [1, 2, 3, 4, 5].map((n) => [
      `user${n}.py`,
      `from core import hub\ndef use${n}():\n    hub()\n`,
    ]);
    const core = 'def hub():\n    pass\ndef lone_helper():\n    pass\n';
    const { orient } = withLessons(
      await indexedProject({ 'core.py': core, ...Object.fromEntries(callers) }),
    );
    expect(await orient('rename lone_helper to spare')).toMatchObject({
      size: 'micro',
      route: { name: 'direct' },
    });
    expect(await orient('rename hub to centre')).toMatchObject({
      size: 'medium',
      route: { name: 'plan' },
      blast_radius: { symbols: ['core.py:hub'], files: 6 },
    });
    expect((await orient('fix the typo in the docstring of `hub`')).size).toBe('micro');
  });
});

describe('servers', () => {
  test('are the fewest that the task needs, with reads first', () =>
    check(
      {
        'post in #ops when I am free, going by my calendar': ['calendar', 'chat'],
        'check my calendar and draft a slack message': ['calendar', 'chat'],
        'email Kim, then close OPS-3': ['mail', 'tracker'],
        'https://acme.atlassian.net/browse/OPS-3': ['tracker'],
        'find the runbook for failover': ['internal docs'],
        'how do I use zod refinements': ['library docs'],
        'how do I use SwiftUI navigation': ['platform docs'],
        'order a new laptop for Kim': ['service desk'],
        'take a screenshot of the site': ['browser'],
        'run lighthouse on the home page': ['browser profiling'],
        'reason through the trade-offs of sharding': ['step-by-step reasoning'],
        'who is the CTO of Initech': ['contacts'],
        'add an email field to the message thread model': [],
        'decode the file as UTF-8': [],
      },
      ({ servers }) => servers,
    ));

  test("are the user's own, by the setting or else by their names", async () => {
    const { orient, call } = await lessonEngine();
    await call('update_settings', { settings: { server_roles: { internal_docs: 'kb' } } });
    expect((await orient('find the runbook')).servers).toEqual(['kb']);

    const connected = [
      'github',
      'mcp-atlassian',
      'deepwiki',
      'googleCalendar',
      'chrome-devtools',
      'playwright',
      'slack',
    ];
    const mapped = mapRoles(DEFAULT_ROLES, { chat: 'work-chat' }, connected).filter(
      ({ server }) => server,
    );
    expect(Object.fromEntries(mapped.map(({ role, server }) => [role, server]))).toEqual({
      tracker: 'mcp-atlassian',
      'internal docs': 'mcp-atlassian',
      'library docs': 'deepwiki',
      calendar: 'googleCalendar',
      chat: 'work-chat',
      browser: 'playwright',
      'browser profiling': 'chrome-devtools',
    });
  });
});

describe('experiences', () => {
  test('are the best five with a failure among them, surest first and then newest', async () => {
    const clock = fakeClock();
    const { record, learn, orient } = await lessonEngine({ clock });
    const other = { task_type: 'documentation', description: 'Write the guide', tags: ['docs'] };
    await learn(Array(10).fill('Link each heading from the contents'), other);
    await record({
      description: 'Schema change',
      outcome: 'failure',
      confidence: 'low',
      lessons: ['Take a backup first'],
    });
    for (const [at, lesson] of [...MIGRATE_FIRST, ...MIGRATE_FIRST].entries()) {
      clock.jump(1000);
      await record({
        description: `Schema migration ${at}`,
        lessons: [lesson],
        confidence: at === 1 ? 'high' : 'medium',
      });
    }

    const { experiences, patterns, summary } = await orient('add a schema migration', {
      tags: ['DB'],
    });
    expect(experiences.map(({ confidence }) => confidence)).toEqual([
      'high',
      'medium',
      'medium',
      'medium',
      'low',
    ]);
    const times = experiences.slice(1, 4).map(({ recorded_at }) => recorded_at);
    expect(times).toEqual(times.toSorted().reverse());
    expect(experiences.at(-1).outcome).toBe('failure');
    expect(patterns).toMatchObject([{ occurrences: 6 }]);
    expect(summary.split('\n')).toHaveLength(5);

    const unrelated = await orient('paint the shed');
    expect(unrelated).toMatchObject({ experiences: [], patterns: [] });
    expect(unrelated.summary.split('\n')).toHaveLength(3);
  });
});
