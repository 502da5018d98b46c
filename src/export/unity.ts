// Unity's importer only copies properties and keywords onto materials. What they are is decided here.

import { posix } from 'node:path';
import { sha256 } from '../io/hashes.js';
import { type ProjectFile, shippedFolder } from './files.js';
import { type Feature, type Look, pageMaps } from './looks.js';
import { type EngineMap, mraoMap, urpMaskMap } from './maps.js';
import { surfaceShader, waterShader } from './shader.js';
import type { Places, Target } from './target.js';
import { authoredSetup, BLEND, CULL, type Setup } from './unity-stock.js';

const PACKAGE = 'Packages/com.meshkiln.importer';

const QUEUE = { opaque: 2000, cutout: 2450, impostor: 2450, glass: 3000 };

const KEYWORDS: Partial<Record<Feature, string>> = {
  layers: 'MK_LAYERS',
  detail: 'MK_DETAIL',
  vat: 'MK_VAT',
  impostor: 'MK_IMPOSTOR',
  cutout: '_ALPHATEST_ON',
  glass: '_SURFACE_TYPE_TRANSPARENT',
  coat: '_CLEARCOAT',
};

function renderState({ features }: Look): Record<string, number> {
  const isGlass = features.includes('glass');
  return {
    _Cull: features.includes('two_sided') ? CULL.off : CULL.back,
    _SrcBlend: BLEND.one,
    _DstBlend: isGlass ? BLEND.oneMinusSrcAlpha : BLEND.zero,
    _ZWrite: Number(!isGlass),
  };
}

const ourSetup = (look: Look): Setup => ({
  shader: 'Meshkiln/Surface',
  keywords: look.features.flatMap((feature) => KEYWORDS[feature] ?? []),
  floats: { ...look.floats, ...renderState(look) },
  vectors: look.vectors,
  maps: look.maps,
  tiling: 1,
});

/** URP works its keywords out again from the properties, so the two must agree. */
function stockSetup(look: Look): Setup {
  const { emission, alphaCutoff, transmission = 0, uvScale = 1 } = look.source;
  const isGlass = look.features.includes('glass');
  const mask = urpMaskMap(look.source);
  const glow = emission ? (look.source.emissionStrength ?? 1) : 0;
  return {
    shader: 'Universal Render Pipeline/Lit',
    keywords: [
      ...['_NORMALMAP', '_METALLICSPECGLOSSMAP', '_OCCLUSIONMAP'],
      ...(emission ? ['_EMISSION'] : []),
      ...(alphaCutoff === undefined ? [] : ['_ALPHATEST_ON']),
      ...(isGlass ? ['_SURFACE_TYPE_TRANSPARENT', '_ALPHAPREMULTIPLY_ON'] : []),
    ],
    floats: {
      ...renderState(look),
      _Surface: Number(isGlass),
      _AlphaClip: Number(alphaCutoff !== undefined),
      _Cutoff: alphaCutoff ?? 0,
      _Smoothness: 1,
    },
    vectors: { _BaseColor: [1, 1, 1, 1 - 0.9 * transmission], _EmissionColor: [glow, glow, glow, 1] },
    maps: { ...pageMaps(look.source), _MetallicGlossMap: mask, _OcclusionMap: mask },
    tiling: uvScale,
  };
}

function entryOf({ maps, ...setup }: Setup, places: Places): object {
  const entry = (map: EngineMap): object => ({
    path: posix.relative(places.folder, places.pathOf(map)),
    kind: map.kind,
    slices: map.slices ?? 0,
    ...map.sampler,
  });
  return { ...setup, maps: Object.fromEntries(Object.entries(maps).map(([name, map]) => [name, entry(map)])) };
}

const materialPath = (look: Pick<Look, 'name' | 'isShared'>, places: Places): string =>
  posix.relative(places.folder, `${places.folderOf('materials', look)}/${look.name}.mat`);

/** Materials name their shader by GUID, so the package's files have the same ones in every project. */
function withMetas(files: readonly ProjectFile[]): ProjectFile[] {
  const folders = new Set(files.map(({ path }) => posix.dirname(path)).filter((path) => path !== PACKAGE));
  const metas = [...folders, ...files.map(({ path }) => path)].map((path) => ({
    path: `${path}.meta`,
    contents: () =>
      `fileFormatVersion: 2\nguid: ${sha256(path).slice(0, 32)}\n${folders.has(path) ? 'folderAsset: yes\n' : ''}`,
    isSeed: true,
  }));
  return [...metas, ...files];
}

export const unity: Target = {
  assets: 'Assets/Meshkiln',
  plugin: PACKAGE,
  support: () =>
    withMetas([
      ...shippedFolder('unity', PACKAGE),
      { path: `${PACKAGE}/Shaders/Surface.hlsl`, contents: surfaceShader },
      { path: `${PACKAGE}/Shaders/Water.hlsl`, contents: waterShader },
    ]),
  dress(look, places) {
    const [ours, stock] = [ourSetup(look), stockSetup(look)];
    const kind = (['glass', 'cutout', 'impostor'] as const).find((own) => look.features.includes(own)) ?? 'opaque';
    return {
      entry: {
        path: materialPath(look, places),
        queue: QUEUE[kind],
        layers: look.layers,
        ours: entryOf(ours, places),
        stock: entryOf(stock, places),
      },
      maps: [...Object.values(ours.maps), ...Object.values(stock.maps), mraoMap(look.source)],
      files: [],
    };
  },
  stockLimits: { secondSet: [], srgbTints: false },
  dressStock(look, places) {
    const setup = authoredSetup(look);
    const entry = entryOf(setup, places);
    const queue = { OPAQUE: QUEUE.opaque, MASK: QUEUE.cutout, BLEND: QUEUE.glass }[look.pbr.alphaMode];
    return {
      entry: { path: materialPath(look, places), queue, layers: [], ours: entry, stock: entry },
      maps: Object.values(setup.maps),
      files: [],
      losses: look.losses,
    };
  },
};
