import { builtin } from '../../extraction/drafts';
import { words } from '../language';

/** What a smart pointer points at, and what `?` takes out of a value. */
export const DEREFERENCED = '[dereferenced]';
export const UNWRAPPED = '[unwrapped]';

export const STRING = builtin('String');
export const SCALAR = builtin('[scalar]');

/** Methods that share one signature. */
function each(names: string, signature: string): string {
  return [...words(names)].map((name) => `${name}${signature};`).join(' ');
}

// Borrowing is not told from owning, and arrays and slices are vectors.
export const PRELUDE = `
[scalar] {}
[tuple]<A, B, C, D, E, F> { 0: A; 1: B; 2: C; 3: D; 4: E; 5: F }
Future<T> { [awaited]: T }
Poll<T> { [ready]: T; Ready: [tuple]<T> }
String {
  ${each('new from with_capacity to_string as_str as_ref trim trim_start trim_end replace to_lowercase to_uppercase', '(): String')}
  ${each('split lines split_whitespace', '(): Iterator<String>')}
  ${each('is_empty contains starts_with ends_with find push push_str clear as_bytes bytes', '(): ?')}
  [sliced]: String; [indexed]: String; chars(): Iterator<[scalar]>; len(): [scalar]; parse<T>(): Result<T, ?>
}
[fallible]<T> {
  [unwrapped]: T; [iterated]: T;
  ${each('unwrap expect unwrap_or unwrap_or_else unwrap_or_default unwrap_unchecked', '(): T')}
  ${each('as_ref as_mut as_deref as_deref_mut cloned copied or or_else', '(): this')}
  ${each('iter iter_mut into_iter', '(): Iterator<T>')}
  ${each('context with_context ok_or ok_or_else', '(): Result<T, ?>')}
  ${each('is_some_and is_none_or is_ok_and', '((T) => ?): [scalar]')}
  ${each('map_or map_or_else', '<U>(?, (T) => U): U')}
  ${each('is_some is_none is_ok is_err', '(): [scalar]')}
  and_then<U>((T) => U): U; inspect((T) => ?): this
}
Option<T> : [fallible]<T> {
  Some: [tuple]<T>; map<U>((T) => U): Option<U>; filter((T) => ?): this; flatten(): T;
  ${each('take replace xor', '(): this')}
  ${each('insert get_or_insert get_or_insert_with get_or_insert_default', '(): T')}
}
Result<T, E> : [fallible]<T> {
  Ok: [tuple]<T>; Err: [tuple]<E>; map<U>((T) => U): Result<U, E>; ok(): Option<T>; err(): Option<E>;
  map_err<F>((E) => F): Result<T, F>; ${each('unwrap_err expect_err', '(): E')}
}
Some<T>(T): Option<T>
Ok<T>(T): Result<T, ?>
Err()
IntoIterator<T> { [iterated]: T; into_iter(): Iterator<T> }
Iterator<T> : IntoIterator<T> {
  ${each('next next_back last nth peek min max', '(): Option<T>')}
  ${each('rev skip take step_by chain cloned copied peekable by_ref fuse cycle', '(): Iterator<T>')}
  ${each('filter skip_while take_while inspect', '((T) => ?): Iterator<T>')}
  ${each('find rfind next_if min_by_key max_by_key', '((T) => ?): Option<T>')}
  ${each('min_by max_by reduce', '((T, T) => ?): Option<T>')}
  ${each('any all position rposition for_each try_for_each', '((T) => ?): [scalar]')}
  ${each('filter_map map_while', '<U>((T) => Option<U>): Iterator<U>')}
  map<U>((T) => U): Iterator<U>; find_map<U>((T) => U): U; fold<A>(A, (A, T) => ?): A;
  flat_map<U>((T) => IntoIterator<U> | Option<U>): Iterator<U>; flatten(): Iterator<?>;
  enumerate(): Iterator<[tuple]<[scalar], T>>; zip<U>(IntoIterator<U>): Iterator<[tuple]<T, U>>;
  partition((T) => ?): [tuple]<Vec<T>, Vec<T>>; collect(): Vec<T>
}
Vec<T> : IntoIterator<T> {
  [indexed]: T; [sliced]: Vec<T>; ${each('is_empty push insert clear truncate append reserve capacity', '(): ?')}
  ${each('new with_capacity to_vec as_slice as_mut_slice as_ref split_off', '(): this')}
  ${each('iter iter_mut drain', '(): Iterator<T>')}
  ${each('get get_mut first first_mut last last_mut pop pop_front pop_back front back peek', '(): Option<T>')}
  ${each('remove swap_remove', '(): T')}
  ${each('chunks chunks_exact windows', '(): Iterator<Vec<T>>')}
  ${each('split_first split_last split_first_mut split_last_mut', '(): Option<[tuple]<T, Vec<T>>>')}
  ${each('retain retain_mut sort_by sort_by_key sort_unstable_by sort_unstable_by_key dedup_by_key binary_search_by', '((T, T) => ?)')}
  len(): [scalar]
}
HashMap<K, V> : IntoIterator<[tuple]<K, V>> {
  ${each('is_empty contains_key clear', '(): ?')}
  [indexed]: V; entry(): [entry]<K, V>; retain((K, V) => ?); len(): [scalar];
  ${each('new with_capacity', '(): this')}
  ${each('get get_mut remove insert shift_remove swap_remove', '(): Option<V>')}
  ${each('get_key_value remove_entry shift_remove_entry first_key_value last_key_value', '(): Option<[tuple]<K, V>>')}
  ${each('get_full get_full_mut get_full_mut2', '(): Option<[tuple]<[scalar], K, V>>')}
  ${each('iter iter_mut iter_mut2 drain range', '(): Iterator<[tuple]<K, V>>')}
  ${each('keys into_keys', '(): Iterator<K>')}
  ${each('values values_mut into_values', '(): Iterator<V>')}
}
[entry]<K, V> {
  Occupied: [tuple]<this>; Vacant: [tuple]<this>; and_modify((V) => ?): this; ${each('key key_mut', '(): K')}
  ${each('or_insert or_insert_with or_default get get_mut into_mut insert remove shift_remove', '(): V')}
}
${each('OccupiedEntry VacantEntry', '<K, V> = [entry]<K, V>')}
Box<T> {
  [dereferenced]: T; Borrowed: [tuple]<T>; Owned: [tuple]<T>;
  ${each('new new_unchecked from pin', '<U>(U): Box<U>')}
  clone<P>(P): P; upgrade(): Option<Box<T>>; downgrade<P>(P): P;
  ${each('as_ref as_mut deref deref_mut get_mut get_ref into_owned to_mut', '(): T')}
}
Mutex<T> {
  new<U>(U): Mutex<U>;
  ${each('lock read write try_lock try_read try_write into_inner get_mut', '(): [guard]<T>')}
}
[guard]<T> {
  [dereferenced]: T; [unwrapped]: T; [awaited]: T; Ok: [tuple]<T>;
  ${each('unwrap expect unwrap_or_else', '(): T')} map_err(): this
}
RefCell<T> {
  new<U>(U): RefCell<U>;
  ${each('borrow borrow_mut get get_mut take replace into_inner', '(): T')}
}
AsRef<T> { as_ref(): T }
Borrow<T> { borrow(): T }
Into<T> { into(): T }
OnceLock<T> { get(): Option<T>; get_or_init(): T }
${each('VecDeque HashSet BTreeSet BinaryHeap LinkedList IndexSet', '<T> = Vec<T>')}
${each('BTreeMap IndexMap', '<K, V> = HashMap<K, V>')}
${each('Rc Arc Weak Pin Cow Ref RefMut NonNull MutexGuard ManuallyDrop Lazy LazyLock', '<T> = Box<T>')}
${each('DoubleEndedIterator ExactSizeIterator', '<T> = Iterator<T>')}
RwLock<T> = Mutex<T>; Cell<T> = RefCell<T>; OnceCell<T> = OnceLock<T>;
`;

/** Types that behave as the prelude says, whichever library's path leads to them. */
export const DESCRIBED_TYPES = words(`
  Arc BTreeMap BTreeSet BinaryHeap Borrow Box Cell Cow DoubleEndedIterator ExactSizeIterator Future HashMap
  HashSet IndexMap IndexSet IntoIterator Iterator Lazy LazyLock LinkedList ManuallyDrop Mutex
  MutexGuard OccupiedEntry VacantEntry OnceCell OnceLock NonNull Option Pin Poll Rc Ref RefCell RefMut Result RwLock String Vec VecDeque Weak
`);

/** Traits that say nothing of where a value's own methods are. */
export const PLAIN_TRAITS = words(`
  Clone Copy Debug Default Display Eq Hash Ord PartialEq PartialOrd Send Sized Sync Unpin
`);

export const GLOBALS = new Set([
  ...PLAIN_TRAITS,
  ...words(`
    AsMut AsRef Drop Extend From FromIterator Into ToOwned ToString TryFrom TryInto drop size_of
    size_of_val align_of
  `),
]);

/** First segments of a path that are never the project's own. */
export const STANDARD_ROOTS = words(`
  std core alloc proc_macro bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize
`);
