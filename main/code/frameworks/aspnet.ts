import { forNames, type Framework } from './reading/framework';
import { addRoute, createsGroup } from './routing';

export const aspNet: Framework = {
  id: 'aspnet',
  families: ['dotnet'],
  mentions: /[[ ](Http[A-Z]\w+|Route)\b|\.Map[A-Z]|Controller\b/,
  controllers: {
    prefix: /^Route(Prefix)?$/,
    route: /^(?:Http(Get|Post|Put|Patch|Delete|Head|Options)|Route)$/,
    absolute: /^~?\//,
    tokens: (controller, action) => ({
      '[controller]': controller.replace(/Controller$/, ''),
      '[action]': action.replace(/Async$/, ''),
    }),
  },
  calls: {
    ...forNames('MapGet MapPost MapPut MapPatch MapDelete', (reader, call) => {
      const path = call.arguments.length > 1 ? reader.templates.path(call.argument(0)) : undefined;
      return path === undefined ? undefined : addRoute(reader, call, path) && true;
    }),
    MapGroup: createsGroup,
  },
};
