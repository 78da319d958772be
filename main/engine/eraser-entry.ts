import { serveErasures } from '../history';
import { eraseAnchoredCode } from '../notes';

/** The thread that erases history in backups. */
serveErasures(eraseAnchoredCode);
