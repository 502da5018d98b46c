// Runs in the page: a small scene of the loader's assets, with no antialiasing, whose pixels and draws can be read.
const three = await import('three');
const { AssetInstances, AssetLoader } = await import('/code/src/three/index.js');

const SIDE = 64;
const renderer = new three.WebGLRenderer();
const target = new three.WebGLRenderTarget(SIDE, SIDE);
renderer.setRenderTarget(target);
// Left to itself, an older three forgets the shadow map's draws.
renderer.info.autoReset = false;
const loader = new AssetLoader().setPath('/files/');
const { ambience } = loader;
const loaded = {};
const at = (x, y, z) => new three.Matrix4().makeTranslation(x, y, z);
const glow = new three.AmbientLight('white', 3);

async function load(id) {
  loaded[id] ??= await loader.loadAsync(`GEN_${id}`);
  return loaded[id].clone();
}

function draw(camera, ...objects) {
  renderer.info.reset();
  renderer.render(new three.Scene().add(glow, ...objects), camera);
  const bytes = new Uint8Array(SIDE * SIDE * 4);
  renderer.readRenderTargetPixels(renderer.getRenderTarget(), 0, 0, SIDE, SIDE, bytes);
  return { pixels: [...new Uint32Array(bytes.buffer)], calls: renderer.info.render.calls };
}

/** It sees the asset fill about half the picture. `showAs` makes that count as some distance, a while later. */
function closeTo(asset) {
  const { center, radius } = asset.bounds.getBoundingSphere(new three.Sphere());
  const camera = new three.PerspectiveCamera(asset.manifest.lodFieldOfView);
  camera.position
    .set(1, 1, 2)
    .setLength(3 * radius)
    .add(center);
  camera.lookAt(center);
  // The fades are too short for anything to sway in.
  Object.assign(ambience, { time: 0, fadeSeconds: 2 ** -30 });
  const showAs = (metres, fades) => {
    ambience.lodBias = (3 * radius) / metres;
    ambience.time += fades * ambience.fadeSeconds;
  };
  return { camera, radius, showAs };
}

function instancesOf(asset, placements) {
  const instances = new AssetInstances(asset, placements.length);
  for (const [index, placement] of placements.entries()) instances.setMatrixAt(index, placement);
  return instances;
}

/** The frames before, half way through and after the fade from `level`. */
export async function fade(id, level, { instanced, mirrored } = {}) {
  const asset = await load(id);
  // Glass shows its neighbours' pixels.
  for (const mesh of asset.getObjectsByProperty('isMesh', true)) if (mesh.material.transmission) mesh.visible = false;
  if (mirrored) for (const { object } of asset.levels) object.scale.x = -1;
  const { camera, showAs } = closeTo(asset);
  const shown = instanced ? instancesOf(asset, [at(0, 0, 0)]) : asset;
  const { distance } = asset.levels[level + 1];
  return [0.99, 1.01, 1.01].map((factor) => {
    showAs(distance * factor, 0.5);
    return draw(camera, shown);
  });
}

/** The shadows that a floor shows in the same frames. The camera looks away from the asset. */
export async function shadows(id, level, instanced) {
  const asset = await load(id);
  const { camera, radius, showAs } = closeTo(asset);
  const floor = new three.Mesh(new three.PlaneGeometry(99, 99), new three.ShadowMaterial());
  const sun = new three.DirectionalLight();
  floor.rotateX(-Math.PI / 2).receiveShadow = sun.castShadow = renderer.shadowMap.enabled = true;
  floor.position.y = -9 * radius;
  sun.position.set(0, 9, 0);
  sun.shadow.mapSize.setScalar(128);
  Object.assign(sun.shadow.camera, { left: -2 * radius, right: 2 * radius, top: 2 * radius, bottom: -2 * radius });
  camera.position.copy(asset.bounds.getCenter(new three.Vector3())).y -= 3 * radius;
  camera.rotation.set(-Math.PI / 2, 0, 0);
  renderer.setClearColor('white');
  const shown = instanced ? instancesOf(asset, [at(0, 0, 0)]) : asset;
  const frames = [0.99, 1.01, 1.01].map((factor) => {
    showAs(asset.levels[level + 1].distance * factor, 0.5);
    const { pixels, calls } = draw(camera, shown, floor, sun);
    return { dark: pixels.reduce((sum, pixel) => sum + 1 - (pixel & 255) / 255, 0), calls };
  });
  renderer.setClearColor('black');
  renderer.shadowMap.enabled = false;
  return frames;
}

/** The third of three swimmers: with the others out of view, out of range, and alone as the first. */
export async function swimmers(id) {
  const asset = (await load(id)).play('swim').advance(0.2);
  const { camera, showAs } = closeTo(asset);
  showAs(1, 9);
  const third = (other) => draw(camera, instancesOf(asset, [other, other, at(0, 0, 0)])).pixels;
  const first = draw(camera, instancesOf(asset, [at(0, 0, 0)])).pixels;
  return { first, plain: draw(camera, asset).pixels, third: [third(at(0, 0, 9)), third(at(0, 0, -1e6))] };
}

/** Draws `counts` of each asset at each level, and as many behind the camera. */
export async function crowd(ids, counts, instancing) {
  const camera = new three.PerspectiveCamera(60, 1, 0.1, 1e4);
  ambience.lodBias = 1;
  const objects = [];
  for (const id of ids) {
    const asset = await load(id);
    const { center, radius } = asset.bounds.getBoundingSphere(new three.Sphere());
    const { x, y, z } = center;
    const placements = counts.flatMap((count, level) => {
      const metres = (asset.levels[level].distance + asset.levels[level + 1].distance) / 2;
      return Array.from({ length: 2 * count }, (_, copy) => at(-x, -y, (copy % 2 ? metres + radius : -metres) - z));
    });
    const clones = () =>
      placements.map((placement) => {
        const clone = asset.clone();
        clone.applyMatrix4(placement);
        return clone;
      });
    objects.push(...(instancing && !asset.manifest.bones.length ? [instancesOf(asset, placements)] : clones()));
  }
  const { calls } = draw(camera, ...objects);
  return { calls, triangles: renderer.info.render.triangles };
}

/** The level that a camera shows after each move, and whether it is fading. */
export async function walk(id, moves) {
  const asset = await load(id);
  const cameras = { main: new three.PerspectiveCamera(), mirror: new three.PerspectiveCamera() };
  Object.assign(ambience, { lodBias: 1, fadeSeconds: 0.3 });
  return moves.map(({ metres, seconds = 0.1, fov = 60, scale = 1, height, eye = 'main' }) => {
    const camera = height
      ? new three.OrthographicCamera(-1, 1, height / 2, -height / 2)
      : Object.assign(cameras[eye], { fov });
    asset.bounds.getCenter(camera.position).multiplyScalar(scale).z += metres;
    asset.scale.setScalar(scale);
    ambience.time += seconds;
    for (const object of [asset, camera]) object.updateMatrixWorld();
    camera.updateProjectionMatrix();
    asset.update(camera);
    return `${asset.getCurrentLevel()}${asset.isFading ? ' fading' : ''}`;
  });
}

/** What a ray hits among placements, and what is refused. */
export async function handling(id, skinned) {
  const [asset, creature] = [await load(id), await load(skinned)];
  const { camera, showAs } = closeTo(asset);
  const instances = instancesOf(asset, [at(0, 0, 99), at(0, 0, 0)]);
  showAs(1, 9);
  camera.updateMatrixWorld();
  instances.update(camera);
  const ray = new three.Raycaster();
  ray.setFromCamera(new three.Vector2(), camera);
  const refusals = [
    () => new AssetInstances(creature, 1),
    () => instances.setMatrixAt(2, at(0, 0, 0)),
    () => instances.setMatrixAt(0, new three.Matrix4().makeScale(-1, 1, 1)),
  ].map((wrong) => Promise.resolve().then(wrong).then(String, String));
  return { hit: ray.intersectObject(instances)[0].instanceId, refusals: await Promise.all(refusals) };
}

/** The red that LOD0 and LOD2 give, each where the asset is a quarter of the picture. */
export async function redsFromAfar(id) {
  const asset = await load(id);
  const { camera, showAs } = closeTo(asset);
  camera.zoom = 0.6;
  camera.updateProjectionMatrix();
  return [0, 2].map((level) => {
    showAs((1.01 * asset.levels[level].distance || 0.1) * camera.zoom, 9);
    return draw(camera, asset, new three.AmbientLight('white', 3)).pixels.reduce(
      (sum, pixel) => sum + (pixel & 255),
      0,
    );
  });
}

/** Of a level, far off: its red and the pixels that it touches, with one sample and with four; and whether the picture stays opaque. */
export async function sampled(id, level) {
  const asset = await load(id);
  const { camera, showAs } = closeTo(asset);
  camera.zoom = 0.5;
  camera.updateProjectionMatrix();
  showAs(1.01 * asset.levels[level].distance * camera.zoom, 9);
  const many = new three.WebGLRenderTarget(SIDE, SIDE, { samples: 4 });
  return [many, target].map((own) => {
    renderer.setRenderTarget(own);
    const { pixels } = draw(camera, asset);
    const reds = pixels.map((pixel) => pixel & 255);
    const isOpaque = pixels.every((pixel) => pixel >>> 24 === 255);
    return { red: reds.reduce((sum, red) => sum + red), touched: reds.filter(Boolean).length, isOpaque };
  });
}

/** How far an HLOD's impostor, an instance of it and its cards are from LOD0, seen from one way: as a share of its red, over 4 x 4 pixels. */
export async function impostor(id, way) {
  loaded.cards ??= await Object.assign(new AssetLoader(), { impostors: false }).loadAsync(`/files/GEN_${id}`);
  const [asset, cards] = [await load(id), loaded.cards];
  const { camera, radius, showAs } = closeTo(asset);
  const centre = asset.bounds.getCenter(new three.Vector3());
  camera.position
    .set(...way)
    .setLength(3 * radius)
    .add(centre);
  camera.lookAt(centre);
  const sun = new three.DirectionalLight('white', 3);
  const coarse = (shown, level) => {
    showAs(1.01 * asset.levels[level].distance || 1, 9);
    const sums = new Float32Array((SIDE * SIDE) / 16);
    // Twigs are about a pixel wide, so one frame is mostly a matter of where the pixels fall.
    for (let frame = 0; frame < 9; frame++) {
      camera.setViewOffset(SIDE, SIDE, (frame % 3) / 3, Math.floor(frame / 3) / 3, SIDE, SIDE);
      for (const [at, pixel] of draw(camera, shown, sun).pixels.entries())
        sums[(Math.floor(at / SIDE / 4) * SIDE) / 4 + ((at % SIDE) >> 2)] += (pixel & 255) / 16;
    }
    return sums;
  };
  cards.autoUpdate = false;
  for (const [level, { object }] of cards.levels.entries()) object.visible = level === 3;
  const wanted = coarse(asset, 0);
  const total = wanted.reduce((sum, red) => sum + red);
  return [asset, instancesOf(asset, [at(0, 0, 0)]), cards].map(
    (shown) => coarse(shown, 3).reduce((sum, red, k) => sum + Math.abs(red - wanted[k]), 0) / total,
  );
}
