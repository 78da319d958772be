import { words } from '../language';

/** Types of the standard library and Foundation that projects often extend. */
const EXTENDED = words(`
  Bool Int Double Character Data Date URL URLRequest URLResponse HTTPURLResponse URLSession UUID
  URLSessionConfiguration URLSessionTask URLComponents DispatchQueue OperationQueue Bundle Notification
  NotificationCenter FileManager JSONDecoder JSONEncoder CharacterSet NSLock NSNumber Error View
`);

export const PRELUDE = `
Sequence<T> {
  [iterated]: T; $first: T; $last: T; $count: Int; $isEmpty: Bool; $lazy: this;
  forEach((T) => ?); map<U>((T) => U): Array<U>; compactMap<U>((T) => U): Array<U>;
  flatMap((T) => ?): Array<?>; filter((T) => ?): Array<T>; first((T) => ?): T; last((T) => ?): T;
  contains((T) => ?): Bool; allSatisfy((T) => ?): Bool; firstIndex((T) => ?): Int;
  sorted((T, T) => ?): Array<T>; min((T, T) => ?): T; max((T, T) => ?): T; reversed(): Array<T>;
  reduce<U>(U, (U, T) => ?): U; enumerated(): Array<Tuple<Int, T>>; joined(): String;
  dropFirst(): Array<T>; dropLast(): Array<T>; prefix(): Array<T>; suffix(): Array<T>
}
Collection<T> : Sequence<T> {}
Array<T> : Collection<T> {
  [indexed](): T; append(T); removeFirst(): T; removeLast(): T; popLast(): T; remove(): T
}
Set<T> : Collection<T> { insert(T) }
Dictionary<K, V> : Collection<Tuple<K, V>> {
  [indexed](): V; $keys: Array<K>; $values: Array<V>; removeValue(): V
}
Tuple<A, B, C, D> { 0: A; 1: B; 2: C; 3: D; $key: A; $value: B }
Optional<T> = T;
Result<T, E> { get(): T }
XCTestExpectation {} XCTestCase { expectation(): XCTestExpectation }
String : Collection<Character> { lowercased(): String; uppercased(): String }
${[...EXTENDED].map((name) => `${name} {}`).join('\n')}
`;

export const GLOBALS = words(`
  print debugPrint assert assertionFailure precondition preconditionFailure fatalError min max abs
  zip stride swap type withCheckedContinuation withCheckedThrowingContinuation Task Void Float UInt
  Int8 Int16 Int32 Int64 UInt8 UInt16 UInt32 UInt64 Substring TimeInterval NSObject
  XCTAssert XCTAssertEqual XCTAssertNotEqual XCTAssertTrue XCTAssertFalse XCTAssertNil
  XCTAssertNotNil XCTAssertThrowsError XCTFail XCTUnwrap
`);
