import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { expect, test } from 'vitest';
import { COLORS, paintedSteel } from '../../archetypes/surfaces/library.js';
import { parsePalette } from '../../src/batch/palette.js';
import { encodePng } from '../../src/formats/png.js';
import { defineColors, defineSurface } from '../../src/index.js';
import { drawsOf } from '../../src/model/walk.js';
import { toSrgb } from '../../src/texture/color.js';
import { tileOf } from '../../src/texture/tiles.js';
import { archetypeOf, bakeHere, bakeWithoutGates, meshSource, temporaryFolder } from '../support/bake.js';
import { assumeLikeness } from '../support/likeness.js';
import { box, sheet } from '../support/meshes.js';
import { renderLevel } from '../support/render.js';

const folder = temporaryFolder();

const texelOf = ({ pixels, width, channels }, u, v) => {
  const at = (Math.floor(v * width) * width + Math.floor(u * width)) * channels;
  return [...pixels.subarray(at, at + 3)];
};

/** The middle of each triangle of a level: where it is, its face's way, and its place on the page. */
const samplesOf = (level) =>
  drawsOf(level).flatMap(({ primitive }) =>
    Array.from({ length: primitive.indices.length / 3 }, (_, triangle) => {
      const mean = (values, width) =>
        Array.from({ length: width }, (_, k) =>
          [0, 1, 2].reduce((sum, corner) => sum + values[primitive.indices[triangle * 3 + corner] * width + k] / 3, 0),
        );
      return { position: mean(primitive.positions, 3), uv: mean(primitive.uv1, 2), material: primitive.material };
    }),
  );

function png(size, colorAt) {
  const pixels = Uint8Array.from(
    Array.from({ length: size * size }, (_, at) =>
      colorAt(((at % size) + 0.5) / size, (Math.floor(at / size) + 0.5) / size),
    ).flat(),
  );
  return encodePng({ width: size, height: size, channels: 3, pixels });
}

async function writeGlb(name, { positions, indices }, attributes, dress) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const material = document.createMaterial('Hull paint').setMetallicFactor(0);
  dress(material, (bytes) => document.createTexture().setImage(bytes).setMimeType('image/png'));
  const primitive = document
    .createPrimitive()
    .setAttribute('POSITION', accessor('VEC3', positions))
    .setIndices(accessor('SCALAR', indices))
    .setMaterial(material);
  for (const [semantic, at] of Object.entries(attributes)) {
    const rows = Array.from({ length: positions.length / 3 }, (_, vertex) =>
      at(...positions.subarray(vertex * 3, vertex * 3 + 3)),
    );
    primitive.setAttribute(semantic, accessor(`VEC${rows[0].length}`, Float32Array.from(rows.flat())));
  }
  document.createScene().addChild(document.createNode().setMesh(document.createMesh().addPrimitive(primitive)));
  writeFileSync(join(folder, name), await new NodeIO().writeBinary(document));
  return join(folder, name);
}

const wavy = sheet(70, 70, (s, t) => [s, t, 0.05 * Math.sin(s * 7) * Math.cos(t * 5)]);

test('a textured import keeps its colour and roughness at every level', async () => {
  assumeLikeness();
  const path = await writeGlb('ramp.glb', wavy, { TEXCOORD_0: (x, y) => [x, 1 - y] }, (material, texture) => {
    material.setBaseColorTexture(texture(png(128, (u, v) => [30 + 200 * u, 30 + 200 * v, 90])));
    material.setMetallicRoughnessTexture(texture(png(128, (u) => [0, 60 + 150 * u, 0])));
  });
  const { model } = await bakeHere({ source: meshSource(path, { surface: 'organic', conform: true }), atlas: 512 });
  expect(model.levels[0].node.primitives[0].material.name).toBe('MAT_Hull_paint');
  const errors = [];
  for (const level of model.levels.slice(0, 3)) {
    for (const {
      position: [x, y],
      uv,
      material,
    } of samplesOf(level).filter(({ position }) =>
      position.slice(0, 2).every((along) => Math.abs(along - 0.5) < 0.47),
    )) {
      const found = [...texelOf(material.baseColor, ...uv), texelOf(material.orm, ...uv)[1]];
      const wanted = [30 + 200 * x, 230 - 200 * y, 90, 60 + 150 * x];
      errors.push(Math.max(...found.map((value, k) => Math.abs(value - wanted[k]))));
    }
  }
  expect(errors.length).toBeGreaterThan(1000);
  expect(errors.filter((error) => !(error < 5))).toEqual([]);
});

test('vertex colours tint a red cube once, and no mask darkens it', async () => {
  assumeLikeness();
  const path = await writeGlb('red.glb', box(), { COLOR_0: () => [0.5, 0.5, 0.5] }, (material) =>
    material.setBaseColorFactor([1, 0, 0, 1]),
  );
  const { model } = await bakeHere({ source: meshSource(path, { conform: true }) });
  for (const { uv, material } of samplesOf(model.levels[0]))
    expect(texelOf(material.baseColor, ...uv)).toEqual([Math.round(255 * toSrgb(0.5)), 0, 0]);
});

test('--material repaints an import, and wild source UVs cost nothing', async () => {
  assumeLikeness();
  const path = await writeGlb(
    'wild.glb',
    box(),
    { TEXCOORD_0: (x, y) => [x * 50000, y * 50000] },
    (material, texture) => material.setBaseColorTexture(texture(png(64, () => [0, 0, 200]))),
  );
  const colorWith = async (material) => {
    const [
      {
        uv,
        material: { baseColor },
      },
    ] = samplesOf((await bakeHere({ source: meshSource(path, { material, conform: true }) })).model.levels[0]);
    expect(baseColor.width).toBe(256);
    return texelOf(baseColor, ...uv);
  };
  expect(await colorWith(undefined)).toEqual([0, 0, 200]);
  const [red, , blue] = await colorWith('brass');
  expect(red).toBeGreaterThan(blue + 40);
});

/** How much brighter a picture is on a bump's left than on its right, and above than below. */
function lighting(model, level, centre, radius) {
  const size = 64;
  const camera = {
    position: [centre[0], centre[1], centre[2] + 10],
    target: centre,
    fieldOfView: (Math.atan((2 * radius) / 10) * 360) / Math.PI,
  };
  const { pixels } = renderLevel(model, level, camera, size);
  const at = (x, y) => pixels[((size / 2 - y) * size + size / 2 + x) * 3 + 1];
  return { left: at(-8, 0) - at(8, 0), above: at(0, 8) - at(0, -8) };
}

const dome = (x, y, radius) => Math.max(0, 1 - (x * x + y * y) / (radius * radius));
const quiet = ({ noise }) => {
  const clouds = noise({ columns: 3 });
  return (at, grain) => Object.assign(grain, { tone: 0.5 + 0.5 * clouds[at], breakup: clouds[at] });
};
const putty = {
  name: 'putty',
  pattern: quiet,
  metres: 8,
  colors: [COLORS.primer, COLORS.primer],
  roughness: [0.8, 0.9],
};

test('a painted bump and a dropped part both light as bumps, on a mirrored copy too', async () => {
  const painter = {
    area: [9, 9, 11, 11],
    pixels: [256, 256],
    depth: 0.03,
    paint: (mark) => Object.assign(mark, { relief: dome(mark.u - 10, mark.v - 10, 0.12) }),
  };
  const emit = (_, kit) => {
    kit.part(
      'wall',
      kit
        .box(1, 1, 0.4)
        .decal({ facing: [0, 0, 1], up: [0, 1, 0], origin: [0, 0.25, 0], at: [10, 10] })
        .move(0.5, 0.5, -0.2),
      { mirror: ['x'] },
    );
    const profile = [1, 0.8, 0.6, 0.4, 0.2, 0].map((share) => [0.12 * share, 0.031 * dome(share, 0, 1) - 0.001]);
    if (kit.detail > 0.5)
      kit.part('boss', kit.lathe(profile, { sides: 16 }).turn('x', 90).move(0.5, 0.25, 0), { mirror: ['x'] });
  };
  const surfaces = () => ({ wall: defineSurface({ name: 'bumped', layers: [putty], painter }) });
  const { model } = await bakeWithoutGates({ archetype: archetypeOf(emit, { surfaces }), atlas: 1024, quality: 0.7 });
  // The boss is real geometry at LOD0, so it shows how a bump is lit.
  const real = lighting(model, 0, [0.5, 0.25, 0], 0.12);
  expect(Math.min(Math.abs(real.left), Math.abs(real.above))).toBeGreaterThan(5);
  for (const x of [0.5, -0.5]) {
    for (const [level, y] of [
      [0, 0.75],
      [1, 0.75],
      [1, 0.25],
    ]) {
      const baked = lighting(model, level, [x, y, 0], 0.12);
      for (const side of ['left', 'above'])
        expect(baked[side] / real[side], `${side} at ${x}, ${y} of LOD${level}`).toBeGreaterThan(0.6);
    }
  }
});

test("an import's own normal map still lights as a dome where its U is mirrored", async () => {
  assumeLikeness();
  const normals = png(128, (u, v) => {
    const [x, y] = [u - 0.5, 0.5 - v].map((along) => (dome(u - 0.5, v - 0.5, 0.3) > 0 ? along * 1.6 : 0));
    return [x, y, Math.sqrt(1 - x * x - y * y)].map((along) => 127.5 + 127.5 * along);
  });
  const wall = sheet(2, 1, (s, t) => [2 * s - 1, t, 0]);
  const path = await writeGlb('domes.glb', wall, { TEXCOORD_0: (x, y) => [Math.abs(x), 1 - y] }, (material, texture) =>
    material.setBaseColorFactor([0.2, 0.2, 0.2, 1]).setNormalTexture(texture(normals)),
  );
  const { model } = await bakeHere({ source: meshSource(path, { conform: true }) });
  for (const x of [0.5, -0.5]) {
    const { left, above } = lighting(model, 0, [x, 0.5, 0], 0.3);
    // The key light is above and to the left.
    expect(Math.min(left, above)).toBeGreaterThan(5);
  }
});

test('no background and no neighbour reaches an island in the mips that its padding protects', async () => {
  const [red, blue] = Object.entries(defineColors({ red: '#9c3226', blue: '#2c7478' })).map(([name, color]) =>
    defineSurface({ name, layers: [{ ...putty, colors: [color, color] }] }),
  );
  const emit = (_, kit) => {
    for (let at = 0; at < 12; at++)
      kit.part(
        `block${at}`,
        kit
          .box(0.1, 0.1 + at * 0.02, 0.1)
          .move(at * 0.09, 0, 0)
          .surface(at % 2 ? 'blue' : 'red'),
      );
  };
  const { model } = await bakeWithoutGates({
    archetype: archetypeOf(emit, { surfaces: () => ({ red, blue }) }),
    atlas: 512,
  });
  for (const {
    primitive: { uv1, material },
  } of drawsOf(model.levels[0])) {
    const own = material.name === 'MAT_red' ? [0x9c, 0x32, 0x26] : [0x2c, 0x74, 0x78];
    const found = new Set();
    // Half of 8 px lies on each side, which holds a texel of mip 1 whole, wherever it falls, with its filter.
    for (let at = 0; at < uv1.length; at += 2) {
      for (const [dx, dy] of [
        [-3, 0],
        [3, 0],
        [0, -3],
        [0, 3],
        [-2, -2],
        [2, 2],
        [-2, 2],
        [2, -2],
      ]) {
        found.add(texelOf(material.baseColor, uv1[at] + dx / 512, uv1[at + 1] + dy / 512).join());
      }
    }
    expect([...found]).toEqual([own.join()]);
  }
});

test('a palette recolours, and leaves the geometry as it was', async () => {
  const archetype = archetypeOf((_, kit) => kit.part('block', kit.box(1, 1, 1)), {
    surfaces: () => ({ casing: paintedSteel({ age: 0 }) }),
  });
  const bakeWith = async (palette) => {
    const { model } = await bakeHere({ archetype, palette });
    const { material, ...streams } = model.levels[0].node.primitives[0];
    const { uv } = samplesOf(model.levels[0]).find(({ position }) => position[1] === 0.5);
    return { streams, color: texelOf(material.baseColor, ...uv) };
  };
  const [before, after] = [
    await bakeWith({}),
    await bakeWith(parsePalette('paint-teal: #c02020 # after review\r\n', 'palette.yaml').colors),
  ];
  expect(after.streams).toEqual(before.streams);
  expect(before.color[0]).toBeLessThan(70);
  expect(after.color[0]).toBeGreaterThan(160);
  expect(() => parsePalette('\npaint-tael: "#c02020"', 'palette.yaml')).toThrow(/palette.yaml:2.*"paint-teal"/);
  expect(() => parsePalette('rust: brown', 'palette.yaml')).toThrow(/palette.yaml:1.*#rrggbb/);
});

test('a tile is drawn once, and its breakup is spread evenly', () => {
  expect(tileOf(quiet)).toBe(tileOf(quiet));
  const breakups = tileOf(quiet).pixels.filter((_, at) => at % 4 === 3);
  expect(breakups.filter((value) => value < 51).length / breakups.length).toBeCloseTo(0.2, 2);
});

test('glass shelters nothing, in the masks or in the maps', async () => {
  const darkest = async (cover) => {
    const emit = (_, kit) => {
      kit.part('base', kit.grid({ columns: 4, rows: 4, point: (v) => Object.assign(v, { x: v.s, y: v.t, z: 0 }) }));
      kit.part('cover', kit.box(1, 1, 0.02).move(0.5, 0.5, 0.03).surface('cover'));
    };
    const surfaces = () => ({ base: paintedSteel(), cover });
    const [level] = (await bakeWithoutGates({ archetype: archetypeOf(emit, { surfaces }) })).model.levels;
    const { masks, material } = level.node.primitives[0];
    const texels = samplesOf(level)
      .filter((sample) => sample.material === material)
      .map(({ uv }) => texelOf(material.orm, ...uv)[0]);
    return [Math.min(...masks.filter((_, at) => at % 4 === 2)), Math.min(...texels)];
  };
  expect(await darkest({ ...paintedSteel(), transmission: 1 })).toEqual([255, 255]);
  expect(Math.max(...(await darkest(paintedSteel())))).toBeLessThan(100);
});

test('far off, a small window is painted with what lies behind it, and a glass case stays glass', async () => {
  const plain = (hex) => ({
    ...paintedSteel(),
    layers: [{ ...paintedSteel().layers[0], colors: [{ role: hex.slice(1), hex }], metal: false }],
  });
  const surfaces = () => ({
    casing: plain('#303030'),
    glass: { ...plain('#f0f0f0'), transmission: 1 },
    dial: plain('#20e020'),
  });
  const farLevelsOf = async (emit) =>
    (await bakeWithoutGates({ archetype: archetypeOf(emit, { surfaces }) })).model.levels.slice(2);
  const gauge = await farLevelsOf((_, kit) => {
    kit.part('case', kit.box(1, 1, 1));
    kit.part('dial', kit.box(0.3, 0.3, 0.01).move(0, 0, 0.5).surface('dial'));
    kit.part('window', kit.box(0.3, 0.3, 0.004).move(0, 0, 0.508).surface('glass'));
  });
  for (const level of gauge) {
    const [{ material, uv }] = samplesOf(level).toSorted((a, b) => b.position[2] - a.position[2]);
    const [red, green] = texelOf(material.baseColor, ...uv);
    expect([level.node.primitives.length, material.transmission, red < 80, green > 180]).toEqual([
      1,
      undefined,
      true,
      true,
    ]);
  }
  const cabinet = await farLevelsOf((_, kit) => {
    kit.part('case', kit.box(1, 1, 1).surface('glass'));
    kit.part('dial', kit.box(0.8, 0.8, 0.8).surface('dial'));
  });
  for (const { node } of cabinet)
    expect(node.primitives.map(({ material }) => material.transmission)).toEqual([undefined, 1]);
});

test('a broad panel whose corners lie under posts is open and clean in its masks', async () => {
  const emit = (_, kit) => {
    kit.part('panel', kit.box(1, 0.05, 1));
    for (const x of [-0.5, 0.5])
      for (const z of [-0.5, 0.5]) kit.part(`post ${x + 0.5} ${z + 0.5}`, kit.box(0.08, 0.2, 0.08).move(x, 0, z));
  };
  const { model } = await bakeWithoutGates({ archetype: archetypeOf(emit), textures: 'shared', bevel: false });
  const { positions, normals, masks } = model.levels[0].node.primitives[0];
  const onTop = Array.from({ length: masks.length / 4 }, (_, vertex) => vertex).filter(
    (vertex) => normals[vertex * 3 + 1] > 0.99 && Math.abs(positions[vertex * 3 + 1] - 0.025) < 1e-4,
  );
  expect(onTop.length).toBeGreaterThanOrEqual(4);
  for (const vertex of onTop) {
    const [, grime, open] = masks.subarray(vertex * 4);
    expect([grime < 15, open > 240]).toEqual([true, true]);
  }
});

test.each(['baked', 'shared'])(
  'a rod whose two ends are buried is open in its masks, on the %s route',
  async (textures) => {
    const emit = (_, kit) => {
      for (const x of [-0.5, 0.5]) kit.part(`block ${x + 0.5}`, kit.box(0.1, 0.08, 0.08).move(x, 0.1, 0));
      const path = [-0.5, 0.5].map((x) => [x, 0.1, 0]);
      kit.part('rod', kit.sweep(path, { radius: 0.03, sides: 12, ends: 'open' }));
    };
    const { model } = await bakeWithoutGates({ archetype: archetypeOf(emit), textures, bevel: false });
    const { positions, masks } = model.levels[0].node.primitives[0];
    const openness = Array.from({ length: masks.length / 4 }, (_, vertex) => vertex)
      .filter((vertex) => Math.abs(positions[vertex * 3 + 2]) < 0.035)
      .map((vertex) => masks[vertex * 4 + 2]);
    expect(openness.length).toBeGreaterThanOrEqual(24);
    expect(Math.min(...openness)).toBeGreaterThan(200);
  },
);

test('a plate on one copy of a part leaves no shadow on the other', async () => {
  const archetype = archetypeOf((_, kit) => {
    kit.part('wall', kit.box(0.6, 0.6, 0.2).move(0, 0.3, 0.09), { mirror: ['z'] });
    kit.part('plate', kit.box(0.5, 0.5, 0.02).move(0, 0.3, 0.205));
  });
  const { model } = await bakeWithoutGates({ archetype, textures: 'baked', atlas: 256 });
  const behind = samplesOf(model.levels[0]).filter(({ position: [, , z] }) => Math.abs(z - 0.19) < 1e-4);
  expect(behind.length).toBeGreaterThan(1);
  for (const { uv, material } of behind) expect(texelOf(material.orm, ...uv)[0]).toBeGreaterThan(240);
});
