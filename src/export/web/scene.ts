// A scene's static build: its page, its placements, and the code that the page runs.
import { readFileSync } from 'node:fs';
import { encodeScene, type SceneManifest, sceneName } from '../../formats/scene.js';
import type { SceneDelivery } from '../destination.js';
import type { MapFormat } from './maps.js';
import { importMapAt, LICENCES, modulesFrom, readModule } from './modules.js';

const CODE = 'meshkiln';
const OWN_SCRIPT = 'my-scene.js';
const ENTRY = '/code/src/three/dive/page.js';
const LIBRARY = '/code/src/three/index.js';
const KTX2_LOADER = '/lib/three-addons/loaders/KTX2Loader.js';
const TRANSCODER = ['js', 'wasm'].map((ending) => `/lib/three-addons/libs/basis/basis_transcoder.${ending}`);

const STARTER = `// This file is yours: no export writes over it. The page calls it once the scene has loaded.
// It may import 'three', 'meshkiln/three' and files of your own.

export default function setUp({ seascape, loader, renderer, scene, camera, onFrame }) {
  // seascape.add(seascape.water.submerge(yourMesh));
  // onFrame((seconds) => yourMesh.rotateY(seconds));
}
`;

/** An id is only letters, digits and underscores. */
const pageOf = (id: string, isKtx2: boolean): string => `<!doctype html>
<!-- Each export writes this page again. Put your own code in ${OWN_SCRIPT}. -->
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${id}</title>
<link rel="icon" href="data:,">
<style>
body { position: fixed; inset: 0; margin: 0; background: #06222f; color: #e6f1f5; font: 13px/1.45 system-ui, sans-serif; }
canvas { width: 100%; height: 100%; cursor: grab; }
p { position: absolute; margin: 12px; padding: 6px 10px; border-radius: 6px; background: #04141ca0; pointer-events: none; }
p:empty { display: none; }
#message { top: 50%; left: 50%; translate: -50% -50%; margin: 0; }
#figures { top: 0; font-variant-numeric: tabular-nums; }
#hint { bottom: 0; }
</style>
<script type="importmap">${importMapAt(`./${CODE}`)}</script>
<body aria-busy="true">
<p id="figures"></p>
<p id="hint"></p>
<p id="message" role="status">Loading…</p>
<script>
if (location.protocol === 'file:')
  document.getElementById('message').textContent = 'A browser cannot load this from a disk. Serve the folder above this one.';
</script>
<script type="module">
import { showScene } from './${CODE}${ENTRY}';
${isKtx2 ? `import { KTX2Loader } from './${CODE}${KTX2_LOADER}';\n` : ''}showScene('${sceneName(id)}.manifest', () => import('./${OWN_SCRIPT}')${isKtx2 ? ', new KTX2Loader()' : ''});
</script>
</body>
</html>
`;

function codeOf(isKtx2: boolean): [path: string, bytes: Uint8Array][] {
  const modules = modulesFrom([ENTRY, LIBRARY, ...(isKtx2 ? [KTX2_LOADER] : [])]);
  for (const path of isKtx2 ? TRANSCODER : []) modules.set(path, readModule(path));
  for (const [path, file] of Object.entries(LICENCES)) modules.set(path, readFileSync(file));
  return [...modules].map(([path, bytes]) => [CODE + path, bytes]);
}

/** Each scene has its own copy of the code, so that exporting one never breaks another. */
export function webScene(scene: SceneManifest, format: MapFormat): SceneDelivery {
  const place = sceneName(scene.id);
  const contents: [string, Uint8Array][] = [
    ...codeOf(format === 'ktx2'),
    [`${place}.manifest`, encodeScene({ ...scene, files: [] })],
    ['index.html', Buffer.from(pageOf(scene.id, format === 'ktx2'))],
  ];
  const files = [
    { path: `${place}/${OWN_SCRIPT}`, contents: () => STARTER, isSeed: true },
    ...contents.map(([path, bytes]) => ({ path: `${place}/${path}`, contents: () => bytes })),
  ];
  const bytes = contents.reduce((sum, [, { length }]) => sum + length, 0);
  return { place, files, notices: [], figures: { bytes, encoded: 0 } };
}
