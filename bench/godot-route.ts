// What Godot reports along a scene's route, beside what `profile` says of the same cameras.
// godot-route SCENE PROJECT [--renderer forward_plus] [--every N] [--pictures FOLDER] [--size WxH].
// Without a screen, use xvfb-run.
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { exportPackages } from '../src/export/export-packages.js';
import { sceneName } from '../src/formats/scene.js';
import { COMPACT } from '../src/lane/compact.js';
import { profileRoute } from '../src/profile/route.js';
import { inspectScene } from '../src/scene/folder.js';

const FIGURES = ['triangles', 'draws'] as const;
const MOST_GAP = 0.1;
/** Mesa's software renderer stalls on anisotropy, and the Compatibility renderer counts a pre-pass's draws with the rest. */
const SETTINGS = `[rendering]
textures/default_filters/anisotropic_filtering_level=0
driver/depth_prepass/enable=false
`;

type Counts = Record<(typeof FIGURES)[number], number>;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    renderer: { type: 'string', default: 'gl_compatibility' },
    every: { type: 'string', default: '1' },
    pictures: { type: 'string' },
    size: { type: 'string', default: '128x72' },
  },
});
const [scene, project] = positionals;
const godot = (...args: string[]): unknown =>
  execFileSync(process.env.MESHKILN_GODOT ?? 'godot', ['--path', project, '--audio-driver', 'Dummy', ...args], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });

const failed = (await exportPackages([scene], { target: 'godot', out: project })).find(({ error }) => error);
if (failed) throw new Error(`${failed.id}: ${failed.error}`);
const { id, lodBias } = inspectScene(scene);
const { profile } = await profileRoute(scene, { ...COMPACT, runtime: { ...COMPACT.runtime, lodBias } });
const pictures = values.pictures ? resolve(values.pictures) : '';
const cameras = profile.frames.filter(({ name }) => name || !pictures).filter((_, at) => at % +values.every === 0);
if (pictures) mkdirSync(pictures, { recursive: true });
const order = { scene: `res://meshkiln/${sceneName(id)}/${sceneName(id)}.tscn`, cameras, pictures };
writeFileSync(join(project, 'route.json'), JSON.stringify(order));
writeFileSync(join(project, 'override.cfg'), SETTINGS);
copyFileSync(new URL('../../bench/godot-route.gd', import.meta.url), join(project, 'route.gd'));
godot('--headless', '--import');
godot('--rendering-method', values.renderer, '--resolution', values.size, '--script', 'route.gd');

const drawn: { seen: Counts; shadows: Counts; refillMs: number }[] = JSON.parse(
  readFileSync(join(project, 'drawn.json'), 'utf8'),
);
console.table(
  drawn.map(({ seen, shadows, refillMs }, at) => ({
    ...{ triangles: seen.triangles, 'by profile': cameras[at].triangles, 'in shadows': shadows.triangles },
    ...{ draws: seen.draws, 'draws by profile': cameras[at].draws, 'draws in shadows': shadows.draws, refillMs },
  })),
);
for (const figure of FIGURES) {
  const gaps = drawn.map(({ seen }, at) => seen[figure] / cameras[at][figure] - 1);
  const [least, most] = [Math.min(...gaps), Math.max(...gaps)];
  console.log(`${figure}: from ${(100 * least).toFixed(1)}% to ${(100 * most).toFixed(1)}% of the profile's`);
  if (Math.max(-least, most) > MOST_GAP) process.exitCode = 1;
}
