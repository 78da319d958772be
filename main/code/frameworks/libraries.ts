/** Libraries of which all that matters is the types that pass through them. */
import { alike, type Framework } from './reading/framework';

function library(id: string, family: string, modules: RegExp, types: string): Framework {
  return { id, families: [family], library: { modules, types } };
}

export const libraries: Framework[] = [
  library(
    'sqlalchemy',
    'python',
    /^(sqlalchemy|sqlmodel)\b/,
    `
    Session { __enter__(): this; get<T>(Class<T>): T; query<T>(Class<T>): Query<T>; scalar<T>(Select<T>): T; scalars<T>(Select<T>): Query<T> }
    Query<T> {
      [iterated]: T; all(): list<T>; ${alike('get first one one_or_none', '(): T')}
      ${alike('filter filter_by order_by join options limit offset', '(): this')}
    }
    Select<T> { ${alike('where filter filter_by order_by join options limit offset', '(): this')} }
    select<T>(Class<T>): Select<T>
  `,
  ),
  library(
    'typeorm',
    'javascript',
    /^typeorm$/,
    `
    Repository<T> {
      ${alike('findOne findOneBy findOneOrFail findOneByOrFail', '(): Promise<T>')}
      ${alike('find findBy', '(): Promise<Array<T>>')}
    }
    DataSource { getRepository<T>(Class<T>): Repository<T> }
  `,
  ),
  library(
    'rxjs',
    'javascript',
    /^rxjs$/,
    `
    Observable<T> { subscribe((T) => ?) }
    Subject<T> : Observable<T> { asObservable(): Observable<T> }
    BehaviorSubject<T> : Subject<T> { value: T; getValue(): T }
    ${alike('firstValueFrom lastValueFrom', '<T>(Observable<T>): Promise<T>')}
  `,
  ),
  library(
    'json',
    'jvm',
    /^com\.(fasterxml\.jackson\.databind|google\.gson)$/,
    `
    ${alike('ObjectMapper Gson', ` { ${alike('readValue convertValue fromJson', '<T>(?, ClassToken<T>): T')} }`)}
  `,
  ),
  library(
    'injection',
    'jvm',
    /^((jakarta|javax)\.(inject|persistence)|com\.google\.inject)$/,
    `
    Provider<T> { get(): T }
    Injector { getInstance<T>(ClassToken<T>): T }
    EntityManager { ${alike('find getReference', '<T>(ClassToken<T>): T')} merge<T>(T): T }
  `,
  ),
  library(
    'mockito',
    'jvm',
    /^org\.mockito$/,
    'Mockito { mock<T>(ClassToken<T>): T; spy<T>(ClassToken<T> | T): T; verify<T>(T): T }',
  ),
];
