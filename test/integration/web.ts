// Web exports beside their packages, drawn by `meshkiln/three` in a page that borrows the viewer's modules.
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { openPage } from './browser.js';

const TRANSCODER = createRequire(import.meta.url).resolve('three/examples/jsm/libs/basis/basis_transcoder.wasm');

/** It is text, since the test runner would rewrite a function's imports. */
const COMPARE = `async (names) => {
  const { AssetLoader } = await import('/code/src/three/index.js');
  const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
  const { KTX2Loader } = await import('three/addons/loaders/KTX2Loader.js');
  const { MeshoptDecoder } = await import('three/addons/libs/meshopt_decoder.module.js');
  const { DirectionalLight, OrthographicCamera, Scene, Sphere, WebGLRenderer } = await import('three');
  const SIDE = 96;
  const renderer = new WebGLRenderer({ alpha: true });
  renderer.setSize(SIDE, SIDE);
  const ktx2 = new KTX2Loader().setTranscoderPath('/lib/three-addons/libs/basis/').detectSupport(renderer);
  const stockLoader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).setKTX2Loader(ktx2);
  const sun = new DirectionalLight(0xffffff, 3);
  sun.position.set(1, 2, 3);

  async function draw(path, name) {
    const loader = new AssetLoader().setPath(path).setKTX2Loader(ktx2);
    loader.ambience.time = 1;
    const asset = await loader.loadAsync(name);
    asset.play(asset.animations[0]?.name).advance(0.3).autoUpdate = false;
    const { center, radius } = asset.bounds.getBoundingSphere(new Sphere());
    const camera = new OrthographicCamera(-radius, radius, radius, -radius, 0, 4 * radius);
    camera.position.set(2, 1, 2).setLength(2 * radius).add(center);
    camera.lookAt(center);
    const pictures = [0, 3].map((shown) => {
      asset.levels.forEach(({ object }, level) => (object.visible = level === shown));
      renderer.render(new Scene().add(asset, sun), camera);
      const [context, pixels] = [renderer.getContext(), new Uint8Array(SIDE * SIDE * 4)];
      context.readPixels(0, 0, SIDE, SIDE, context.RGBA, context.UNSIGNED_BYTE, pixels);
      return pixels;
    });
    let isCompressed = false;
    asset.traverse(({ material }) => (isCompressed ||= Boolean(material?.map?.isCompressedTexture)));
    return { pictures, isCompressed };
  }

  /** Of 255, over the asset's pixels. Where nothing was drawn it is no number. */
  function meanGap(a, b) {
    let [sum, count] = [0, 0];
    for (let at = 0; at < a.length; at++) {
      if ((at & 3) === 3 || !a[at | 3]) continue;
      sum += Math.abs(a[at] - b[at]);
      count++;
    }
    return sum / count;
  }

  const found = [];
  for (const [at, name] of names.entries()) {
    const path = '/disk/' + at + '/1/';
    const [master, { pictures, isCompressed }] = [await draw('/disk/' + at + '/0/', name), await draw(path, name)];
    let stock = 0;
    const { scene } = await stockLoader.loadAsync(path + name + '/' + name + '.glb');
    scene.traverse(({ geometry }) => (stock += geometry ? geometry.index.count / 3 : 0));
    const refusal = await new AssetLoader().loadAsync(path + name).then(() => '', ({ message }) => message);
    const gap = Math.max(...pictures.map((picture, level) => meanGap(master.pictures[level], picture)));
    found.push({ gap, stock, isCompressed, refusal });
  }
  return found;
}`;

/** Each pair is a package's folder and its export's. The viewer's own policy would forbid the transcoder's workers. */
export async function compareExports(browser, url, pairs, complaints) {
  const said = [];
  const page = await openPage(browser, url, said, { bypassCSP: true });
  await page.route('**/viewer/page/main.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }));
  await page.route('**/basis_transcoder.wasm', (route) => route.fulfill({ path: TRANSCODER }));
  await page.route('**/disk/**', (route) => {
    const [pair, side, ...rest] = route.request().url().split('/disk/')[1].split('/');
    return route.fulfill({ path: join(pairs[pair][side], '..', ...rest) });
  });
  await page.goto(url);
  const found = await page.evaluate(`(${COMPARE})(${JSON.stringify(pairs.map(([master]) => basename(master)))})`);
  await page.close();
  // The driver remarks on every reading of pixels.
  complaints.push(...said.filter((message) => !message.includes('ReadPixels')));
  return found;
}
