// What a user on Windows types, and what its programs can open.
import { existsSync, readdirSync } from 'node:fs';
import { join, win32 } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { MAX_NAME_LENGTH, MAX_SEED } from '../../src/batch/limits.js';
import { clipNames } from '../../src/export/description.js';
import { longPathNotices } from '../../src/export/long-paths.js';
import { expandPattern, splitPattern } from '../../src/io/patterns.js';
import { windowsFaultOf } from '../../src/io/windows.js';
import { jsonLines, writeFiles } from '../batch/support.js';
import { objText, temporaryFolder } from '../support/bake.js';
import { bakeOnThisThread, meshkilnHere } from '../support/command.js';
import { assumeLikeness } from '../support/likeness.js';
import { box } from '../support/meshes.js';
import { puppetGlb } from '../support/puppet.js';

const cwd = temporaryFolder();
bakeOnThisThread();
const run = (...args) => meshkilnHere(args, { cwd });
const idsFrom = async (...args) => jsonLines((await run(...args, '--json')).stdout).map(({ id }) => id);
const QUICK = ['--quality', '0', '--no-proof', '--atlas', '128', '--workers', '1'];
const SCANS = 'my scans (x86) [old]';

function onWindows() {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  onTestFinished(() => platform.mockRestore());
}

beforeAll(() => {
  const slab = objText(box([0.5, 0.2, 0.3]));
  const names = [
    'b.obj',
    'A.OBJ',
    'notes.txt',
    '.hidden.obj',
    'deep/c (1).obj',
    'deep/c 1.obj',
    'odd/*.ply',
    'odd/x.ply',
  ];
  writeFiles(cwd, Object.fromEntries(names.map((name) => [`${SCANS}/${name}`, slab])));
});

describe('a pattern', () => {
  test.each([
    ['*.obj', ['A.OBJ', 'b.obj']],
    ['?.obj', ['A.OBJ', 'b.obj']],
    ['**/c (*).obj', ['deep/c (1).obj']],
    ['d*\\c 1.obj', ['deep/c 1.obj']],
    ['d*', ['deep']],
    ['d*\\', ['deep']],
    ['odd/*.ply', ['odd/*.ply']],
    ['missing[1].obj', ['missing[1].obj']],
  ])('%s gives %j', (pattern, names) => {
    expect(expandPattern(join(cwd, SCANS, pattern))).toEqual(names.map((name) => join(cwd, SCANS, name)));
  });

  test.each([
    ['C:\\scans\\*.ply', ['C:\\scans', '*.ply']],
    ['D:*.ply', ['D:', '*.ply']],
    ['..\\*\\a.ply', ['..', '*/a.ply']],
    ['\\\\server\\share\\*.ply', ['\\\\server\\share\\', '*.ply']],
    ['\\\\?\\C:\\scans\\*.ply', ['\\\\?\\C:\\scans', '*.ply']],
    ['\\\\?\\C:\\scans\\a.ply', undefined],
  ])('%s is split after its drive or share', (given, parts) => {
    expect(splitPattern(given, win32.parse(given).root)).toEqual(parts);
  });

  test('is expanded by each command that takes paths', async () => {
    assumeLikeness();
    expect(await idsFrom('bake', `${SCANS}\\*.obj`, ...QUICK)).toEqual(['A_1', 'b_1']);
    expect(await idsFrom('validate', 'out\\GEN_*')).toEqual(['A_1', 'b_1']);
    expect(await idsFrom('export', 'out/GEN_?_1', '--target', 'godot', '--out', 'game')).toEqual(['A_1', 'b_1']);
    expect(await idsFrom('lock', 'out/GEN_*')).toEqual(['A_1', 'b_1']);
    expect(await idsFrom('inspect', 'out/*/*b_1.glb')).toEqual(['b_1']);
    expect(JSON.parse((await run('profile', 'out/GEN_*', '--json')).stdout).assets).toHaveLength(2);
  });

  test.each(['inspect', 'replay', 'scene', 'view'])('is refused by %s where it matches several', async (command) => {
    expect(await run(command, `${SCANS}/*.obj`)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`it matches 2 paths, and ${command} takes one`),
    });
  });

  test('that matches nothing is refused', async () => {
    const stderr = 'error: nowhere/*.ply: nothing matches this pattern\n';
    expect(await run('bake', 'crate', 'nowhere/*.ply')).toEqual({ status: 2, stdout: '', stderr });
  });
});

describe('a name that Windows cannot have', () => {
  test.each([
    ['out\\aux', /keeps the name aux/],
    ['C:/game/COM1.tar.gz/x', /keeps the name COM1/],
    ['12:30.html', /cannot hold ":"/],
    ['my game"', /cannot hold "\\""/],
    ['out.\\a', /cannot end in "."/],
    ['out ', /cannot end in " "/],
  ])('%s', (path, cause) => expect(windowsFaultOf(path)).toMatch(cause));

  test('is none of these', () => {
    const paths = ['.', '..\\..\\out\\', 'C:\\console\\.a', '\\\\?\\D:\\out', '\\\\server\\share\\auxiliary', ''];
    expect(paths.filter(windowsFaultOf)).toEqual([]);
  });

  test.each([
    ['bake', 'crate', '--out', 'aux'],
    ['bake', 'crate', '--sheet', 'con.png'],
    ['profile', 'crate', '--html', 'why?.html'],
  ])('is refused there before anything is written: %s %s %s %s', async (...args) => {
    onWindows();
    expect(await run(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(`${args[2]} ${args[3]}: `) });
    expect(existsSync(join(cwd, args[3]))).toBe(false);
  });

  test('is given to no new file, and to no clip, which Unity saves by its name', async () => {
    expect(await run('new', 'con')).toMatchObject({ status: 2, stderr: expect.stringContaining('for a device') });
    const clips = ['Aux', 'aux_', 'nul', 'walk'].map((name) => ({ name }));
    expect(clipNames({ clips })).toEqual(['Aux_', 'aux__1', 'nul_', 'walk']);
  });
});

describe('long paths', () => {
  test('with the longest id, in a deep folder, every file has a name that Windows allows, and the export warns', async () => {
    assumeLikeness();
    const deep = join(...Array(6).fill('d'.repeat(50)));
    const assets = [{ mesh: 'puppet.glb', name: 'n'.repeat(MAX_NAME_LENGTH), seeds: MAX_SEED }];
    writeFiles(cwd, { 'puppet.glb': await puppetGlb(), 'long.json': JSON.stringify({ assets }) });
    expect((await run('bake', 'long.json', '--out', join(deep, 'out'), ...QUICK)).status).toBe(0);
    for (const target of ['unity', 'godot', 'web']) {
      const { status, stderr } = await run(
        'export',
        join(deep, 'out'),
        '--target',
        target,
        '--out',
        join(deep, target),
      );
      expect([status, stderr.includes('too long for many programs on Windows')]).toEqual([0, target !== 'web']);
    }
    const paths = readdirSync(join(cwd, deep), { recursive: true });
    expect(paths.filter(windowsFaultOf)).toEqual([]);
    expect(new Set(paths.map((path) => path.toLowerCase())).size).toBe(paths.length);
  });

  test("on Windows, the project's own path counts", () => {
    const files = [{ path: 'a' }, { path: 'f'.repeat(100) }];
    const noticesAt = (length) => longPathNotices(`/${'p'.repeat(length - 1)}`, files);
    expect(noticesAt(152)).toEqual([]);
    onWindows();
    expect(noticesAt(151)).toEqual([]);
    expect(noticesAt(152)).toEqual([expect.stringContaining('whose own path has over 151 characters')]);
  });
});
