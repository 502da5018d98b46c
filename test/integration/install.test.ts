// As a stranger would: from a tarball of the source, built anew, in a folder outside the checkout.
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { jsonLines, start, until, writeFiles } from '../batch/support.js';
import { objText, temporaryFolder } from '../support/bake.js';
import { box } from '../support/meshes.js';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
const top = temporaryFolder();
const [copy, installed, cwd] = ['repository', 'installed', 'work'].map((name) => join(top, name));
const meshkiln = join(installed, 'node_modules', '.bin', 'meshkiln');
// What npm tells its scripts would point an inner npm at this checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^npm_(?!config_(registry|cache|userconfig)$)/.test(name)),
);
const INSTALL = ['install', '--no-audit', '--no-fund', '--prefer-offline'];
const { peerDependencies, devDependencies } = JSON.parse(readFileSync(join(CHECKOUT, 'package.json'), 'utf8'));
const [, OLDEST_THREE, NEXT_THREE] = /^>=0\.(\d+)\.0 <0\.(\d+)\.0$/.exec(peerDependencies.three);
const IMPORTERS = { unity: /\.asmdef$/, godot: /plugin\.cfg$/ };

function run(cwd, command, ...args) {
  const { status, stdout, stderr } = spawnSync(command, args, { cwd, env, encoding: 'utf8' });
  expect(status, `${command} ${args.join(' ')}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

beforeAll(() => {
  const isSource = (path) => !/^(node_modules|dist|out|test|\.git)$/.test(relative(CHECKOUT, path));
  cpSync(CHECKOUT, copy, { recursive: true, filter: isSource });
  // These are fresh, and compiling them again would take longer than all the rest.
  for (const path of ['dist/kernels.wasm', 'dist/kernels.stamp']) cpSync(join(CHECKOUT, path), join(copy, path));
  symlinkSync(join(CHECKOUT, 'node_modules'), join(copy, 'node_modules'), 'junction');
  // Packing builds it by `prepare`, which is how npm installs from a git URL too.
  const tarball = join(copy, run(copy, 'npm', 'pack', '--silent').trim().split('\n').at(-1));
  writeFiles(installed, { 'package.json': '{}' });
  run(installed, 'npm', ...INSTALL, tarball, `three@0.${OLDEST_THREE}.0`);
}, 600_000);

test('a project that has installed it imports it', () => {
  const imports = "import { list } from 'meshkiln'; import 'meshkiln/three'; console.log((await list()).length > 0)";
  expect(run(installed, process.execPath, '--input-type=module', '-e', imports)).toBe('true\n');
});

test("the loader uses the app's own three.js, from the oldest in its range to the one that the other tests run", () => {
  const program = `import { Loader, REVISION } from 'three'; import { AssetLoader } from 'meshkiln/three';
    console.log(REVISION, new AssetLoader() instanceof Loader)`;
  expect(run(installed, process.execPath, '--input-type=module', '-e', program)).toBe(`${OLDEST_THREE} true\n`);
  expect(devDependencies.three).toBe(`0.${NEXT_THREE - 1}.0`);
});

// As after a global install, no node_modules lies above the working folder. Some package managers install no peers.
test("from any other folder, and without the app's three.js, it lists, bakes, exports and shows", async () => {
  rmSync(join(installed, 'node_modules/three'), { recursive: true });
  const codecs =
    "for (const name of ['tga', 'ktx2']) await import('./node_modules/meshkiln/dist/src/import/codecs/' + name + '.js')";
  run(installed, process.execPath, '--input-type=module', '-e', codecs);
  writeFiles(cwd, { 'slab.obj': objText(box([0.5, 0.2, 0.3])) });
  expect(run(cwd, meshkiln, 'list')).toContain('crate');
  run(cwd, meshkiln, 'new', 'post');
  const quickly = ['--quality', '0', '--atlas', '256', '--no-proof', '--workers', '1', '--json'];
  const baked = jsonLines(run(cwd, meshkiln, 'bake', 'massive-coral', 'slab.obj', 'post.ts', ...quickly));
  expect(baked.map(({ status }) => status)).toEqual(['baked', 'baked', 'baked']);

  for (const [target, importer] of Object.entries(IMPORTERS)) {
    const exported = jsonLines(run(cwd, meshkiln, 'export', 'out', '--target', target, '--out', target, '--json'));
    expect(exported.map(({ status }) => status)).toEqual(['exported', 'exported', 'exported']);
    expect(readdirSync(join(cwd, target), { recursive: true })).toContainEqual(expect.stringMatching(importer));
  }

  const { printed } = start(meshkiln, ['view', 'out', '--port', '0', '--json'], { cwd });
  await until(() => printed.stdout.includes('\n'));
  const { url } = JSON.parse(printed.stdout);
  const page = await (await fetch(url)).text();
  const scripts = [...page.matchAll(/"([^"]+\.js)"/g)].map(([, path]) => new URL(path, url));
  expect(scripts.length).toBeGreaterThan(0);
  for (const script of scripts) expect((await fetch(script)).status, script.href).toBe(200);
});
