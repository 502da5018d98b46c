// What a batch costs beyond its bakes: by its size, by its workers, when nothing has changed, and on a queue.
//   npm run bench:batch -- [--assets 1000]     It needs two free cores, and redis-server on the path.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Redis } from 'ioredis';
import { table } from '../src/cli/table.js';
import { CLI, type Cost, measureCli, startMeasured } from './command.js';
import { machine } from './harness.js';

const BLOCK = fileURLToPath(new URL('./block.js', import.meta.url));
const few = Number(parseArgs({ options: { assets: { type: 'string', default: '1000' } } }).values.assets);
const many = 10 * few;
const top = mkdtempSync(join(tmpdir(), 'meshkiln-batch-'));

const bakeBlocks = (count: number, ...args: string[]): Promise<Cost> =>
  measureCli('bake', BLOCK, '--seed', `1..${count}`, '--textures', 'shared', '--no-proof', ...args);
const bakeHere = (count: number, workers: number): Promise<Cost> =>
  bakeBlocks(count, '--workers', `${workers}`, '--out', join(top, `${count}-${workers}`));

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** CPU milliseconds for each job. The worker finds every asset baked, so jobs pass as fast as the queue allows. */
async function queueCosts(): Promise<{ redis: number; submitter: number }> {
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  const server = spawn('redis-server', ['--bind', '127.0.0.1', '--port', `${port}`, '--save', ''], { stdio: 'ignore' });
  const client = new Redis(url).on('error', () => {});
  const redisSeconds = async (): Promise<number> =>
    [...(await client.info('cpu')).matchAll(/used_cpu_(?:sys|user):([\d.]+)/g)].reduce((sum, [, s]) => sum + +s, 0);
  try {
    const before = await redisSeconds();
    const worker = startMeasured([CLI, 'worker', '--queue', url, '--workers', '1', '--out', join(top, `${many}-2`)]);
    const { cpuSeconds } = await bakeBlocks(many, '--queue', url).finally(() => worker.child.kill());
    await worker.cost;
    return { redis: (1000 * ((await redisSeconds()) - before)) / many, submitter: (1000 * cpuSeconds) / many };
  } finally {
    client.disconnect();
    server.kill();
  }
}

try {
  const [alone, small, large] = [await bakeHere(few, 1), await bakeHere(few, 2), await bakeHere(many, 2)];
  const largeAlone = await bakeHere(many, 1);
  const [smallAgain, largeAgain] = [await bakeHere(few, 2), await bakeHere(many, 2)];
  const row = (label: string, { seconds, cpuSeconds, peakMegabytes }: Cost): string[] => [
    label,
    seconds.toFixed(1),
    cpuSeconds.toFixed(1),
    peakMegabytes.toFixed(0),
  ];
  const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
  console.log(`${machine()}.`);
  console.log(
    table([
      ['', 'seconds', 'CPU seconds', 'peak MB'],
      row(`${few} assets, one worker`, alone),
      row(`${few} assets, two workers`, small),
      row(`${many} assets, one worker`, largeAlone),
      row(`${many} assets, two workers`, large),
      row(`${few} again, unchanged`, smallAgain),
      row(`${many} again, unchanged`, largeAgain),
    ]),
  );
  console.log(`Ten times the assets: ${(large.seconds / small.seconds).toFixed(1)} times the time`);
  console.log(`  and ${percent(large.peakMegabytes / small.peakMegabytes)} of the memory`);
  const gains = [alone.seconds / small.seconds, largeAlone.seconds / large.seconds];
  console.log(`Two workers: ${gains.map((gain) => gain.toFixed(2)).join(' and ')} times as fast as one`);
  console.log(
    `Again: ${percent(smallAgain.seconds / small.seconds)} and ${percent(largeAgain.seconds / large.seconds)}`,
  );
  const { redis, submitter } = await queueCosts();
  console.log(`A job on the queue: ${redis.toFixed(2)} CPU ms in Redis, ${submitter.toFixed(2)} in the submitter`);
} finally {
  rmSync(top, { recursive: true });
}
