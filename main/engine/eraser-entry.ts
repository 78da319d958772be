import { serveErasures } from '../history';
import { eraseAnchoredCode, withoutNote } from '../notes';
import { hasTable } from '../platform/rewriting';
import { deleteSessions } from '../sessions';

/** The thread that erases history and notes in backups. */
serveErasures(
  eraseAnchoredCode,
  withoutNote,
  (copy, repoId) => hasTable(copy, 'sessions') && deleteSessions(copy, 'repo_id =', repoId),
);
