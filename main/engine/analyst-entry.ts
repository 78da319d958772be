import { codeAnalyses, serveAnalyses } from '../code';
import { projectLayout } from '../notes';

/** The thread that runs whole-graph analyses. A feature adds its own to this list. */
serveAnalyses([...codeAnalyses, projectLayout]);
