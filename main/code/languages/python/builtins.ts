import { words } from '../language';

export const PRELUDE = `
Iterable<T> { [iterated]: T; __iter__(): Iterator<T> }
Iterator<T> : Iterable<T> { __next__(): T }
Awaitable<T> { [awaited]: T }
Coroutine<Y, S, T> : Awaitable<T> {}
ContextManager<T> { __enter__(): T; __aenter__(): T }
list<T> : Iterable<T> {
  __init__(Iterable<T>); [indexed]: T; pop(): T; popleft(): T; copy(): this; __add__(): this
}
set<T> : Iterable<T> {
  __init__(Iterable<T>); pop(): T; copy(): this; union(): this; difference(): this;
  intersection(): this; __or__(): this; __and__(): this; __sub__(): this
}
tuple<A, B, C, D, E, F> : Iterable<A | B | C | D | E | F> {
  0: A; 1: B; 2: C; 3: D; 4: E; 5: F; [indexed]: A | B | C | D | E | F
}
dict<K, V> : Iterable<K> {
  [indexed]: V; get(): V; pop(): V; setdefault(): V; copy(): this; popitem(): tuple<K, V>;
  keys(): Iterable<K>; values(): Iterable<V>; items(): Iterable<tuple<K, V>>
}
str : Iterable<str> {
  [indexed]: str; __add__(): str; __mod__(): str; __mul__(): str; format(): str; join(): str;
  lower(): str; upper(): str; title(): str; capitalize(): str; replace(): str; strip(): str;
  lstrip(): str; rstrip(): str; encode(): str; decode(): str; split(): list<str>;
  rsplit(): list<str>; splitlines(): list<str>; partition(): list<str>; rpartition(): list<str>
}
int {}
bytes = str; float = int; bool = int; frozenset<T> = set<T>;
repr(): str; len(): int;
iter<T>(Iterable<T>): Iterator<T>
next<T>(Iterable<T>): T
min<T>(Iterable<T>): T
max<T>(Iterable<T>): T
sorted<T>(Iterable<T>): list<T>
reversed<T>(Iterable<T>): Iterator<T>
enumerate<T>(Iterable<T>): Iterator<tuple<int, T>>
filter<T>((T) => ?, Iterable<T>): Iterator<T>
map<T, U>((T) => U, Iterable<T>): Iterator<U>
zip<A, B, C>(Iterable<A>, Iterable<B>, Iterable<C>): Iterator<tuple<A, B, C>>
staticmethod<T>(T): T
range(): list<int>
open(): File
File { __enter__(): this; read(): str; readline(): str; readlines(): list<str>; [iterated]: str }
`;

/** The names of `typing` and `collections`, by the prelude type that behaves like them. */
export const TYPING_NAMES = new Map(
  Object.entries({
    list: 'List Sequence MutableSequence Deque deque',
    set: 'Set FrozenSet AbstractSet MutableSet',
    tuple: 'Tuple',
    dict: 'Dict Mapping MutableMapping DefaultDict defaultdict OrderedDict ChainMap',
    Iterable: 'Iterable AsyncIterable Collection KeysView ValuesView',
    Iterator: 'Iterator AsyncIterator Generator AsyncGenerator',
    Awaitable: 'Awaitable',
    Coroutine: 'Coroutine',
    ContextManager: 'ContextManager AsyncContextManager AbstractContextManager',
  }).flatMap(([type, names]) => names.split(' ').map((name) => [name, type] as const)),
);

export const GLOBALS = words(`
  abs aiter all anext any ascii bin breakpoint bytearray callable chr classmethod compile complex
  delattr dir divmod eval exec exit format getattr globals hasattr hash help hex id input
  isinstance issubclass locals memoryview object oct ord pow print property quit round setattr
  slice sum super type vars __import__ NotImplemented Ellipsis
  BaseException Exception ArithmeticError AssertionError AttributeError BufferError
  ConnectionError EOFError ExceptionGroup FileExistsError FileNotFoundError GeneratorExit IOError
  ImportError IndexError KeyError KeyboardInterrupt LookupError MemoryError ModuleNotFoundError
  NameError NotImplementedError OSError OverflowError PermissionError RecursionError RuntimeError
  StopAsyncIteration StopIteration SyntaxError SystemError SystemExit TimeoutError TypeError
  UnicodeDecodeError UnicodeEncodeError UnicodeError ValueError ZeroDivisionError
  Warning DeprecationWarning FutureWarning PendingDeprecationWarning RuntimeWarning UserWarning
`);

/** Standard modules whose names projects also give to folders and modules of their own. */
export const STANDARD_MODULES = words(`
  abc argparse array ast asyncio base64 builtins calendar cmd code codecs collections concurrent
  configparser contextlib copy csv ctypes dataclasses datetime decimal email enum errno fnmatch
  functools gc gettext glob gzip hashlib html http importlib inspect io itertools json keyword
  locale logging math mimetypes multiprocessing numbers operator os pathlib pickle platform pprint
  profile queue random re resource secrets select shlex shutil signal site socket sqlite3 ssl stat
  statistics string struct subprocess sys tempfile textwrap threading time token tokenize trace
  traceback types typing unittest urllib uuid warnings weakref xml zipfile zoneinfo
`);
