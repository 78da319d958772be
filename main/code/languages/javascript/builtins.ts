import { builtin, NOTHING } from '../../extraction/drafts';
import { words } from '../language';

export const STRING = builtin('String');
export const NUMBER = builtin('Number');
export const BOOLEAN = builtin('Boolean');

export const PREDEFINED_TYPES = new Map([
  ['string', STRING],
  ['number', NUMBER],
  ['bigint', NUMBER],
  ['boolean', BOOLEAN],
  ['void', NOTHING],
  ['never', NOTHING],
]);

export const PRELUDE = `
Iterable<T> { [iterated]: T }
Iterator<T> : Iterable<T> { next(): IteratorResult<T> }
IteratorResult<T> { value: T }
Array<T> : Iterable<T> {
  [indexed]: T; at(): T; pop(): T; shift(): T; slice(): this; splice(): this; concat(): this;
  reverse(): this; toReversed(): this; flat(): this; join(): String; values(): Iterator<T>;
  entries(): Iterator<Tuple<Number, T>>; sort((T, T) => ?): this; toSorted((T, T) => ?): this;
  filter((T) => ?): Array<T>; find((T) => ?): T; findLast((T) => ?): T; findIndex((T) => ?);
  some((T) => ?); every((T) => ?); forEach((T) => ?); push(T); map<U>((T) => U): Array<U>;
  flatMap<U>((T) => Array<U> | U): Array<U>; reduce<U>((U, T) => ?, U): U;
  from<U>(Iterable<U>): Array<U>
}
Tuple<A, B, C, D> : Array<A | B | C | D> { 0: A; 1: B; 2: C; 3: D }
Set<T> : Iterable<T> {
  constructor(Iterable<T>); add(T): this; values(): Iterator<T>; keys(): Iterator<T>;
  forEach((T) => ?)
}
Map<K, V> : Iterable<Tuple<K, V>> {
  get(): V; set(K, V): this; keys(): Iterator<K>; values(): Iterator<V>;
  entries(): Iterator<Tuple<K, V>>; forEach((V, K) => ?)
}
Promise<T> {
  [awaited]: T; then<U>((T) => Promise<U> | U): Promise<U>; catch(): this; finally(): this;
  resolve<U>(Promise<U> | U): Promise<U>; all<U>(Iterable<Promise<U> | U>): Promise<Array<U>>
}
WeakRef<T> { constructor(T); deref(): T }
Record<K, V> { [indexed]: V }
Object {
  keys(): Array<String>; values<V>(Record<?, V>): Array<V>; freeze<T>(T): T; create<T>(T): T;
  entries<V>(Record<?, V>): Array<Tuple<String, V>>; assign<A, B>(A, B): A | B
}
String {
  [indexed]: String; trim(): String; slice(): String; substring(): String; replace(): String;
  replaceAll(): String; toLowerCase(): String; toUpperCase(): String; split(): Array<String>
}
Number {} Boolean {} RegExp {}
ReadonlyArray<T> = Array<T>; ArrayLike<T> = Array<T>; ReadonlySet<T> = Set<T>; WeakSet<T> : Set<T> {}
ReadonlyMap<K, V> = Map<K, V>; WeakMap<K, V> : Map<K, V> {} PromiseLike<T> = Promise<T>;
IterableIterator<T> = Iterator<T>; Generator<T> = Iterator<T>; AsyncIterable<T> = Iterable<T>;
AsyncIterator<T> = Iterator<T>; AsyncIterableIterator<T> = Iterator<T>; AsyncGenerator<T> = Iterator<T>;
Partial<T> = T; Required<T> = T; Readonly<T> = T; NonNullable<T> = T; NoInfer<T> = T;
Pick<T, K> = T; Omit<T, K> = T; Exclude<T, U> = T; Extract<T, U> = T;
structuredClone<T>(T): T
`;

export const GLOBALS = words(`
  AbortController AbortSignal ArrayBuffer BigInt Blob Buffer DataView Date Error EvalError Event
  EventTarget File Float32Array Float64Array FormData Function Headers Int8Array Int16Array
  Int32Array Intl JSON Math Proxy RangeError ReadableStream ReferenceError Reflect Request Response
  Symbol SyntaxError TextDecoder TextEncoder TypeError URL URLSearchParams Uint8Array Uint16Array
  Uint32Array WebSocket Worker alert atob btoa cancelAnimationFrame clearImmediate clearInterval
  clearTimeout confirm console crypto decodeURI decodeURIComponent document encodeURI
  encodeURIComponent eval fetch isFinite isNaN localStorage navigator parseFloat parseInt
  performance process queueMicrotask requestAnimationFrame require sessionStorage setImmediate
  setInterval setTimeout afterAll afterEach beforeAll beforeEach describe expect it jest test
`);
