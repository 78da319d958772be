import { declared } from '../extraction/drafts';
import { listen } from '../extraction/shared';
import { forNames, type Framework } from './reading/framework';
import { listensByName, sendsByName } from './reading/messages';

const COMMANDS = 'tauri commands';
const EVENTS = 'tauri events';

export const tauri: Framework = {
  id: 'tauri',
  families: ['javascript', 'rust'],
  mentions: /tauri|__TAURI/,
  annotations: {
    command(reader, command) {
      listen(reader.file, COMMANDS, command.name, declared(command));
      reader.mark(command, 'handler');
    },
  },
  calls: {
    ...forNames('invoke TAURI_INVOKE', sendsByName(COMMANDS)),
    ...forNames('emit emit_all', sendsByName(EVENTS)),
    ...forNames('listen once', listensByName(EVENTS, /^/)),
  },
};
