import { once } from 'node:events';
import type { Command } from 'commander';
import { number } from './options.js';
import { stopSignal } from './results.js';

export function addView(program: Command): void {
  program
    .command('view')
    .description('browse a folder of packages and scenes in your browser, until stopped')
    .argument('[folder]', 'where bake put them', 'out')
    .option('--port <number>', 'on 127.0.0.1; 0 takes any (default: the first that is free from 7420)', number)
    .option('--json', 'the address as JSON')
    .action(async (folder: string, { port, json }: { port?: number; json?: boolean }) => {
      const { startViewer } = await import('../viewer/server.js');
      const viewer = await startViewer(folder, { port });
      const stopped = once(stopSignal(), 'abort');
      console.log(json ? JSON.stringify({ url: viewer.url }) : viewer.url);
      if (!json) console.error(`Open that address to see ${folder}. Ctrl-C stops the viewer.`);
      await stopped;
      await viewer.close();
    });
}
