import { once } from 'node:events';
import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Queue, QueueEvents } from 'bullmq';
import { Redis } from 'ioredis';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { planRecipes } from '../../src/batch/plan.js';
import { QUEUE_NAME } from '../../src/batch/queue/connection.js';
import { jobOf } from '../../src/batch/queue/job.js';
import { BLOCK, jsonLines, leftovers, SMALL, start, startCli, until, writeFiles } from '../batch/support.js';
import { hashOutput, meshkiln, temporaryFolder } from '../support/bake.js';
import { ASSETS, PROJECT } from './support.js';

const top = temporaryFolder();
const PASSWORD = 'correct-horse';
const urlAt = (port, password = PASSWORD) => `redis://:${password}@127.0.0.1:${port}`;
let reference;

function project(name, files = {}) {
  writeFiles(join(top, name), { ...PROJECT, ...files });
  return join(top, name);
}

/** A server that accepts connections and never answers. */
async function listen() {
  const server = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { server, port: server.address().port };
}

async function freePort() {
  const { server, port } = await listen();
  await once(server.close(), 'close');
  return port;
}

async function startRedis() {
  const port = await freePort();
  const args = ['--bind', '127.0.0.1', '--port', `${port}`, '--save', '', '--requirepass', PASSWORD, '--dir', top];
  const server = start('redis-server', args);
  await until(() => server.printed.stdout.includes('Ready to accept'));
  return { ...server, port, url: urlAt(port) };
}

async function startWorker(cwd, url, ...args) {
  const worker = startCli(cwd, 'worker', '--queue', url, '--workers', '1', ...args);
  await until(() => worker.printed.stderr.includes('taking jobs'));
  return worker;
}

const submit = (cwd, url, ...args) => startCli(cwd, 'bake', 'recipe.json', '--queue', url, '--json', ...args);
const count = (stdout, wanted) => jsonLines(stdout).filter(({ status }) => status === wanted).length;

beforeAll(() => {
  expect(meshkiln(['bake', 'recipe.json', '--workers', '1'], { cwd: project('local') }).status).toBe(0);
  reference = hashOutput(join(top, 'local/out'));
});

test('workers with their own copies of a project bake what a local run does, and then what changes', async () => {
  const { url } = await startRedis();
  const out = join(top, 'shared');
  const copies = ['submitter', 'one', 'two'].map((name) => project(name));
  const run = submit(copies[0], url);
  await until(() => run.printed.stderr.includes('waiting for a worker'));
  const workers = await Promise.all(copies.slice(1).map((copy) => startWorker(copy, url, '--out', out)));
  const first = await run.ended;
  expect([first.status, count(first.stdout, 'baked')], first.stderr).toEqual([0, ASSETS]);
  expect(first.stderr).toContain(out);
  expect(hashOutput(out)).toBe(reference);
  expect(count((await submit(copies[0], url).ended).stdout, 'cached')).toBe(ASSETS);

  for (const copy of copies) writeFiles(copy, { 'block.ts': BLOCK.replace('0.08', '0.09') });
  expect(count((await submit(copies[0], url).ended).stdout, 'baked')).toBe(ASSETS - 1);
  expect(meshkiln(['bake', 'recipe.json', '--workers', '1'], { cwd: copies[0] }).status).toBe(0);
  expect(hashOutput(out)).toBe(hashOutput(join(copies[0], 'out')));

  for (const { child, ended } of workers) {
    child.kill('SIGTERM');
    expect((await ended).status).toBe(0);
    expect(JSON.stringify([await ended, first])).not.toContain(PASSWORD);
  }
});

test("a killed worker's job goes to another", async () => {
  const { url } = await startRedis();
  const folder = project('killed', { trap: '' });
  const doomed = await startWorker(folder, url);
  const run = submit(folder, url);
  await until(() => existsSync(join(folder, 'sprung')));
  doomed.child.kill('SIGKILL');
  await doomed.ended;
  rmSync(join(folder, 'trap'));
  const heir = await startWorker(folder, url);
  const { status, stdout } = await run.ended;
  expect([status, count(stdout, 'baked')]).toEqual([0, ASSETS]);
  expect(heir.printed.stdout).toContain('baked slow');
  expect(hashOutput(join(folder, 'out'))).toBe(reference);
  expect(leftovers(join(folder, 'out'))).toEqual([]);
});

test('a worker refuses what it must not do, and goes on', async () => {
  const { url } = await startRedis();
  const outside = project('outside', { 'run.mjs': "(await import('node:fs')).writeFileSync('ran', '');" });
  const root = project('root', {
    'node_modules/tool/block.ts': BLOCK,
    'nosy.obj': `mtllib ../outside/dense.yaml\n${PROJECT['scans/slab.obj']}`,
  });
  symlinkSync(join(outside, 'scans/slab.obj'), join(root, 'link.obj'));
  await startWorker(root, url);
  const connection = new Redis(url, { maxRetriesPerRequest: null });
  const queue = new Queue(QUEUE_NAME, { connection });
  const events = new QueueEvents(QUEUE_NAME, { connection, lastEventId: '0' });
  onTestFinished(() => events.close().then(() => connection.disconnect()));

  const [block] = await planRecipes([join(root, 'block.ts')], SMALL);
  const mesh = (path) => ({ source: { kind: 'mesh', path, class: 'prop', surface: 'hard' } });
  const code = (path) => ({ source: { kind: 'module', path } });
  const resultOf = async (recipe, changes = {}) => {
    const data = { ...(await jobOf({ ...block, ...recipe }, { force: false, timeout: 60 })), ...changes };
    return (await (await queue.add('job', data)).waitUntilFinished(events)).result;
  };
  for (const [recipe, changes, cause] of [
    [{}, { engine: '0.0.1' }, /engine version 0\.0\.1/],
    [{ id: '../up' }, {}, /not valid: recipe\.id/],
    [{}, { recipe: null }, /not valid/],
    [{}, { file: { path: 'block.ts', digest: 'other' } }, /not the submitter's/],
    [code(join(outside, 'run.mjs')), {}, /below its --root/],
    [code(join(root, 'node_modules/tool/block.ts')), {}, /node_modules/],
    [mesh(join(outside, 'scans/slab.obj')), {}, /below its --root/],
    [mesh(join(root, 'link.obj')), {}, /below its --root/],
    [mesh(join(root, 'nosy.obj')), {}, /outside the worker's --root/],
  ]) {
    expect(await resultOf(recipe, changes)).toMatchObject({ status: 'failed', error: expect.stringMatching(cause) });
  }
  expect(existsSync(join(root, 'ran'))).toBe(false);
  expect(readdirSync(join(root, 'out'))).toEqual(['.meshkiln']);
  expect(await resultOf({})).toMatchObject({ status: 'baked' });
});

test('a Redis that cannot be used is an error, which holds no password', async () => {
  const [redis, silent, closed] = [await startRedis(), await listen(), await freePort()];
  onTestFinished(() => silent.server.close());
  const cases = [
    [['bake', 'crate', '--queue', urlAt(closed)], /127\.0\.0\.1:\d+ cannot be reached.*ECONNREFUSED/],
    [['worker', '--queue', urlAt(closed)], /cannot be reached/],
    [['bake', 'crate', '--queue', urlAt(silent.port)], /no answer in 6 s/],
    [['worker', '--queue', urlAt(redis.port, `${PASSWORD}-not`)], /WRONGPASS/],
    [['worker', '--queue', urlAt(closed, `a/${PASSWORD}`)], /percent-encoded/],
    [['bake', 'crate', `--queu=${urlAt(closed)}`], /unknown option/],
    [['bake', 'crate', urlAt(closed)], /--queue/],
  ];
  for (const [args, cause] of cases) {
    const { status, stdout, stderr } = await startCli(top, ...args).ended;
    expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
    expect(stdout + stderr).not.toMatch(new RegExp(`${PASSWORD}|^\\s+at `, 'm'));
  }
});

test('a Redis that dies ends the batch with an error, and its worker can still be stopped', async () => {
  const redis = await startRedis();
  const folder = project('lost', { trap: '' });
  const worker = await startWorker(folder, redis.url);
  const run = submit(folder, redis.url);
  await until(() => existsSync(join(folder, 'sprung')));
  redis.child.kill('SIGKILL');
  expect(await run.ended).toMatchObject({ status: 2, stderr: expect.stringMatching(/the queue at .* failed/) });
  worker.child.kill('SIGTERM');
  expect(await worker.ended).toMatchObject({ status: 0, stderr: expect.not.stringContaining(PASSWORD) });
});
