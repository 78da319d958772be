import { words } from '../language';

export const PRELUDE = `
Array<T> {
  initialize(); [iterated]: T; [indexed]: T; first(): T; last(): T; pop(): T; shift(): T; sample(): T;
  fetch(): T; each((T) => ?): this; reverse_each((T) => ?): this;
  each_with_index((T, Integer) => ?): this; each_with_object<M>(M, (T, M) => ?): M;
  map<U>((T) => U): Array<U>; collect<U>((T) => U): Array<U>; filter_map<U>((T) => U): Array<U>;
  flat_map((T) => ?): Array<?>; select((T) => ?): this; filter((T) => ?): this;
  reject((T) => ?): this; sort_by((T) => ?): this; uniq((T) => ?): this; find((T) => ?): T;
  detect((T) => ?): T; min_by((T) => ?): T; max_by((T) => ?): T; sum((T) => ?): ?;
  count((T) => ?): Integer; group_by((T) => ?): Hash<?, Array<T>>; sort(): this; reverse(): this;
  compact(): this; to_a(): this; join(): String; size(): Integer; length(): Integer
}
Tuple<A, B, C, D> : Array<A | B | C | D> { 0: A; 1: B; 2: C; 3: D }
Hash<K, V> {
  [indexed]: V; fetch(): V; delete(): V; keys(): Array<K>; values(): Array<V>; merge(): Hash<?, ?>;
  each((K, V) => ?): this; each_pair((K, V) => ?): this; each_value((V) => ?): this
}
String {
  [indexed]: String; strip(): String; chomp(): String; downcase(): String; upcase(): String;
  sub(): String; gsub(): String; tr(): String; split(): Array<String>; lines(): Array<String>;
  size(): Integer; length(): Integer
}
Integer {}
`;

export const GLOBALS = words(`
  Kernel Object BasicObject Class Module Comparable Enumerable Enumerator Struct Data Set Symbol
  Float Numeric Range Regexp Proc Method Time Date DateTime File FileUtils Dir IO StringIO Tempfile
  Pathname Process Signal Thread Mutex Monitor Queue Fiber Marshal Math Random SecureRandom Digest
  Base64 JSON YAML CSV ERB URI CGI Net OpenSSL Zlib Logger Timeout Encoding Forwardable Singleton
  ENV ARGV STDIN STDOUT STDERR GC Gem Errno Exception StandardError RuntimeError ArgumentError
  TypeError NameError NoMethodError KeyError IndexError IOError EOFError NotImplementedError
`);

export const KERNEL_METHODS = words(`
  puts print p pp warn printf sprintf format require require_relative load autoload loop lambda proc
  sleep rand exit abort system exec spawn catch throw caller binding block_given? at_exit __dir__
  __method__ Array Hash Integer Float String define_method private_constant private_class_method
`);

export const OBJECT_METHODS = words(`
  nil? is_a? kind_of? instance_of? respond_to? frozen? equal? object_id send public_send __send__
  instance_variable_get instance_variable_set instance_eval instance_exec class_eval tap then freeze
`);
