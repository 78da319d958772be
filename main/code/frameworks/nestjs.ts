import { declared } from '../extraction/drafts';
import { listen } from '../extraction/shared';
import { EVENTS } from './emitters';
import type { Framework } from './reading/framework';
import { messageName } from './reading/messages';

export const nestjs: Framework = {
  id: 'nestjs',
  families: ['javascript'],
  mentions: /@(Controller|OnEvent)\b|setGlobalPrefix|@nestjs\/common/,
  controllers: {
    prefix: /^Controller$/,
    serves: /^Controller$/,
    route: /^(?:(Get|Post|Put|Patch|Delete|Head|Options)|All|Sse)$/,
  },
  calls: {
    setGlobalPrefix(reader, call) {
      reader.note(
        { role: 'prefix', path: reader.templates.path(call.argument(0)) ?? '' },
        call.site,
      );
      return true;
    },
  },
  annotations: {
    OnEvent(reader, method, annotation) {
      const name = messageName(reader, annotation.argument(0));
      if (name) listen(reader.file, EVENTS, name, declared(method));
    },
  },
  callbacks: /^(onModule(Init|Destroy)|(on|before)Application(Bootstrap|Shutdown))$/,
};
