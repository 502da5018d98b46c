// Whatever is run, and wherever it is killed, a file that is not meshkiln's stays as it is.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { createRandom } from '../../src/authoring/random.js';
import { start } from '../batch/support.js';
import { CLI, temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';

const top = temporaryFolder();
bakeOnThisThread();
const FIXTURES = fileURLToPath(new URL('../fixtures/0.1.0', import.meta.url));
const DIE = fileURLToPath(new URL('../support/die.cjs', import.meta.url));
const SEEDS = (process.env.SEEDS ?? '1').split(',').map(Number);
const STEPS = 12;

/** Some look like ours. */
const NAMES = [
  'notes.txt',
  '.DS_Store',
  'GEN_gauge_1.glb.meta',
  'GEN_gauge_1.blend',
  'proof/final.png',
  'old/GEN_gauge_1.glb',
  'TX_gauge_1_LOD0_Decal.png',
  'MAT_gauge_1_mine_LOD0.tres',
  'Dump_gauge_9.bin',
];
const BAKE = ['bake', 'recipe.yaml', '--out', 'baked', '--workers', '1'];
const exportTo = (target) => ['export', 'baked', '--target', target, '--out', `exported/${target}`];

function commandOf(random) {
  const bake = [...BAKE, '--set', `length=${random.pick([0.2, 0.3])}`, '--textures', random.pick(['baked', 'shared'])];
  return random.pick([
    bake,
    bake,
    [...bake, '--force', '--replace'],
    [...bake, '--set', 'loose=true'],
    exportTo('godot'),
    exportTo('godot'),
    exportTo('unity'),
  ]);
}

test.each(SEEDS)('foreign files outlast random commands, some of them killed: seed %i', async (seed) => {
  const random = createRandom(seed)('commands');
  const cwd = join(top, `${seed}`);
  cpSync(FIXTURES, cwd, { recursive: true });
  const foreign = new Map();
  const run = (args) => meshkilnHere(args, { cwd });
  const runToDie = (args, dieAt) =>
    start(process.execPath, ['--require', DIE, CLI, ...args], { cwd, env: { ...process.env, DIE_AT: `${dieAt}` } })
      .ended;
  const plant = () => {
    const folders = readdirSync(cwd, { recursive: true }).filter(
      (name) => !/staging\/./.test(name) && statSync(join(cwd, name)).isDirectory(),
    );
    const side = random.pick(['baked', 'exported/godot', 'exported/unity/Assets']);
    const path = join(cwd, random.pick(folders.filter((name) => name.startsWith(side)).sort()), random.pick(NAMES));
    if (existsSync(path)) return;
    mkdirSync(dirname(path), { recursive: true });
    foreign.set(path, `file ${foreign.size}`);
    writeFileSync(path, foreign.get(path));
    utimesSync(path, 0, 0);
  };
  let killed = 0;
  for (let step = 0; step < STEPS; step++) {
    for (let count = 0; count < 10; count++) plant();
    const command = commandOf(random);
    const { status, stderr } = await (step % 2 ? runToDie(command, random.integer(1, 6)) : run(command));
    killed += Number(status === null);
    expect(stderr).not.toMatch(/--replace|^\s+at /m);
    for (const [path, text] of foreign) expect(readFileSync(path, 'utf8'), command.join(' ')).toBe(text);
  }
  expect(killed).toBeGreaterThan(1);
  for (const command of [BAKE, ['validate', 'baked'], exportTo('godot'), exportTo('unity')])
    expect(await run(command)).toMatchObject({ status: 0, stderr: expect.not.stringContaining('--replace') });
});
