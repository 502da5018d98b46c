// Runs the command line as a user would, and measures the whole process.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../src/cli/main.js', import.meta.url));
const USAGE = new URL('./usage.js', import.meta.url).href;

export interface Cost {
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly peakMegabytes: number;
}

export function startMeasured(args: readonly string[]): { child: ChildProcess; cost: Promise<Cost> } {
  const start = performance.now();
  const child = spawn(process.execPath, ['--import', USAGE, ...args], { stdio: ['ignore', 'ignore', 'pipe', 'pipe'] });
  const endings = [once(child, 'close'), text(child.stdio[2] as Readable), text(child.stdio[3] as Readable)] as const;
  const cost = Promise.all(endings).then(([[status], complaints, report]): Cost => {
    if (status !== 0) throw new Error(`${args.join(' ')} ended with ${status}: ${complaints}`);
    const { userCPUTime, systemCPUTime, maxRSS }: NodeJS.ResourceUsage = JSON.parse(report);
    return {
      seconds: (performance.now() - start) / 1000,
      cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
      peakMegabytes: maxRSS / 1024,
    };
  });
  return { child, cost };
}

export const measureCli = (...args: string[]): Promise<Cost> => startMeasured([CLI, ...args]).cost;
