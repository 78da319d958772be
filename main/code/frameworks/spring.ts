import type { Draft } from '../extraction/drafts';
import { alike, forNames, type AnnotationReader, type Framework } from './reading/framework';
import { listenByType, sendsByType } from './reading/messages';

const EVENTS = 'spring events';

const TYPES = `
Repository<T, ID> {}
CrudRepository<T, ID> : Repository<T, ID> {
  ${alike('findById findOne', '(): Optional<T>')}
  ${alike('save saveAndFlush getById getOne getReferenceById', '(): T')}
  ${alike('findAll findAllById saveAll', '(): Results<T>')}
}
${alike('JpaRepository ListCrudRepository PagingAndSortingRepository MongoRepository', '<T, ID> : CrudRepository<T, ID> {}')}
Results<T> : Iterable<T> { get(): T; [indexed]: T; getContent(): List<T>; $content: List<T> }
Slice<T> : Results<T> {}
Page<T> : Slice<T> {}
BeanFactory { getBean<T>(ClassToken<T>): T; getBean<T>(?, ClassToken<T>): T }
${alike('ApplicationContext ConfigurableApplicationContext AnnotationConfigApplicationContext WebApplicationContext', ' = BeanFactory')}
SpringApplication { run(): BeanFactory }
ObjectProvider<T> { ${alike('getObject getIfAvailable getIfUnique', '(): T')} }
ResponseEntity<T> { getBody(): T; $body: T }
`;

export const spring: Framework = {
  id: 'spring',
  families: ['jvm'],
  library: { modules: /^org\.springframework\b/, types: TYPES },
  mentions: /Controller\b|Mapping\b|Event|ApplicationListener/,
  controllers: {
    prefix: /^RequestMapping$/,
    serves: /Controller$/,
    requests: /^FeignClient$/,
    route: /^(?:(Get|Post|Put|Patch|Delete|Head|Options)|Request)Mapping$/,
  },
  calls: forNames('publishEvent registerEvent', sendsByType(EVENTS)),
  annotations: forNames<AnnotationReader>(
    'EventListener TransactionalEventListener ApplicationModuleListener',
    ({ file, tree }, method, annotation) => {
      const given = annotation.arguments[0] ?? annotation.option('value', 'classes');
      const tokens = tree.type(given).includes('array') ? tree.children(given) : [given];
      const types = tokens
        .filter((node) => tree.type(node) === 'class_literal')
        .map((node): Draft | undefined => file.values[tree.firstChild(node)]);
      for (const type of types.length > 0 ? types : [undefined])
        listenByType(file, EVENTS, method, type);
    },
  ),
  readFile({ file }) {
    for (const method of file.roots)
      if (method.name === 'onApplicationEvent') listenByType(file, EVENTS, method);
  },
};
