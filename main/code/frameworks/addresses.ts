import type { Framework } from './reading/framework';
import { ADDRESS_NAME } from '../extraction/http-sites';

/** Base URLs and prefixes that one file defines and others use. */
export const addresses: Framework = {
  id: 'address',
  families: ['javascript', 'python', 'go', 'rust'],
  // It looks back from the quote, as there are far fewer of those than of the words.
  mentions:
    /["'`](?=\/|https?:)(?<=(ur[li]|base|prefix|api|path|route|endpoint)\w*["'\]]* *[:=].{1,81})/i,
  readFile(reader) {
    for (const { name, node, value } of reader.templates.lasting()) {
      const path = ADDRESS_NAME.test(name) ? reader.templates.of(value) : undefined;
      if (path && /^(\/|https?:\/\/|\{\w+\}\/)/.test(path)) {
        reader.note({ role: 'address', method: name, path }, node);
      }
    }
  },
};
