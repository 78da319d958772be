import type { Draft } from '../extraction/drafts';
import { forNames, type Framework } from './reading/framework';
import { methodsOf } from './reading/members';
import { listenByType, sendsByType } from './reading/messages';

export const entityFramework: Framework = {
  id: 'entity-framework',
  families: ['dotnet'],
  library: {
    modules: /^(Microsoft\.EntityFrameworkCore|System\.Data\.Entity)$/,
    types: `
      DbContext { Set<T>(): DbSet<T> }
      DbSet<T> : IQueryable<T> { Find(): T; FindAsync(): Task<T> }
    `,
  },
};

const MESSAGES = 'mediatr';

/** MediatR, and MassTransit's consumers, which are found by the type of the message too. */
export const mediatr: Framework = {
  id: 'mediatr',
  families: ['dotnet'],
  mentions: /Mediat|mediator|\bI(Sender|Publisher|\w*Handler<|Consumer<|PublishEndpoint)/,
  calls: forNames('Send Publish', sendsByType(MESSAGES)),
  readFile(reader) {
    for (const type of reader.types()) {
      if (!/\bI\w*(Handler|Consumer)</.test(reader.symbolOf(type).signature)) continue;
      for (const method of methodsOf(type)) {
        const message = method.parameters?.[0]?.values?.[0];
        const context = message?.[0] === 'instance' ? (message[1] as Draft) : undefined;
        if (method.name === 'Handle') listenByType(reader.file, MESSAGES, method);
        else if (method.name === 'Consume' && context?.[0] === 'generic')
          listenByType(reader.file, MESSAGES, method, context[2] as Draft);
      }
    }
  },
};
