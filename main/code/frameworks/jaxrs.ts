import { HTTP_METHODS } from '../extraction/http-sites';
import type { Framework } from './reading/framework';

export const jaxrs: Framework = {
  id: 'jax-rs',
  families: ['jvm'],
  mentions: /\b(jakarta|javax)\.ws\.rs\b|\bimplements \w+(Resource|Api)\b/,
  controllers: {
    prefix: /^Path$/,
    route: new RegExp(`^(?:(${HTTP_METHODS.join('|')})|Path)$`),
    requests: /^RegisterRestClient$/,
    needsMethod: true,
  },
  annotations: {
    ApplicationPath(reader, _type, annotation) {
      reader.note(
        { role: 'prefix', path: reader.templates.path(annotation.argument(0)) ?? '' },
        annotation.node,
      );
    },
  },
};
