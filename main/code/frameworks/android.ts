import { alike, type Framework } from './reading/framework';

/** Jetpack's and Koin's functions, which give the type that they are asked for. */
export const android: Framework = {
  id: 'android',
  families: ['jvm'],
  library: {
    modules: /^(androidx\.(hilt|lifecycle|activity|fragment|compose\.runtime)|org\.koin)\b/,
    types: `
      ${alike('hiltViewModel viewModel koinViewModel koinInject', '<T>(): T')}
      ${alike('viewModels activityViewModels inject', '<T>(): Lazy<T>')}
      ViewModelProvider { get<T>(ClassToken<T>): T }
      LiveData<T> { getValue(): T; $value: T } MutableLiveData<T> : LiveData<T> {}
    `,
  },
};
