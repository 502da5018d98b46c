#!/usr/bin/env node
import { restrainOptimiser } from './optimiser.js';
import { runProgram } from './program.js';
import { WATCHED } from './results.js';

restrainOptimiser();

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const run = (): Promise<void> => runProgram(process.argv.slice(2));
if (process.env[WATCHED] && process.send) await (await import('./watched.js')).serveWatcher(run);
else await run();
