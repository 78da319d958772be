import { NONE, type SyntaxNode } from '../../../native/syntax-tree';
import { addMember, draftDeclaration, literalOf } from '../extraction/drafts';
import { optionIn, type Call } from './reading/call';
import { forNames, type CallReader, type Framework } from './reading/framework';
import type { FrameworkReader } from './reading/reader';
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

const readVerb: CallReader = (reader, call) => {
  const first = call.argument(0);
  const url = first === NONE || reader.tree.type(first) === 'object' ? call.option('url') : first;
  return isClient(reader, call)
    ? request(reader, call, url, methodsNamedBy(call)[0] ?? 'POST')
    : undefined;
};

/** `getForObject(url)` and `PostAsync(url)`. */
const readByPrefix: CallReader = (reader, call) => {
  const method = HTTP_METHODS.find((each) => call.name.toUpperCase().startsWith(each));
  return request(reader, call, call.argument(0), method ?? ANY_METHOD);
};

/** `request("GET", url)`, with the method at this position and the URL after it. */
function readsMethodAt(position: number): CallReader {
  return (reader, call) => {
    const method = methodIn(reader, call.arguments[position] ?? call.option('method'));
    const url = call.arguments[position + 1] ?? call.option('url');
    return isClient(reader, call) ? request(reader, call, url, method ?? ANY_METHOD) : undefined;
  };
}

/** `fetch(url, { method })` and `axios({ url, method })`. */
const readConfigured: CallReader = (reader, call) => {
  const url = call.option('url') === NONE ? call.argument(0) : call.option('url');
  const options = call.argument(call.name === 'fetch' ? 1 : -1);
  const hasOptions =
    options !== NONE && options !== url && !/function/.test(reader.tree.type(options));
  const given = methodIn(reader, call.option('method'));
  const method =
    hasOptions && call.name === 'fetch'
      ? methodSetBy(reader, options)
      : (given ?? (hasOptions ? methodSetBy(reader, options) : undefined));
  return request(reader, call, url, method ?? 'GET');
};

/** What an object of options says, written in place or held in a variable. Undefined if it is silent. */
function methodSetBy(reader: FrameworkReader, options: SyntaxNode, depth = 0): string | undefined {
  const { tree, templates } = reader;
  if (depth > 4) return ANY_METHOD;
  if (tree.type(options) === 'identifier') {
    const name = tree.text(options).replaceAll('$', '\\$');
    const change = `(?<!(const|let|var)\\s+|[.\\w])${name}(\\.method|\\[.*?\\])?\\s*=(?![=>])|assign\\(\\s*${name}\\b`;
    return new RegExp(change).test(tree.source)
      ? ANY_METHOD
      : methodSetBy(reader, templates.valueOfName(options), depth + 1);
  }
  if (/^(as|satisfies)_expression$/.test(tree.type(options)))
    return methodSetBy(reader, tree.firstChild(options), depth + 1);
  if (tree.type(options) !== 'object') return ANY_METHOD;
  for (const entry of tree.children(options).reverse()) {
    const own = optionIn(tree, [entry], ['method']);
    if (own !== NONE) return methodIn(reader, own) ?? ANY_METHOD;
    const spread =
      tree.type(entry) === 'spread_element' &&
      methodSetBy(reader, tree.firstChild(entry), depth + 1);
    if (spread) return spread;
  }
  return undefined;
}

/** Such a client is mostly used through `with`, which gives the client itself. */
const createsPythonClient: CallReader = (reader, call) => {
  const client = reader.createRouter(call, call.option('base_url'));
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

const createsAxiosClient: CallReader = (reader, call) => {
  if (call.receiverText !== 'axios') return undefined;
  const client = reader.createRouter(call);
  const path = reader.templates.orName(call.option('baseURL')) ?? '';
  reader.note({ role: 'prefix', path, router: client }, call.site);
  return client;
};

const readFluentUri: CallReader = (reader, call) => {
  const method = /\b(get|post|put|patch|delete)\(\)$/.exec(call.receiverText)?.[1];
  return method ? request(reader, call, call.argument(0), method.toUpperCase()) : undefined;
};

export const clients: Framework[] = [
  {
    id: 'fetch',
    families: ['javascript'],
    mentions: new RegExp(`(${FETCH_LIKE.join('|').replaceAll('$', '')})[(<]`),
    calls: forNames(FETCH_LIKE, (reader, call) => {
      return call.name === 'fetch' || !call.receiver ? readConfigured(reader, call) : undefined;
    }),
  },
  {
    id: 'axios',
    families: ['javascript'],
    mentions: /axios|(api|client|http|instance)\w*\)?\.(get|post|put|patch|delete)\b/i,
    calls: {
      ...forNames(LOWER_METHODS, readVerb),
      axios: readConfigured,
      request: (reader, call) =>
        isClient(reader, call) ? readConfigured(reader, call) : undefined,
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
      exchange: (reader, call) =>
        request(reader, call, call.argument(0), methodIn(reader, call.argument(1)) ?? ANY_METHOD),
      uri: readFluentUri,
    },
  },
  {
    id: 'retrofit',
    families: ['jvm'],
    mentions: /\bretrofit2?\.http\b/,
    controllers: {
      prefix: /^$/,
      route: new RegExp(`^(${HTTP_METHODS.join('|')})$`),
      requests: 'interfaces',
    },
  },
  {
    id: 'refit',
    families: ['dotnet'],
    mentions: /\busing Refit\b/,
    controllers: {
      prefix: /^$/,
      route: /^(Get|Post|Put|Patch|Delete|Head)$/,
      requests: 'interfaces',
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
      (reader, call) => (isClient(reader, call) ? readByPrefix(reader, call) : undefined),
    ),
  },
  {
    id: 'reqwest',
    families: ['rust'],
    mentions: /\breqwest\b/,
    calls: { ...forNames(LOWER_METHODS, readVerb), request: readsMethodAt(0) },
  },
];

function isClient(reader: FrameworkReader, call: Call): boolean {
  if (call.receiverText === 'httptest') return false;
  // Mock Service Worker's `http.get` answers a request.
  if (call.receiverText === 'http' && /\bfrom ['"]msw['"]/.test(reader.tree.source)) return false;
  return CLIENT_NAME.test(call.receiverText) || reader.routers.seenIn(call.receiver) !== undefined;
}

function request(
  reader: FrameworkReader,
  call: Call,
  url: SyntaxNode,
  method: string,
): true | undefined {
  const path = reader.templates.orName(url);
  const isRelative = reader.routers.seenIn(call.receiver) ?? call.name === 'fetch';
  if (path === undefined || !(URL_SHAPE.test(path) || isRelative)) return undefined;
  reader.note(
    { role: 'request', method, path, router: reader.routers.for(call.receiver) },
    call.site,
  );
  return true;
}

/** `"post"`, `http.MethodPost` or `Method::POST`. */
function methodIn(reader: FrameworkReader, node: SyntaxNode): string | undefined {
  const text = (reader.templates.of(node) ?? reader.tree.text(node)).toUpperCase();
  // A condition may choose among several.
  if (/[?|&(]/.test(text)) return undefined;
  return HTTP_METHODS.find((method) => new RegExp(`(^|\\W|METHOD)${method}$`).test(text));
}
