import { alike, type Framework } from './reading/framework';

/** Flutter, and the packages through which its widgets reach their state. */
export const flutter: Framework = {
  id: 'flutter',
  families: ['dart'],
  library: {
    modules: /^package:(flutter|provider|flutter_bloc|bloc|get_it)\//,
    types: `
      State<T> { $widget: T; $context: BuildContext }
      BuildContext { ... ${alike('read watch findAncestorStateOfType dependOnInheritedWidgetOfExactType', '<T>(): T')} }
      ${alike('Provider BlocProvider RepositoryProvider', ' { of<T>(): T }')}
      ValueNotifier<T> { $value: T } Cubit<T> { $state: T } Bloc<E, T> { $state: T }
      GetIt { $instance: GetIt; $I: GetIt; call<T>(): T; get<T>(): T }
    `,
  },
};
