/** Each number of parameters is a type of its own, which is what tells overloads apart. */
const BY_ARITY = Array.from({ length: 17 }, (_, count) => {
  const names = Array.from({ length: count }, (_, at) => `T${at + 1}`);
  const items = names.map((name, at) => `$Item${at + 1}: ${name}; ${at}: ${name}`).join('; ');
  const list = names.join();
  return `
    Action${count > 0 ? `<${list}>` : ''} { [called](${list}); Invoke() }
    Func<${[...names, 'R'].join()}> { [called](${list}): R; Invoke(): R }
    ${count > 0 && count < 8 ? `Tuple<${list}> { ${items} }` : ''}`;
}).join('');

export const PRELUDE = `${BY_ARITY}
Object { ToString(): String; Equals(): Boolean; ReferenceEquals(): Boolean; GetHashCode(): Int32; GetType(): Type; MemberwiseClone(): ? }
MemberInfo { $Name: String }
Type : MemberInfo { $FullName: String }
PropertyInfo : MemberInfo {} FieldInfo : MemberInfo {} MethodInfo : MemberInfo {}
Double {} Decimal {} Single : Double {} Int64 : Single, Decimal {} Int32 : Int64 {} Int16 : Int32 {}
SByte : Int16 {} UInt16 : Int32 {} UInt32 : Int64 {} UInt64 : Single, Decimal {}
Byte : Int16 {} Char : Int32 {} Boolean {}
String {
  [indexed]: Char; [iterated]: Char; $Length: Int32; $Empty: String; Substring(): String; Trim(): String;
  Replace(): String; ToLower(): String; ToUpper(): String; ToLowerInvariant(): String; Format(): String;
  Join(): String; Concat(): String; ToString(): String; Split(): Array<String>; IndexOf(): Int32;
  AsSpan(): ReadOnlySpan<Char>
}
StringBuilder { Append(): this; AppendLine(): this; AppendFormat(): this; ToString(): String }
Predicate<T> { [called](T): Boolean }
EventHandler<T> { [called](Object, T) }
Expression<T> = T;
Nullable<T> = T;
Task<T> {
  [awaited]: T; $Result: T; ConfigureAwait(): this; GetAwaiter(): this; GetResult(): T;
  FromResult<U>(U): Task<U>; Run<U>(() => U): Task<U>
}
ValueTask<T> : Task<T> {}
Lazy<T> { $Value: T } ThreadLocal<T> { $Value: T } AsyncLocal<T> { $Value: T } IOptions<T> { $Value: T }
IServiceProvider { GetService<T>(): T; GetRequiredService<T>(): T }
IEnumerator<T> { $Current: T }
IEnumerable<T> {
  [iterated]: T; GetEnumerator(): IEnumerator<T>; Where((T) => ?): IEnumerable<T>;
  Select<R>((T) => R): IEnumerable<R>; SelectMany<R>((T) => IEnumerable<R>): IEnumerable<R>;
  OrderBy((T) => ?): IEnumerable<T>; OrderByDescending((T) => ?): IEnumerable<T>;
  ThenBy((T) => ?): IEnumerable<T>; GroupBy<K>((T) => K): IEnumerable<IGrouping<K, T>>;
  First((T) => ?): T; FirstOrDefault((T) => ?): T; Last((T) => ?): T; LastOrDefault((T) => ?): T;
  Single((T) => ?): T; SingleOrDefault((T) => ?): T; ElementAt(): T; Any((T) => ?): Boolean;
  All((T) => ?): Boolean; Count((T) => ?): Int32; Sum((T) => ?): ?; Min((T) => ?): ?; Max((T) => ?): ?;
  OfType<R>(): IEnumerable<R>; Cast<R>(): IEnumerable<R>; Skip(): IEnumerable<T>; Take(): IEnumerable<T>;
  Distinct(): IEnumerable<T>; Concat(): IEnumerable<T>; Reverse(): IEnumerable<T>;
  AsEnumerable(): IEnumerable<T>; ToList(): List<T>; ToArray(): Array<T>; ToHashSet(): HashSet<T>;
  ToDictionary((T) => ?, (T) => ?): ?; Include((T) => ?): this; ThenInclude(): this; AsNoTracking(): this;
  FirstAsync((T) => ?): Task<T>; FirstOrDefaultAsync((T) => ?): Task<T>; SingleAsync((T) => ?): Task<T>;
  SingleOrDefaultAsync((T) => ?): Task<T>; AnyAsync((T) => ?): Task<Boolean>; AsQueryable(): IQueryable<T>;
  CountAsync((T) => ?): Task<Int32>; ToListAsync(): Task<List<T>>; ToArrayAsync(): Task<Array<T>>
}
IAsyncEnumerable<T> : IEnumerable<T> {}
IQueryable<T> : IEnumerable<T> {}
IGrouping<K, T> : IEnumerable<T> { $Key: K }
IReadOnlyCollection<T> : IEnumerable<T> { $Count: Int32 }
IReadOnlyList<T> : IReadOnlyCollection<T> { [indexed]: T }
ICollection<T> : IEnumerable<T> { $Count: Int32 }
IList<T> : ICollection<T> { [indexed]: T }
List<T> : IList<T>, IReadOnlyList<T> {
  ForEach((T) => ?); Find((T) => ?): T; FindAll((T) => ?): this; RemoveAll((T) => ?); Sort((T, T) => ?)
}
Array<T> : IList<T>, IReadOnlyList<T>, Span<T> { $Length: Int32; Empty<U>(): Array<U>; AsSpan(): Span<T> }
ReadOnlySpan<T> { [indexed]: T; [iterated]: T; $Length: Int32; Slice(): this }
Span<T> : ReadOnlySpan<T> {}
Collection<T> : IList<T>, IReadOnlyList<T> {}
ObservableCollection<T> : Collection<T> {}
ImmutableArray<T> : IReadOnlyList<T> {}
ISet<T> : ICollection<T> {}
HashSet<T> : ISet<T>, IReadOnlyCollection<T> {}
Queue<T> : IReadOnlyCollection<T> { Dequeue(): T; Peek(): T; TryDequeue(T): Boolean }
ConcurrentQueue<T> : Queue<T> {}
Stack<T> : IReadOnlyCollection<T> { Pop(): T; Peek(): T; TryPop(T): Boolean }
KeyValuePair<K, V> { $Key: K; $Value: V; 0: K; 1: V }
IReadOnlyDictionary<K, V> : IEnumerable<KeyValuePair<K, V>> {
  [indexed]: V; $Keys: ICollection<K>; $Values: ICollection<V>; $Count: Int32;
  TryGetValue(K, V): Boolean; GetValueOrDefault(): V
}
IDictionary<K, V> : IReadOnlyDictionary<K, V> {}
Dictionary<K, V> : IDictionary<K, V> {}
SortedDictionary<K, V> : IDictionary<K, V> {}
ConcurrentDictionary<K, V> : IDictionary<K, V> { GetOrAdd(K, (K) => V): V; TryRemove(K, V): Boolean }
`;

export const KEYWORD_TYPES: Record<string, string | undefined> = {
  bool: 'Boolean',
  byte: 'Byte',
  char: 'Char',
  decimal: 'Decimal',
  double: 'Double',
  float: 'Single',
  int: 'Int32',
  long: 'Int64',
  object: 'Object',
  sbyte: 'SByte',
  short: 'Int16',
  string: 'String',
  uint: 'UInt32',
  ulong: 'UInt64',
  ushort: 'UInt16',
};
