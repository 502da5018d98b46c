import { basename, dirname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { resolveParameters } from '../../src/authoring/parameters.js';
import { MANIFEST_FORMAT, type Manifest } from '../../src/formats/manifest.js';
import { hashed } from '../../src/io/hashes.js';
import { relativeName } from '../../src/io/paths.js';
import { ENGINE_VERSION } from '../../src/io/version.js';
import { movingBounds } from '../../src/model/bounds.js';
import type { Model, Pose } from '../../src/model/model.js';
import { sizeOf } from '../../src/model/model.js';
import { type GateResult, VALIDATOR_VERSION } from '../../src/standard/gates/judge.js';
import { LOD_FIELD_OF_VIEW_DEGREES, MASK_MEANINGS } from '../../src/standard/rules.js';
import { DEFAULT_STANDARD } from '../../src/standard/standard.js';
import {
  Assembled,
  alphaIsThickness,
  type Bake,
  type Design,
  designOf,
  Files,
  sourcesOf,
  Verdict,
} from '../state/bake.js';
import { describeImpostors } from './impostors.js';
import { describeLevels } from './levels.js';
import { describeMotion } from './motion.js';

const VERIFIED = {
  made: ['mesh data', 'atlases', 'masks', 'textures', 'level budgets and outlines', 'collider fit', 'names'],
  kept: ['mesh data', 'likeness', 'level budgets and outlines', 'collider fit'],
};

const UV_ROUTES = {
  kept: "The author's own. A level that was baked again has a unique unwrap.",
  baked: 'A unique, low-stretch unwrap for each level, in TEXCOORD_0 and TEXCOORD_1.',
  shared: 'Metres in TEXCOORD_0, for tiling maps and triplanar layers; the unique unwrap in TEXCOORD_1.',
};

const TEXTURE_LAYOUT = [
  'BaseColor: sRGB, with no lighting; on cards, alpha clips',
  'Normal: tangent space, green up',
  'ORM: R occlusion, G roughness, B metal; on shared layers, A breakup',
  'Emission: sRGB',
  'MRAO, from export: R metal, G roughness, B occlusion, A emission',
  'Mask, from export for URP Lit: R metal, G occlusion, A smoothness',
];

const sorted = <T>(record: Readonly<Record<string, T>>): Record<string, T> =>
  Object.fromEntries(Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1)));
const placed = (item: Pose & { name: string; parent?: string }) => ({
  name: item.name,
  parent: item.parent ?? '',
  translation: [...item.translation],
  rotation: [...item.rotation],
  scale: [...(item.scale ?? [1, 1, 1])],
});

/** With no path in it, and in one order however it was written. */
function recipeText({ recipe, archetype }: Bake): string {
  const { standard: _, instances: _unbaked, source, set, palette, ...settings } = recipe;
  const from = source.kind === 'archetype' ? source : { ...source, path: basename(source.path) };
  const values = archetype ? resolveParameters(archetype.name, archetype.parameters, set) : {};
  return JSON.stringify(sorted({ ...settings, source: sorted(from), set: values, palette: sorted(palette) }));
}

/** Named from the source's folder, or from `node_modules`, which lies elsewhere on each machine. */
function sourceRecords(bake: Bake): Manifest['sources'] {
  const files = sourcesOf(bake).filter(({ sha256 }) => sha256);
  return files.map((file) => ({
    ...file,
    path: relativeName(dirname(files[0].path), file.path).replace(/^.*\/node_modules\//, 'node_modules/'),
  }));
}

function statusOf(gates: readonly GateResult[], imported: Design['imported']): string {
  const has = (wanted: GateResult['outcome']): boolean => gates.some(({ outcome }) => outcome === wanted);
  if (has('warn') || (imported?.missing.length && !imported.isRepainted)) return 'diagnostic';
  return has('authored') ? 'as-authored' : 'static-verified';
}

/** The sockets that say what they join. An author gives that in a node's extras. */
function typedSockets({ markers }: Model): Manifest['sockets'] {
  return markers.flatMap(({ name, role, extras: { type, mates, hidden } = {} }) =>
    role === 'socket' && typeof type === 'string'
      ? {
          name,
          type,
          mates: [mates ?? type].flat().flatMap((mate) => `${mate}`.split(/\s*,\s*/)),
          hidden: Boolean(hidden),
        }
      : [],
  );
}

/** Whoever gave us the file expects all of it back. */
function reductionOf({ imported, assetClass }: Design, { triangles, budget }: Manifest['levels'][number]): string[] {
  if (!imported?.kept || imported.sourceTriangles <= Math.max(budget, triangles)) return [];
  return [
    `LOD0 has ${triangles} of the source's ${imported.sourceTriangles} triangles, since the class ${assetClass} allows ${budget}; a larger class keeps more`,
  ];
}

export function describePackage(bake: Bake, slots: Manifest['slots']): Manifest {
  const { world, asset, recipe, archetype } = bake;
  const { assetClass, surface, route, imported, plan } = designOf(bake);
  const model = world.read(asset, Assembled);
  const { colliders, markers, maskAttribute } = model;
  const gates = world.read(asset, Verdict);
  const { min, max } = movingBounds(model);
  const levels = describeLevels(bake);
  const noSolid = plan.collision?.reason ?? 'Plants do not block movement unless they ask to.';
  return {
    formatVersion: MANIFEST_FORMAT.version,
    id: recipe.id,
    engineVersion: ENGINE_VERSION,
    validatorVersion: VALIDATOR_VERSION,
    family: world.nameOf(asset),
    assetClass,
    surface,
    imported: imported !== undefined,
    seed: recipe.seed,
    quality: recipe.quality,
    recipe: recipeText(bake),
    standard: JSON.stringify(recipe.standard),
    customStandard: !isDeepStrictEqual(recipe.standard, DEFAULT_STANDARD),
    status: statusOf(gates, imported),
    verified: imported?.kept ? VERIFIED.kept : VERIFIED.made,
    pending: [
      'engine import (not yet verified in Unity)',
      'texture compression',
      'batching',
      'collider cooking',
      'frame cost',
    ],
    sources: sourceRecords(bake),
    files: [...world.read(asset, Files)].map(([path, bytes]) => hashed(path, bytes)),
    boundsMin: [...min],
    boundsMax: [...max],
    textureRoute: route,
    uvRoute: UV_ROUTES[imported?.kept ? 'kept' : route],
    wantedTexelsPerMetre: recipe.standard.texelDensity[assetClass],
    textureLayout: TEXTURE_LAYOUT,
    maskAttribute,
    maskMeanings: MASK_MEANINGS[surface].with(3, archetype?.maskAlpha ?? MASK_MEANINGS[surface][3]),
    alphaIsThickness: alphaIsThickness(bake),
    lodFieldOfView: LOD_FIELD_OF_VIEW_DEGREES,
    levels,
    slots,
    colliders: colliders.map(({ shape, trigger, layer = '', authored = false, ...collider }) => ({
      ...placed(collider),
      shape: shape.type,
      trigger,
      authored,
      layer,
      size: sizeOf(shape),
      triangles: 'indices' in shape ? shape.indices.length / 3 : 0,
    })),
    collisionNote: colliders.some(({ trigger }) => !trigger) ? '' : noSolid,
    markers: markers.map((marker) => ({
      ...placed(marker),
      role: marker.role,
      extras: marker.extras ? JSON.stringify(marker.extras) : '',
    })),
    sourceTriangles: imported?.sourceTriangles ?? 0,
    repairs: Object.entries(imported?.repairs ?? {}).map(([name, count]) => ({ name, count })),
    warnings: [
      ...(imported?.warnings ?? []),
      ...reductionOf(designOf(bake), levels[0]),
      ...gates.filter(({ outcome }) => outcome === 'warn').map(({ message }) => message),
    ],
    gates: [...gates],
    sockets: typedSockets(model),
    sway: plan.sway ?? 0,
    facts: Object.entries(plan.facts ?? {}).map(([name, value]) => ({ name, value: String(value) })),
    ...describeMotion(model),
    kept: imported?.kept ?? false,
    leftOut: imported?.leftOut ?? [],
    origin: [...(imported?.origin ?? [0, 0, 0])],
    ground: model.ground ?? false,
    web: '',
    impostors: describeImpostors(model),
    ...(bake.safer && { safer: bake.safer }),
  };
}
