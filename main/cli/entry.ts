#!/usr/bin/env node
import { runCommandLine } from './program';

// A reader such as `head` may leave early.
process.stdout.on('error', () => process.exit());
process.exitCode = await runCommandLine(process.argv.slice(2));
