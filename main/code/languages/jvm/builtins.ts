import { words } from '../language';

const BASICS = `
Object {
  toString(): String; equals(): Boolean; hashCode(): Int; getClass(): ?; clone(): ?;
  wait(); notify(); notifyAll()
}
Enum<E> { name(): String; ordinal(): Int; $name: String; $ordinal: Int }
Number { intValue(): Int; longValue(): Long; doubleValue(): Double; floatValue(): Float; shortValue(): Short }
Double : Number {} Float : Double {} Long : Float {} Int : Long {} Short : Int {}
Byte : Short {} Char : Int {} Boolean {}
Any = Object; Integer = Int; Character = Char;
CharSequence { length(): Int; charAt(): Char; toString(): String; $length: Int; [indexed]: Char }
String : CharSequence {
  substring(): String; trim(): String; strip(): String; replace(): String; replaceAll(): String;
  toLowerCase(): String; toUpperCase(): String; lowercase(): String; uppercase(): String;
  concat(): String; format(): String; valueOf(): String; join(): String; repeat(): String;
  trimIndent(): String; trimMargin(): String; indexOf(): Int; lastIndexOf(): Int;
  split(): List<String>; toCharArray(): Array<Char>; getBytes(): Array<Byte>; isEmpty(): Boolean;
  equals(): Boolean; contains(): Boolean; startsWith(): Boolean; endsWith(): Boolean
}
Type<T> {}
ClassToken<T> { cast(): T; newInstance(): T; getEnumConstants(): Array<T>; getName(): String; getSimpleName(): String }
Class<T> : ClassToken<T>, Type {}
Appendable { append(): this }
StringBuilder : CharSequence, Appendable { insert(): this; appendLine(): this }
Runnable { [called]() }
Callable<T> { [called](): T; call(): T }
Supplier<T> { [called](): T; get(): T }
Consumer<T> { [called](T) }
BiConsumer<T, U> { [called](T, U) }
Predicate<T> { [called](T): Boolean }
BiPredicate<T, U> { [called](T, U): Boolean }
Function<T, R> { [called](T): R; apply(): R }
BiFunction<T, U, R> { [called](T, U): R; apply(): R }
UnaryOperator<T> : Function<T, T> {}
BinaryOperator<T> : BiFunction<T, T, T> {}
Comparator<T> { [called](T, T): Int }
Matcher { group(): String; replaceAll(): String; replaceFirst(): String }
Pattern { compile(): Pattern; matcher(): Matcher }
Objects { requireNonNull<T>(T): T; requireNonNullElse<T>(T): T }
`;

const CONTAINERS = `
Iterator<T> { next(): T; previous(): T; [iterated]: T }
Iterable<T> {
  [iterated]: T; iterator(): Iterator<T>; stream(): Stream<T>; parallelStream(): Stream<T>;
  forEach((T) => ?); forEachIndexed((Int, T) => ?); onEach((T) => ?): this;
  map<R>((T) => R): List<R>; mapNotNull<R>((T) => R): List<R>;
  mapIndexed<R>((Int, T) => R): List<R>; flatMap<R>((T) => Iterable<R>): List<R>;
  filter((T) => ?): List<T>; filterNot((T) => ?): List<T>; filterNotNull(): List<T>;
  filterIsInstance<R>(): List<R>; sortedBy((T) => ?): List<T>; sortedByDescending((T) => ?): List<T>;
  distinctBy((T) => ?): List<T>; takeWhile((T) => ?): List<T>; dropWhile((T) => ?): List<T>;
  first((T) => ?): T; firstOrNull((T) => ?): T; last((T) => ?): T; lastOrNull((T) => ?): T;
  single((T) => ?): T; singleOrNull((T) => ?): T; find((T) => ?): T; maxByOrNull((T) => ?): T;
  minByOrNull((T) => ?): T; any((T) => ?): Boolean; all((T) => ?): Boolean; none((T) => ?): Boolean;
  count((T) => ?): Int; sumOf((T) => ?): ?; fold<R>(R, (R, T) => R): R; joinToString((T) => ?): String;
  groupBy<K>((T) => K): Map<K, List<T>>; associateBy<K>((T) => K): Map<K, T>;
  associateWith<V>((T) => V): Map<T, V>; associate<K, V>((T) => Pair<K, V>): Map<K, V>;
  toList(): List<T>; toMutableList(): List<T>; toSet(): Set<T>; toMutableSet(): Set<T>;
  asSequence(): Iterable<T>; sorted(): List<T>; reversed(): List<T>; distinct(): List<T>;
  take(): List<T>; drop(): List<T>; orEmpty(): this; withIndex(): List<Pair<Int, T>>
}
Collection<T> : Iterable<T> { <init>(Iterable<T>); size(): Int; $size: Int; removeIf((T) => ?) }
List<T> : Collection<T> {
  [indexed]: T; get(): T; getOrNull(): T; set(): T; remove(): T; removeAt(): T; getFirst(): T;
  getLast(): T; removeFirst(): T; removeLast(): T; subList(): List<T>; sort((T, T) => ?);
  listIterator(): Iterator<T>; of<U>(U): List<U>; copyOf<U>(Iterable<U>): List<U>
}
Set<T> : Collection<T> { of<U>(U): Set<U> }
Queue<T> : Collection<T> {
  peek(): T; poll(): T; pop(): T; take(): T; remove(): T; element(): T; peekFirst(): T; peekLast(): T;
  pollFirst(): T; pollLast(): T; getFirst(): T; getLast(): T; removeFirst(): T; removeLast(): T
}
Array<T> : Iterable<T> { [indexed]: T; $length: Int; $size: Int; clone(): this }
Entry<K, V> { getKey(): K; getValue(): V; $key: K; $value: V; 0: K; 1: V }
Pair<A, B> { <init>(A, B); $first: A; $second: B; 0: A; 1: B }
Map<K, V> {
  Entry<A, B> = Entry<A, B>; entry<A, B>(A, B): Entry<A, B>; firstEntry(): Entry<K, V>; lastEntry(): Entry<K, V>;
  [indexed]: V; [iterated]: Entry<K, V>; get(): V; getValue(): V; getOrDefault(): V; getOrPut(): V;
  put(): V; putIfAbsent(): V; remove(): V; computeIfAbsent(K, (K) => V): V; compute(K, (K, V) => V): V;
  forEach((K, V) => ?); keySet(): Set<K>; values(): Collection<V>; entrySet(): Set<Entry<K, V>>;
  size(): Int; $keys: Set<K>; $values: Collection<V>; $entries: Set<Entry<K, V>>; toMap(): Map<K, V>
}
ArrayList<T> : List<T> {} LinkedList<T> : List<T>, Queue<T> {} Stack<T> : List<T>, Queue<T> {}
CopyOnWriteArrayList<T> : List<T> {} AbstractList<T> : List<T> {} Deque<T> : Queue<T> {}
ArrayDeque<T> : Deque<T>, List<T> {} PriorityQueue<T> : Queue<T> {} BlockingQueue<T> : Queue<T> {}
HashSet<T> : Set<T> {} LinkedHashSet<T> : Set<T> {} TreeSet<T> : Set<T> {} SortedSet<T> : Set<T> {}
HashMap<K, V> : Map<K, V> {} LinkedHashMap<K, V> : Map<K, V> {} TreeMap<K, V> : Map<K, V> {}
SortedMap<K, V> : Map<K, V> {} EnumMap<K, V> : Map<K, V> {} ConcurrentMap<K, V> : Map<K, V> {}
ConcurrentHashMap<K, V> : ConcurrentMap<K, V> {} IdentityHashMap<K, V> : Map<K, V> {}
ListIterator<T> : Iterator<T> {}
Arrays { asList<T>(Array<T> | T): List<T>; stream<T>(Array<T>): Stream<T> }
Collections { singletonList<T>(T): List<T>; unmodifiableList<T>(Iterable<T>): List<T> }
Stream<T> {
  of<U>(Array<U> | U): Stream<U>; filter((T) => ?): this; peek((T) => ?): this; forEach((T) => ?);
  map<R>((T) => R): Stream<R>; flatMap<R>((T) => Stream<R>): Stream<R>; mapToInt((T) => ?): Stream<Int>;
  sorted((T, T) => ?): this; distinct(): this; limit(): this; skip(): this; toList(): List<T>;
  anyMatch((T) => ?): Boolean; allMatch((T) => ?): Boolean; noneMatch((T) => ?): Boolean;
  findFirst(): Optional<T>; findAny(): Optional<T>; min((T, T) => ?): Optional<T>;
  max((T, T) => ?): Optional<T>; iterator(): Iterator<T>
}
Collector<T, A, R> { of<U>(() => U, (U, ?) => ?, (U, U) => ?, (U) => ?): ? }
Optional<T> {
  of<U>(U): Optional<U>; ofNullable<U>(U): Optional<U>; get(): T; orElse(): T; orElseGet(): T;
  orElseThrow(): T; ifPresent((T) => ?); ifPresentOrElse((T) => ?); filter((T) => ?): this;
  map<R>((T) => R): Optional<R>; flatMap<R>((T) => Optional<R>): Optional<R>; stream(): Stream<T>
}
Future<T> { get(): T }
CompletableFuture<T> : Future<T> {
  join(): T; thenApply<R>((T) => R): CompletableFuture<R>; thenAccept((T) => ?): ?;
  supplyAsync<U>(() => U): CompletableFuture<U>
}
ThreadLocal<T> : Supplier<T> {} AtomicReference<T> { get(): T } WeakReference<T> { get(): T }
`;

const KOTLIN = `
MutableList<T> = List<T>; MutableSet<T> = Set<T>; MutableMap<K, V> = Map<K, V>;
MutableCollection<T> = Collection<T>; Sequence<T> = Iterable<T>;
Lazy<T> { $value: T; getValue(): T }
lazy<T>(() => T): Lazy<T>
listOf<T>(T): List<T>; mutableListOf<T>(T): List<T>; listOfNotNull<T>(T): List<T>;
arrayListOf<T>(T): List<T>; emptyList<T>(): List<T>; arrayOf<T>(T): Array<T>;
setOf<T>(T): Set<T>; mutableSetOf<T>(T): Set<T>; sequenceOf<T>(T): Iterable<T>;
mapOf<K, V>(Pair<K, V>): Map<K, V>; mutableMapOf<K, V>(Pair<K, V>): Map<K, V>;
hashMapOf<K, V>(Pair<K, V>): Map<K, V>; requireNotNull<T>(T): T; checkNotNull<T>(T): T;
buildString(): String; error(); TODO()
`;

export const PRELUDE = BASICS + CONTAINERS + KOTLIN;

export const GLOBALS = words(`
  AssertionError AutoCloseable ClassLoader Cloneable Comparable Error Exception
  IllegalArgumentException IllegalStateException IndexOutOfBoundsException InterruptedException
  Math NullPointerException NumberFormatException Process ProcessBuilder Runtime RuntimeException
  StringBuffer System Thread Throwable UnsupportedOperationException Void
  equals getClass hashCode notify notifyAll toString wait
  ByteArray CharArray IntArray LongArray Nothing Regex Result Triple Unit assert buildList buildMap
  check emptyMap emptySet maxOf minOf print println repeat require runCatching synchronized
`);
