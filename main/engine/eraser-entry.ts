import { serveErasures } from '../history';
import { eraseAnchoredCode, withoutNote } from '../notes';

/** The thread that erases history and notes in backups. */
serveErasures(eraseAnchoredCode, withoutNote);
