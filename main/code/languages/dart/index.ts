import { CONSTRUCTOR } from '../../extraction/declaration';
import { Protocol } from '../../extraction/expression';
import type { FileReader } from '../../extraction/file-reader';
import { words, type Language } from '../language';
import { definitionVisitors, extensionMemberKey } from './definitions';
import { expressionVisitors } from './expressions';
import { libraryVisitors, locateLibrary, pubspec } from './libraries';

const PRELUDE = `
Iterable<T> {
  [iterated]: T; $first: T; $last: T; $single: T; $firstOrNull: T; elementAt(): T; toList(): List<T>;
  toSet(): Set<T>; map<U>((T) => U): Iterable<U>; where((T) => ?): Iterable<T>; forEach((T) => ?);
  firstWhere((T) => ?): T; lastWhere((T) => ?): T; any((T) => ?); every((T) => ?);
  whereType<U>(): Iterable<U>; fold<U>(U, (U, T) => ?): U; take(): Iterable<T>; skip(): Iterable<T>
}
List<T> : Iterable<T> {
  [indexed]: T; $reversed: Iterable<T>; removeAt(): T; removeLast(): T; sort((T, T) => ?); removeWhere((T) => ?)
}
Set<T> : Iterable<T> {}
MapEntry<K, V> { $key: K; $value: V }
Map<K, V> {
  [indexed]: V; $keys: Iterable<K>; $values: Iterable<V>; $entries: Iterable<MapEntry<K, V>>;
  forEach((K, V) => ?); putIfAbsent(): V; remove(): V
}
Future<T> { [awaited]: T; then<U>((T) => Future<U> | U): Future<U> }
FutureOr<T> = T;
Stream<T> { [iterated]: T; $first: Future<T>; listen((T) => ?); map<U>((T) => U): Stream<U>; where((T) => ?): this }
String {}
`;

export const dartLanguages: Language[] = [
  {
    id: 'dart',
    title: 'Dart',
    family: 'dart',
    extensions: ['.dart'],
    testPaths: /(^|\/)(integration_)?test\/|_test\.dart$/,
    constructorNames: [CONSTRUCTOR],
    publicByDefault: true,
    grammar: 'dart',
    visitors: { ...definitionVisitors, ...expressionVisitors, ...libraryVisitors },
    readFile(file: FileReader): void {
      file.keepsAllValues = true;
      file.visit(0);
    },
    rules: {
      locate: locateLibrary,
      callMethod: 'call',
      protocols: { [Protocol.Indexed]: ['operator []'] },
      addsToLibraries: (name, project) => project.hasKey(extensionMemberKey(name)),
      prelude: PRELUDE,
      globals: words(`
        ArgumentError DateTime Duration Error Exception FormatException Object RegExp StateError
        StringBuffer UnimplementedError UnsupportedError Uri bool double identical int num print
      `),
    },
  },
  pubspec,
];
