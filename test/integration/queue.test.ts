import { once } from 'node:events';
import { appendFileSync, cpSync, existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Queue, QueueEvents } from 'bullmq';
import { Redis } from 'ioredis';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { planRecipes } from '../../src/batch/plan.js';
import { answerQuestion } from '../../src/batch/queue/consent.js';
import { jobOf, queueName } from '../../src/batch/queue/job.js';
import { Presence } from '../../src/batch/queue/presence.js';
import {
  BLOCK,
  jsonLines,
  leftovers,
  recipeText,
  SIZED,
  SMALL,
  start,
  startCli,
  until,
  writeFiles,
} from '../batch/support.js';
import { hashOutput, temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';
import { ASSETS, PROJECT } from './support.js';

const top = temporaryFolder();
bakeOnThisThread();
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

const SUBMIT = ['bake', 'recipe.json', '--json', '--queue'];
/** For a submitter that is watched, signalled or must be seen to exit. */
const submit = (cwd, url) => startCli(cwd, ...SUBMIT, url);
const submitHere = (cwd, url) => meshkilnHere([...SUBMIT, url], { cwd });
const count = (stdout, wanted) => jsonLines(stdout).filter(({ status }) => status === wanted).length;

beforeAll(async () => {
  expect((await meshkilnHere(['bake', 'recipe.json', '--workers', '1'], { cwd: project('local') })).status).toBe(0);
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
  expect(count((await submitHere(copies[0], url)).stdout, 'cached')).toBe(ASSETS);

  for (const copy of copies) writeFiles(copy, { 'block.ts': BLOCK.replace('0.08', '0.09') });
  await meshkilnHere(['lock', out]);
  const held = await meshkilnHere([...SUBMIT, url, '--force', '--replace'], { cwd: copies[0] });
  expect([held.status, count(held.stdout, 'locked')]).toEqual([0, ASSETS]);
  expect(held.stderr).toContain('block.ts has changed');
  await meshkilnHere(['lock', '--undo', out]);
  expect(hashOutput(out)).toBe(reference);
  expect(count((await submitHere(copies[0], url)).stdout, 'baked')).toBe(ASSETS - 1);
  expect((await meshkilnHere(['bake', 'recipe.json', '--workers', '1'], { cwd: copies[0] })).status).toBe(0);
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
  const run = submitHere(folder, url);
  await until(() => existsSync(join(folder, 'sprung')));
  doomed.child.kill('SIGKILL');
  await doomed.ended;
  rmSync(join(folder, 'trap'));
  const heir = await startWorker(folder, url);
  const { status, stdout } = await run;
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
  const queue = new Queue(queueName(), { connection });
  const events = new QueueEvents(queueName(), { connection, lastEventId: '0' });
  const presence = new Presence(connection, 'submitter');
  await presence.renew();
  onTestFinished(() => Promise.all([presence.leave(), events.close()]).then(() => connection.disconnect()));

  const [block] = await planRecipes([join(root, 'block.ts')], SMALL);
  const mesh = (path) => ({ source: { kind: 'mesh', path, class: 'prop', surface: 'hard' } });
  const code = (path) => ({ source: { kind: 'module', path } });
  const resultOf = async (recipe, changes = {}) => {
    const data = { ...(await jobOf({ ...block, ...recipe }, { batch: presence.id, timeout: 60 })), ...changes };
    events.removeAllListeners('progress');
    events.on('progress', (asked) => answerQuestion(connection, data.recipe, asked.data));
    return (await (await queue.add('job', data)).waitUntilFinished(events)).result;
  };
  for (const [recipe, changes, cause] of [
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

test("a worker whose copy of any file that a bake reads is not the submitter's refuses, and saves nothing", async () => {
  const { url } = await startRedis();
  const files = (kd, height) => ({
    'tile.obj': `mtllib tile.mtl\nusemtl tile\n${PROJECT['scans/slab.obj']}`,
    'tile.mtl': `newmtl tile\nKd ${kd} 0.4 0.3\n`,
    'sized.ts': SIZED,
    'sizes.json': `{ "length": ${height} }`,
    'recipe.json': recipeText({ mesh: 'tile.obj', textures: 'baked', atlas: 128 }, { archetype: 'sized.ts' }),
  });
  const [submitter, copy] = [project('asks', files(0.5, 0.4)), project('holds', files(0.1, 0.6))];
  await startWorker(top, url, '--root', copy, '--out', join(copy, 'out'));
  const errors = async (cwd) => jsonLines((await submitHere(cwd, url)).stdout).map(({ error }) => error);
  const refusals = ['tile.mtl', 'sizes.json'].map((name) => expect.stringContaining(`${name} is not the submitter's`));
  expect(await errors(submitter)).toEqual(refusals);
  expect([readdirSync(join(copy, 'out')), leftovers(join(copy, 'out'))]).toEqual([['.meshkiln'], []]);
  expect(await errors(copy)).toEqual([undefined, undefined]);
  // Now the worker has them in its cache.
  expect(await errors(submitter)).toEqual(refusals);
});

test('the jobs of a submitter that was interrupted or killed are withdrawn', async () => {
  const { url } = await startRedis();
  const folder = project('withdrawn', { 'recipe.json': recipeText({ archetype: 'block.ts', seeds: '1..2' }) });
  const connection = new Redis(url, { maxRetriesPerRequest: null });
  onTestFinished(() => connection.disconnect());
  const queue = new Queue(queueName(), { connection });
  for (const [signal, left] of [
    ['SIGINT', 0],
    ['SIGKILL', 2],
  ]) {
    const run = submit(folder, url);
    while ((await queue.getWaitingCount()) < 2) await setTimeout(20);
    run.child.kill(signal);
    await run.ended;
    expect(await queue.getWaitingCount()).toBe(left);
  }
  expect(
    (await meshkilnHere(['bake', 'recipe.json', '--set', 'length=0.7', '--workers', '1'], { cwd: folder })).status,
  ).toBe(0);
  const newer = hashOutput(join(folder, 'out'));
  const worker = await startWorker(folder, url);
  await until(() => worker.printed.stderr.includes('withdrawn block_2'));
  expect([hashOutput(join(folder, 'out')), leftovers(join(folder, 'out'))]).toEqual([newer, []]);
});

test('a worker of another build stands aside and says why, and so does the submitter until a fit one comes', async () => {
  const { url } = await startRedis();
  const folder = project('builds', { 'recipe.json': recipeText({ archetype: 'block.ts', seeds: '1..40' }) });
  const inCheckout = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
  for (const name of ['dist', 'package.json']) cpSync(inCheckout(name), join(top, 'other', name), { recursive: true });
  symlinkSync(inCheckout('node_modules'), join(top, 'other/node_modules'), 'junction');
  appendFileSync(join(top, 'other/dist/systems/bevel.js'), '// another build');
  const old = start(process.execPath, [join(top, 'other/dist/src/cli/main.js'), 'worker', '--queue', url], {
    cwd: folder,
  });
  await until(() => old.printed.stderr.includes('taking jobs'));
  const [, build] = /build (\w+)/.exec(old.printed.stderr);
  const run = submit(folder, url);
  await until(() => new RegExp(`waiting for a worker.*has .*${build}`).test(run.printed.stderr));
  await until(() => /standing aside.*it is for meshkiln/.test(old.printed.stderr));
  await startWorker(folder, url);
  const { status, stdout } = await run.ended;
  expect([status, count(stdout, 'baked'), old.printed.stdout]).toEqual([0, 40, '']);
});

test('a Redis that cannot be used is an error, which holds no password', async () => {
  const [redis, silent, closed] = [await startRedis(), await listen(), await freePort()];
  onTestFinished(() => silent.server.close());
  // A socket that is left open would keep the process alive, so these have one of their own.
  const connecting = [
    [['bake', 'crate', '--queue', urlAt(closed)], /127\.0\.0\.1:\d+ cannot be reached.*ECONNREFUSED/],
    [['worker', '--queue', urlAt(closed)], /cannot be reached/],
    [['bake', 'crate', '--queue', urlAt(silent.port)], /no answer in 6 s/],
    [['worker', '--queue', urlAt(redis.port, `${PASSWORD}-not`)], /WRONGPASS/],
  ];
  const mistyped = [
    [['worker', '--queue', urlAt(closed, `a/${PASSWORD}`)], /percent-encoded/],
    [['bake', 'crate', `--queu=${urlAt(closed)}`], /unknown option/],
    [['bake', 'crate', urlAt(closed)], /--queue/],
  ];
  const expectRefusal = ({ status, stdout, stderr }, cause) => {
    expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
    expect(stdout + stderr).not.toMatch(new RegExp(`${PASSWORD}|^\\s+at `, 'm'));
  };
  for (const [args, cause] of mistyped) expectRefusal(await meshkilnHere(args, { cwd: top }), cause);
  await Promise.all(connecting.map(async ([args, cause]) => expectRefusal(await startCli(top, ...args).ended, cause)));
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
