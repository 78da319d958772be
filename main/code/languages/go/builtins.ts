import { builtin } from '../../extraction/drafts';
import { words } from '../language';

/** What the first variable of a `range` loop holds; the second is what is iterated. */
export const RANGE_KEY = '[key]';

/** A number, a string or a truth value. None has methods. */
export const BASIC = builtin('[basic]');

// The names in brackets cannot be spelled in Go, so they hide nothing.
export const PRELUDE = `
[basic] { [key]: [basic]; [iterated]: [basic]; [indexed]: [basic] }
[slice]<T> { [key]: [basic]; [iterated]: T; [indexed]: T }
[map]<K, V> { [key]: K; [iterated]: V; [indexed]: V }
[chan]<T> { [key]: T }
[results]<A, B, C, D, E, F, G, H> { 0: A; 1: B; 2: C; 3: D; 4: E; 5: F; 6: G; 7: H }
[sequence]<K, V> { [key]: K; [iterated]: V }
[pointer]<T> { Load(): T; Swap(): T; Value(): T }
string = [basic]; bool = [basic]; byte = [basic]; rune = [basic]; int = [basic];
len(): [basic]; cap(): [basic];
append<S>(S): S
min<T>(T): T
max<T>(T): T
[iter] { Seq<V> = [sequence]<V, ?>; Seq2<K, V> = [sequence]<K, V> }
[atomic] { Pointer<T> = [pointer]<T> }
[cmp] { Or<T>(T): T }
[slices] {
  Clone<S>(S): S; Clip<S>(S): S; Grow<S>(S): S; Compact<S>(S): S; CompactFunc<S>(S): S;
  Concat<S>(S): S; Delete<S>(S): S; DeleteFunc<S>(S): S; Insert<S>(S): S; Replace<S>(S): S;
  Repeat<S>(S): S; AppendSeq<S>(S): S; Chunk<S>(S): [sequence]<S, ?>;
  Min<T>([slice]<T>): T; Max<T>([slice]<T>): T; MinFunc<T>([slice]<T>): T; MaxFunc<T>([slice]<T>): T;
  All<T>([slice]<T>): [sequence]<[basic], T>; Backward<T>([slice]<T>): [sequence]<[basic], T>;
  Values<T>([slice]<T>): [sequence]<T, ?>; Collect<T>([sequence]<T, ?>): [slice]<T>;
  Sorted<T>([sequence]<T, ?>): [slice]<T>; SortedFunc<T>([sequence]<T, ?>): [slice]<T>;
  SortedStableFunc<T>([sequence]<T, ?>): [slice]<T>
}
[maps] {
  Clone<M>(M): M; All<K, V>([map]<K, V>): [sequence]<K, V>;
  Keys<K>([map]<K, ?>): [sequence]<K, ?>; Values<V>([map]<?, V>): [sequence]<V, ?>;
  Collect<K, V>([sequence]<K, V>): [map]<K, V>
}
`;

/** The generic packages of the standard library, by their names in the prelude. */
export const DESCRIBED_PACKAGES = new Map([
  ['cmp', '[cmp]'],
  ['iter', '[iter]'],
  ['maps', '[maps]'],
  ['slices', '[slices]'],
  ['sync/atomic', '[atomic]'],
]);

export const GLOBALS = words(`
  any comparable error complex64 complex128 float32 float64 int8 int16 int32 int64 uint uint8
  uint16 uint32 uint64 uintptr clear close complex copy delete imag make new panic print println
  real recover
`);

/** The first segments of the standard library's import paths. */
export const STANDARD_ROOTS = words(`
  C archive bufio bytes cmp compress container context crypto database debug embed encoding errors
  expvar flag fmt go hash html image index io iter log maps math mime net os path plugin reflect
  regexp runtime slices sort strconv strings structs sync syscall testing text time unicode unique
  unsafe weak
`);

const METHOD_SHAPES: Record<string, string> = {
  Error: '()(string)',
  String: '()(string)',
  Close: '()(error)',
  Read: '([]uint8)(int,error)',
  Write: '([]uint8)(int,error)',
  Seek: '(int64,int)(int64,error)',
  ServeHTTP: '(ResponseWriter,*Request)()',
};

/** The methods of the standard interfaces that projects often embed, each with its shape. */
export const STANDARD_INTERFACES = new Map(
  Object.entries({
    error: ['Error'],
    'fmt.Stringer': ['String'],
    'http.Handler': ['ServeHTTP'],
    'io.Closer': ['Close'],
    'io.Reader': ['Read'],
    'io.Seeker': ['Seek'],
    'io.Writer': ['Write'],
    'io.ReadCloser': ['Read', 'Close'],
    'io.ReadSeeker': ['Read', 'Seek'],
    'io.ReadWriter': ['Read', 'Write'],
    'io.WriteCloser': ['Write', 'Close'],
    'io.ReadWriteCloser': ['Read', 'Write', 'Close'],
  }).map(([type, names]) => [type, names.map((name) => ({ name, shape: METHOD_SHAPES[name] }))]),
);
