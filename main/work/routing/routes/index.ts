import { AUDIT, BROWSE, DEBUG } from './checking';
import { CLARIFY, FETCH, HELP } from './conversation';
import { DIRECT_EDIT, ERRAND, EXECUTE, PLAN } from './doing';
import { MAP } from './map';
import { RESEARCH } from './research';
import type { Route } from './route';
import { BRAINSTORM, COUNCIL } from './thinking';

/** Two entries may share a name, when unlike requests take one route. */
export const DEFAULT_ROUTES: readonly Route[] = [
  DEBUG,
  BRAINSTORM,
  EXECUTE,
  RESEARCH,
  MAP,
  COUNCIL,
  AUDIT,
  BROWSE,
  FETCH,
  DIRECT_EDIT,
  ERRAND,
  PLAN,
  CLARIFY,
  HELP,
];
