import { forNames, type CallReader, type Framework } from './reading/framework';
import { listenAt, messageName } from './reading/messages';

export const EVENTS = 'events';

/** So many objects have these that only the same emitter makes a listener of one worth naming. */
const COMMON =
  /^(error|data|end|close|finish|open|message|(dis)?connect(ion)?|drain|exit|readable|click|change|input|load|ready|update|start|stop|done|request|response|timeout|abort|line)$/;

const readListener: CallReader = (reader, call) => {
  const name = messageName(reader, call.argument(0));
  if (!name || !call.receiver) return;
  // Without `emit` in the project nothing would lead to it, so a library's event makes no symbol.
  const isInline = /function/.test(reader.tree.type(call.argument(-1)));
  const isBus = /(bus|emitter|events?|hub|dispatcher|mitt)$/i.test(call.receiverText);
  if (
    !isInline ||
    isBus ||
    (!COMMON.test(name) &&
      /^(this|[\w$]+)$/.test(call.receiverText) &&
      !LIBRARY_OBJECT.test(call.receiverText))
  ) {
    listenAt(reader, call, EVENTS, name, call.receiver);
  }
};

const LIBRARY_OBJECT =
  /^(process|app|win(dow)?|document|page|cy|child|stream|re[qs]|program|webContents)$/;

/** Node's `EventEmitter` and all that is used like it. */
export const emitters: Framework = {
  id: 'events',
  families: ['javascript'],
  mentions: /\.\$?(on|once|addListener|emit|emitAsync)\(/,
  calls: {
    ...forNames('on once addListener $on $once', readListener),
    ...forNames('emit emitAsync $emit', (reader, call) => {
      const name = messageName(reader, call.argument(0));
      if (!name || !call.receiver || (call.name === '$emit' && call.receiverText === 'this'))
        return;
      reader.file.imply(
        ['sent', EVENTS, name, call.receiver],
        call.site,
        COMMON.test(name) ? 'implied' : 'possibly',
      );
    }),
  },
};
