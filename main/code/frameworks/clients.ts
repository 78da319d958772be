import { NONE, type SyntaxNode } from '../../../native/syntax-tree';
import { addMember, draftDeclaration, literalOf } from '../extraction/drafts';
import type { Call } from './reading/call';
import { forNames, type CallReader, type Framework } from './reading/framework';
import type { HttpReader } from './reading/http-reader';
import { ANY_METHOD, HTTP_METHODS } from '../extraction/http-sites';
import { LOWER_METHODS, methodsNamedBy } from './routing';

/** A scheme, a path from the root, or a base that is only known at run time and then a path. */
const URL_SHAPE = /^(https?:\/\/|\/|\{\w+\}\/|\{[A-Z\d_]+\}$)/;
const CLIENT_NAME =
  /(axios|requests|httpx|reqwest|http|api|client|session|instance)\w*(\(?\)|::new\(\))?$/i;

/** Libraries, and the usual names of a project's own wrapper, that are called as `fetch` is. */
const FETCH_LIKE =
  'fetch $fetch useFetch useSWR ky got $http api apiFetch apiRequest fetcher fetchJson fetchApi request __request'.split(
    ' ',
  );

const readVerb: CallReader = (http, call) => {
  const first = call.argument(0);
  const url = first === NONE || http.tree.type(first) === 'object' ? call.option('url') : first;
  return isClient(http, call)
    ? request(http, call, url, methodsNamedBy(call)[0] ?? 'POST')
    : undefined;
};

/** `getForObject(url)` and `PostAsync(url)`. */
const readByPrefix: CallReader = (http, call) => {
  const method = HTTP_METHODS.find((each) => call.name.toUpperCase().startsWith(each));
  return request(http, call, call.argument(0), method ?? ANY_METHOD);
};

/** `request("GET", url)`, with the method at this position and the URL after it. */
function readsMethodAt(position: number): CallReader {
  return (http, call) => {
    const method = methodIn(http, call.arguments[position] ?? call.option('method'));
    const url = call.arguments[position + 1] ?? call.option('url');
    return isClient(http, call) ? request(http, call, url, method ?? ANY_METHOD) : undefined;
  };
}

/** `fetch(url, { method })` and `axios({ url, method })`. */
const readConfigured: CallReader = (http, call) => {
  const url = call.option('url') === NONE ? call.argument(0) : call.option('url');
  const options = call.argument(-1);
  const mayHideMethod =
    call.option('method') !== NONE ||
    (options !== url && !/object|function/.test(http.tree.type(options)));
  const method = methodIn(http, call.option('method')) ?? (mayHideMethod ? ANY_METHOD : 'GET');
  return request(http, call, url, method);
};

/** Such a client is mostly used through `with`, which gives the client itself. */
const createsPythonClient: CallReader = (http, call) => {
  const client = http.createRouter(call, call.option('base_url'));
  const object = literalOf(client);
  for (const name of ['__enter__', '__aenter__']) {
    if (object) addMember(object, draftDeclaration('function', name)).values = [client];
  }
  return client;
};

const pythonCalls = {
  ...forNames(LOWER_METHODS, readVerb),
  ...forNames(['request', 'stream'], readsMethodAt(0)),
};

const createsAxiosClient: CallReader = (http, call) => {
  if (call.receiverText !== 'axios') return undefined;
  const client = http.createRouter(call);
  const path = http.templates.orName(call.option('baseURL')) ?? '';
  http.note({ role: 'prefix', path, router: client }, call.site);
  return client;
};

const readFluentUri: CallReader = (http, call) => {
  const method = /\b(get|post|put|patch|delete)\(\)$/.exec(call.receiverText)?.[1];
  return method ? request(http, call, call.argument(0), method.toUpperCase()) : undefined;
};

export const clients: Framework[] = [
  {
    id: 'fetch',
    families: ['javascript'],
    mentions: new RegExp(`(${FETCH_LIKE.join('|').replaceAll('$', '')})[(<]`),
    calls: forNames(FETCH_LIKE, (http, call) => {
      return call.name === 'fetch' || !call.receiver ? readConfigured(http, call) : undefined;
    }),
  },
  {
    id: 'axios',
    families: ['javascript'],
    mentions: /axios|(api|client|http|instance)\w*\)?\.(get|post|put|patch|delete)\b/i,
    calls: {
      ...forNames(LOWER_METHODS, readVerb),
      axios: readConfigured,
      request: (http, call) => (isClient(http, call) ? readConfigured(http, call) : undefined),
      create: createsAxiosClient,
    },
  },
  {
    id: 'httpx',
    families: ['python'],
    mentions: /\bhttpx\b/,
    calls: {
      ...pythonCalls,
      ...forNames(['Client', 'AsyncClient'], createsPythonClient),
    },
  },
  {
    id: 'requests',
    families: ['python'],
    mentions: /\bimport requests\b|\bfrom requests\b/,
    calls: { ...pythonCalls, Session: createsPythonClient },
  },
  {
    id: 'net/http',
    families: ['go'],
    mentions: /"net\/http"/,
    calls: {
      ...forNames(['Get', 'Post', 'PostForm', 'Head'], readVerb),
      NewRequest: readsMethodAt(0),
      NewRequestWithContext: readsMethodAt(1),
    },
  },
  {
    id: 'spring-client',
    families: ['jvm'],
    mentions: /\b(RestTemplate|WebClient|RestClient)\b/,
    calls: {
      ...forNames(['getForObject', 'getForEntity', 'postForObject', 'postForEntity'], readByPrefix),
      exchange: (http, call) =>
        request(http, call, call.argument(0), methodIn(http, call.argument(1)) ?? ANY_METHOD),
      uri: readFluentUri,
    },
  },
  {
    id: 'HttpClient',
    families: ['dotnet'],
    mentions: /HttpClient/,
    calls: forNames(
      'Get GetString GetFromJson Post PostAsJson Put PutAsJson Patch Delete'
        .split(' ')
        .map((name) => `${name}Async`),
      (http, call) => (isClient(http, call) ? readByPrefix(http, call) : undefined),
    ),
  },
  {
    id: 'reqwest',
    families: ['rust'],
    mentions: /\breqwest\b/,
    calls: { ...forNames(LOWER_METHODS, readVerb), request: readsMethodAt(0) },
  },
];

function isClient(http: HttpReader, call: Call): boolean {
  if (call.receiverText === 'httptest') return false;
  return CLIENT_NAME.test(call.receiverText) || http.routers.seenIn(call.receiver) !== undefined;
}

function request(http: HttpReader, call: Call, url: SyntaxNode, method: string): true | undefined {
  const path = http.templates.orName(url);
  const isRelative = http.routers.seenIn(call.receiver) ?? call.name === 'fetch';
  if (path === undefined || !(URL_SHAPE.test(path) || isRelative)) return undefined;
  http.note({ role: 'request', method, path, router: http.routers.for(call.receiver) }, call.site);
  return true;
}

/** `"post"`, `http.MethodPost` or `Method::POST`. */
function methodIn(http: HttpReader, node: SyntaxNode): string | undefined {
  const text = (http.templates.of(node) ?? http.tree.text(node)).toUpperCase();
  return HTTP_METHODS.find((method) => text.endsWith(method));
}
