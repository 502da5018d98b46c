// A slanted edge on a small page, seen much larger than its texels: by the kernel, and by the shader.
import { kernels } from '../../src/kernels/kernels.js';
import { borrowing } from '../../src/kernels/memory.js';
import { identity } from '../../src/model/walk.js';
import { Lens } from '../../src/proof/camera.js';
import { FigureUploader, uploadThing } from '../../src/proof/figures.js';
import { perspectiveView } from '../../src/proof/views.js';
import { image } from '../support/models.js';

const [TEXELS, PIXELS, DISTANCE] = [16, 128, 20];
const COLOR = image('TX_color', TEXELS, (u, v) =>
  Array(3).fill(110 + 90 * Math.max(0, Math.min(1, 0.5 + TEXELS * (u - 0.4 - 0.2 * v)))),
);
const FINISH = image('TX_finish', TEXELS, () => [255, 128, 0]);
const FLAT = image('TX_flat', TEXELS, () => [128, 128, 255]);
const PLAIN_DETAIL = image('TX_detail', 512, () => [128, 128, 128, 255]);
/** A metre square is the whole page. */
const TRIANGLE = { positions: [0, 0, 0, 2, 0, 0, 0, 2, 0], uv: [0, 0, 2, 0, 0, 2] };

/** Linear green, row by row from the bottom. */
export function edgeOnCpu(detailTints) {
  const material = { page: 'painted', slot: 0, baseColor: COLOR, normal: FLAT, orm: FINISH, doubleSided: false };
  const mesh = {
    ...{ positions: TRIANGLE.positions, normals: [0, 0, 1, 0, 0, 1, 0, 0, 1], uv0: TRIANGLE.uv, uv1: TRIANGLE.uv },
    ...{ masks: Array(12).fill(255), indices: [0, 1, 2], triangleCount: 1 },
    ...{ materials: [material], materialOfTriangle: [0] },
  };
  const slot = {
    layers: [],
    detailTexelsPerMetre: 512,
    detailTints,
    patternRotation: [0, 0, 0, 1],
    patternOffset: [0, 0, 0],
  };
  const layering = { slots: [slot], levels: [{ texelsPerMetre: TEXELS }], mapOf: () => PLAIN_DETAIL };
  const fieldOfView = (Math.atan(0.5 / DISTANCE) * 360) / Math.PI;
  const lens = new Lens({ position: [0, 0, DISTANCE], target: [0, 0, 0], fieldOfView }, PIXELS, PIXELS);
  return borrowing((memory) => {
    const figure = new FigureUploader().upload(mesh, { layering });
    const [view, thing] = [perspectiveView(lens).address, uploadThing(figure, identity())];
    return Array.from({ length: PIXELS * PIXELS }, (_, at) => {
      const place = [(at % PIXELS) + 0.5, -Math.floor(at / PIXELS) - 0.5];
      return new Float32Array(memory.buffer, kernels().probeSurface(view, thing, figure.corners, ...place), 2)[1];
    });
  });
}

/** As text, since the test runner would rewrite a function's imports. */
const DRAW = `async ({ maps, triangle, texels, pixels }) => {
  const three = await import('three');
  const { CRISP_PATCH } = await import('/code/src/three/crisp.js');
  const { applyPatch } = await import('/code/src/three/patch.js');
  const [map, roughnessMap] = maps.map((rgb) => {
    const rgba = Uint8Array.from({ length: 4 * texels * texels }, (_, at) => rgb[3 * (at >> 2) + Math.min(2, at & 3)]);
    return Object.assign(new three.DataTexture(rgba, texels, texels), { magFilter: three.LinearFilter, minFilter: three.LinearFilter, needsUpdate: true });
  });
  map.colorSpace = three.SRGBColorSpace;
  const material = applyPatch(new three.MeshStandardMaterial({ map, roughnessMap }), CRISP_PATCH);
  applyPatch(material, { name: 'albedo', fragment: { dithering_fragment: 'gl_FragColor = diffuseColor;' } });
  const geometry = new three.BufferGeometry();
  geometry.setAttribute('position', new three.Float32BufferAttribute(triangle.positions, 3));
  geometry.setAttribute('uv', new three.Float32BufferAttribute(triangle.uv, 2));
  const target = new three.WebGLRenderTarget(pixels, pixels, { type: three.FloatType });
  const renderer = (window.blendRenderer ??= new three.WebGLRenderer());
  renderer.setRenderTarget(target);
  renderer.render(new three.Mesh(geometry, material), new three.OrthographicCamera(0, 1, 1, 0, -1, 1));
  const values = new Float32Array(pixels * pixels * 4);
  renderer.readRenderTargetPixels(target, 0, 0, pixels, pixels, values);
  return [...values.filter((_, at) => at % 4 === 1)];
}`;

export function edgeOnGpu(page) {
  const maps = [COLOR, FINISH].map(({ pixels }) => [...pixels]);
  return page.evaluate(`(${DRAW})(${JSON.stringify({ maps, triangle: TRIANGLE, texels: TEXELS, pixels: PIXELS })})`);
}

/** The middle of the picture: the kernel's map repeats, and so has a second edge at its border. */
export const middleOf = (greens) =>
  greens.filter((_, at) => [at % PIXELS, at / PIXELS].every((place) => Math.abs(place / PIXELS - 0.5) < 0.25));

/** In pixels: how much of a row is neither nearly dark nor nearly light. */
export const edgeWidthOf = (greens) =>
  middleOf(greens).filter((green) => green > 0.23 && green < 0.48).length / (PIXELS / 2);
