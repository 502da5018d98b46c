// The layer blend of the kernel and that of the shader, on one triangle whose masks and normals vary across it.
import { kernels } from '../../src/kernels/kernels.js';
import { borrowing } from '../../src/kernels/memory.js';
import { SHARPNESS } from '../../src/kernels/shared.js';
import { identity } from '../../src/model/walk.js';
import { Lens } from '../../src/proof/camera.js';
import { FigureUploader, uploadThing } from '../../src/proof/figures.js';
import { perspectiveView } from '../../src/proof/views.js';
import { image } from '../support/models.js';

const PIXELS = 128;
/** More than any of the tiles has texels, so that both sides read the finest mip. */
const PIXELS_PER_METRE = 1100;
const SIDE = PIXELS / PIXELS_PER_METRE;

/** `charted` gives the triangle surface coordinates of its own. */
const triangleOf = (charted) => ({
  positions: [0.1, 0.2, 0.3, 0.1 + SIDE, 0.2, 0.3, 0.1, 0.2 + SIDE, 0.3],
  normals: [0, 0, 1, 0.8, 0, 0.6, 0, 0.8, 0.6],
  uv0: charted ? [0.9, 1, 0.9 + SIDE, 1, 0.9, 1 - SIDE] : [0, 0, 0, 0, 0, 0],
  uv1: [0, 0, 0, 0, 0, 0].with(0, Number(charted)),
  masks: [255, 0, 255, 0, 0, 255, 255, 255, 0, 200, 0, 60],
  growth: [0, 1, 0.4],
});

/** Resized, so that the small triangle shows some of every tile, of the marks and of the patches. */
const resized = (slot) => ({
  ...slot,
  layers: slot.layers.map((layer, index) => ({ ...layer, metresPerTile: 0.5 + 0.05 * index })),
  marksArea: [0, 0, 2, 2],
  patchMetres: SIDE / 2,
});

/** A GPU takes differences within squares of four pixels, from the first of them. */
const SAMPLES = Array.from({ length: (PIXELS * PIXELS) / 4 }, (_, at) => [
  2 * (at % (PIXELS / 2)),
  2 * Math.floor(at / (PIXELS / 2)),
]).filter(([x, y]) => x + y < PIXELS - 4);

/** So far off that a pixel has one size all over the triangle. */
const DISTANCE = 20;
const GREY = image('TX_grey', 1, () => [128, 128, 255]);
const TILED = { page: 'tiles', slot: 0, baseColor: GREY, normal: GREY, orm: GREY, doubleSided: false };

function blendOnCpu(manifest, slot, triangle, mapOf) {
  const mesh = { ...triangle, indices: [0, 1, 2], triangleCount: 1, materials: [TILED], materialOfTriangle: [0] };
  const [x, y, z] = triangle.positions;
  // The kernels average a map over less than a pixel, so these pixels are larger by as much.
  const fieldOfView = (Math.atan(SIDE / SHARPNESS / 2 / DISTANCE) * 360) / Math.PI;
  const lens = new Lens({ position: [x, y, z + DISTANCE], target: [x, y, z], fieldOfView }, PIXELS, PIXELS);
  return borrowing((memory) => {
    const layering = { ...manifest, slots: [{ ...slot, detailTexelsPerMetre: 0 }], mapOf };
    const figure = new FigureUploader().upload(mesh, { layering });
    const [view, thing] = [perspectiveView(lens).address, uploadThing(figure, identity())];
    return SAMPLES.map(([column, row]) => {
      const place = [(column + 0.5) * SHARPNESS, -(row + 0.5) * SHARPNESS];
      return [...new Float32Array(memory.buffer, kernels().probeSurface(view, thing, figure.corners, ...place), 11)];
    });
  });
}

/** As text, since the test runner would rewrite a function's imports. */
const DRAW = `async ({ manifest, slot, triangle, pixels, side, samples }) => {
  const three = await import('three');
  const [{ Ambience }, { layersPatch, patternPatch }, { lightPatch }, { PackageMaps }, { addMotion }, { applyPatch }] = await Promise.all(
    ['ambience', 'layers', 'light', 'maps', 'motion', 'patch'].map((name) => import('/code/src/three/' + name + '.js')),
  );
  const read = async (url) => new Uint8Array(await (await fetch(url)).arrayBuffer());
  const tiles = await new PackageMaps(new Map(), '/files/GEN_' + manifest.id + '/', read, { files: [] }).tiles(slot);
  const [ambience, output] = [new Ambience(), { value: 0 }];
  const material = addMotion(new three.MeshStandardMaterial(), { ambience, sway: 0, rest: new three.Matrix4() });
  applyPatch(material, lightPatch(manifest, 0, ambience));
  applyPatch(material, patternPatch(manifest, 0, slot));
  applyPatch(material, layersPatch(manifest, slot, tiles));
  applyPatch(material, {
    name: 'results',
    uniforms: { result: output },
    fragment: {
      common: 'uniform int result;',
      dithering_fragment: 'gl_FragColor = result == 0 ? vec4(mkLook.color, mkLook.roughness) : result == 1 ? vec4(normal, mkLook.metal) : vec4(mkLook.emission, 0.0);',
    },
  });
  const geometry = new three.BufferGeometry();
  const { positions, normals, uv0, uv1, masks, growth } = triangle;
  const streams = { position: positions, normal: normals, uv: uv0, uv1, _mask: masks.map((byte) => byte / 255), _growth: growth };
  for (const [name, values] of Object.entries(streams))
    geometry.setAttribute(name, new three.Float32BufferAttribute(values, values.length / 3));
  const [x, y] = positions;
  const camera = new three.OrthographicCamera(x, x + side, y + side, y, -1, 1);
  const target = new three.WebGLRenderTarget(pixels, pixels, { type: three.FloatType });
  const renderer = (window.blendRenderer ??= new three.WebGLRenderer());
  renderer.setRenderTarget(target);
  const pictures = [0, 1, 2].map((result) => {
    output.value = result;
    renderer.render(new three.Mesh(geometry, material), camera);
    const values = new Float32Array(pixels * pixels * 4);
    renderer.readRenderTargetPixels(target, 0, 0, pixels, pixels, values);
    return values;
  });
  return samples.map(([x, y]) => pictures.flatMap((values) => [...values.subarray((y * pixels + x) * 4).subarray(0, 4)]));
}`;

const RESULTS = { color: [0, 1, 2], roughness: [3], normal: [4, 5, 6], metal: [7], emission: [8, 9, 10] };

/** For each result of the blend, the mean over the triangle of the largest difference in a component. */
export async function blendGaps(page, { id, surface, levels, maskMeanings }, original, charted, mapOf) {
  const [manifest, slot, triangle] = [{ id, surface, levels, maskMeanings }, resized(original), triangleOf(charted)];
  const inputs = { manifest, slot, triangle, pixels: PIXELS, side: SIDE, samples: SAMPLES };
  const gpu = await page.evaluate(`(${DRAW})(${JSON.stringify(inputs)})`);
  const cpu = blendOnCpu(manifest, slot, triangle, mapOf);
  const meanGap = (components) =>
    cpu.reduce((sum, own, at) => sum + Math.max(...components.map((k) => Math.abs(own[k] - gpu[at][k]))), 0) /
    cpu.length;
  return Object.fromEntries(Object.entries(RESULTS).map(([name, components]) => [name, meanGap(components)]));
}
