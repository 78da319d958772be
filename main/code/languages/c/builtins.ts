import { words } from '../language';

/** What `->` and `*` reach in a smart pointer, an iterator or an optional. */
export const POINTEE = '[pointee]';

export const PRELUDE = `
double {} int : double {} bool : int {} char : int {}
string_view { substr(): this; data(): cstring; size(): int; length(): int }
string : string_view { c_str(): cstring; append(): this; assign(): this }
cstring : string { [indexed]: char }
size_t = int; uint32_t = int; uint64_t = int; int32_t = int; int64_t = int;
to_string(): string
Pointer<T> { [pointee]: T; [indexed]: T; [iterated]: T }
unique_ptr<T> : Pointer<T> { get(): T; release(): T }
shared_ptr<T> : Pointer<T> { get(): T }
weak_ptr<T> { lock(): shared_ptr<T> }
optional<T> : Pointer<T> { value(): T; value_or(): T }
atomic<T> { load(): T; exchange(): T }
reference_wrapper<T> { get(): T }
function<F> = F;
pair<A, B> { first: A; second: B; 0: A; 1: B }
tuple<A, B, C, D> { 0: A; 1: B; 2: C; 3: D }
Range<T> {
  [iterated]: T; iterator = Pointer<T>; const_iterator = Pointer<T>; value_type = T; size(): int;
  begin(): Pointer<T>; end(): Pointer<T>; cbegin(): Pointer<T>; rbegin(): Pointer<T>;
  find(): Pointer<T>; lower_bound(): Pointer<T>; upper_bound(): Pointer<T>; erase(): Pointer<T>
}
vector<T> : Range<T> {
  [indexed]: T; at(): T; front(): T; back(): T; top(): T; data(): T; emplace_back(): T
}
array<T> = vector<T>; deque<T> = vector<T>; list<T> = vector<T>; span<T> = vector<T>;
stack<T> = vector<T>; queue<T> = vector<T>; priority_queue<T> = vector<T>;
initializer_list<T> = vector<T>; forward_list<T> = vector<T>;
set<T> : Range<T> {}
multiset<T> = set<T>; unordered_set<T> = set<T>;
map<K, V> : Range<pair<K, V>> { [indexed]: V; at(): V }
multimap<K, V> = map<K, V>; unordered_map<K, V> = map<K, V>;
make_unique<T>(): unique_ptr<T>
make_shared<T>(): shared_ptr<T>
make_pair<A, B>(A, B): pair<A, B>
static_pointer_cast<T>(): shared_ptr<T>
dynamic_pointer_cast<T>(): shared_ptr<T>
move<T>(T): T
forward<T>(T): T
find_if<T>(T): T
`;

export const GLOBALS = words(`
  std assert static_assert offsetof va_start va_end va_arg va_copy abort exit atexit getenv system
  malloc calloc realloc free memcpy memmove memset memcmp memchr qsort bsearch abs labs rand srand
  strlen strnlen strcmp strncmp strcasecmp strcpy strncpy strcat strncat strdup strchr strrchr
  strstr strtok strspn strcspn strerror strtol strtoul strtoll strtoull strtod atoi atol atof
  printf fprintf sprintf snprintf vprintf vfprintf vsnprintf scanf sscanf fscanf puts fputs putc
  fputc putchar getc fgetc fgets getchar perror fopen fdopen fclose fread fwrite fflush fseek ftell
  feof ferror isalpha isdigit isalnum isspace isupper islower isprint isxdigit toupper tolower
  sqrt pow floor ceil fabs sin cos exp setjmp longjmp open close read write lseek stat fstat unlink
`);
