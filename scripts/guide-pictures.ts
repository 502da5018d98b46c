// Runs the commands that open each guide, and saves a picture of what they give: guide-pictures [GUIDE...].
// It needs Chromium and Godot, as the integration tests do, and a screen, which xvfb-run gives.
// The packages stay in out/guides, as a cache.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { decodePng } from '../src/formats/png.js';
import { blocksIn, commandsIn, filesIn } from './examples.js';
import { savePicture } from './pictures.js';

const WORK = resolve('out', 'guides');
const SCENE = 'out/SCN_cove_1';

function run(program: string, args: readonly string[], mayFail = false): void {
  const { status } = spawnSync(program, args, { cwd: WORK, stdio: 'inherit' });
  if (status !== 0 && !(mayFail && status === 1)) throw new Error(`${program} ${args.join(' ')} gave ${status}`);
}

const runBuilt = (script: string, args: readonly string[], mayFail = false): void =>
  run(process.execPath, [fileURLToPath(new URL(`../${script}.js`, import.meta.url)), ...args], mayFail);

const viewIn = (folder: string, view: string): string =>
  join(folder, readdirSync(join(WORK, folder)).find((name) => name.endsWith(`_${view}.png`)) ?? view);

interface Guide {
  prepare?(): void;
  /** The path of a PNG, from the working folder. */
  picture(): string;
}

/** The last two need the scene. */
const GUIDES: Readonly<Record<string, Guide>> = {
  start: { picture: () => 'out/GEN_crate_3/proof/final.png' },
  batch: { picture: () => 'props.png' },
  mesh: {
    prepare() {
      runBuilt('src/cli/main', ['bake', 'pipe-run', '--no-proof', '--out', 'source']);
      copyFileSync(join(WORK, 'source/GEN_pipe_run_1/GEN_pipe_run_1.glb'), join(WORK, 'pipes.glb'));
    },
    picture: () => 'out/GEN_pipes_1/proof/lods.png',
  },
  archetype: { prepare: () => rmSync(join(WORK, 'post.ts'), { force: true }), picture: () => 'posts.png' },
  'failed-bake': { picture: () => 'fault/stool_1_fault.png' },
  scene: {
    prepare: () => rmSync(join(WORK, 'cove.yaml'), { force: true }),
    picture: () => viewIn(`${SCENE}/route`, 'reef'),
  },
  engine: {
    picture() {
      // Only the first view, since each takes a while in software.
      runBuilt('bench/godot-route', [SCENE, 'my-game', '--pictures', 'godot', '--size', '960x540', '--every', '99']);
      return viewIn('godot', 'station');
    },
  },
  budget: {
    picture() {
      const flags = [
        '--headless',
        '--no-sandbox',
        '--hide-scrollbars',
        '--window-size=960,655',
        '--screenshot=cost.png',
      ];
      run(process.env.MESHKILN_CHROMIUM ?? 'chromium', [...flags, pathToFileURL(join(WORK, 'cost.html')).href]);
      return 'cost.png';
    },
  },
};

mkdirSync(WORK, { recursive: true });
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(GUIDES)) {
  const page = readFileSync(join('docs', name === 'start' ? '' : 'guides', `${name}.md`), 'utf8');
  for (const [file, text] of filesIn(page)) writeFileSync(join(WORK, file), text);
  GUIDES[name].prepare?.();
  for (const line of blocksIn(page.slice(0, page.indexOf('!['))).flatMap(({ text }) => commandsIn(text)))
    runBuilt('src/cli/main', line.split(/\s+/), name === 'failed-bake' && line.startsWith('bake'));
  savePicture(`guides/${name}`, decodePng(readFileSync(join(WORK, GUIDES[name].picture()))));
}
