// The `.meshkilnscene` file: JSON from which an engine's importer builds a scene. It is in glTF's space.
import { vec3 } from 'gl-matrix';
import type { Manifest } from '../formats/manifest.js';
import type { SceneManifest, ScenePlacement } from '../formats/scene.js';
import { radians } from '../geometry/scalar.js';
import { groupBy } from '../lane/statistics.js';
import { clipNames } from './description.js';
import type { FoundScene } from './scenes.js';

export const SCENE_ENDING = '.meshkilnscene';
/** An importer refuses a format later than its own. */
const FORMAT = 1;
const CELL_METRES = 16;

type SceneAsset = SceneManifest['assets'][number];

/** Whether each copy needs nodes of its own, since a game or a clip may move its parts. */
const hasMovingParts = ({ animation, markers }: Manifest): boolean =>
  animation !== 'vat' && (animation !== '' || markers.some(({ role }) => role === 'pivot'));

function describeAsset({ id, sha256, role, glowPosition, glowColor, glowReach }: SceneAsset, manifest: Manifest) {
  const { boundsMin, boundsMax, levels, lodFieldOfView } = manifest;
  const lens = Math.tan(radians(lodFieldOfView) / 2);
  const moves = hasMovingParts(manifest);
  return {
    id,
    // So that the scene is imported again when the asset is.
    sha256,
    moves,
    // A vertex animation plays by itself, and a door waits for the game.
    clip: (moves && role === 'creature' && clipNames(manifest)[0]) || '',
    collides: ['ground', 'station', 'solid'].includes(role),
    middle: vec3.lerp([0, 0, 0], boundsMin, boundsMax, 0.5),
    radius: vec3.distance(boundsMin, boundsMax) / 2,
    // For a lens of 90 degrees.
    distances: levels.map(({ distance }) => distance * lens),
    hysteresis: levels.map(({ hysteresis }) => hysteresis * lens),
    ...(glowReach > 0 && { glow: { position: glowPosition, color: glowColor, reach: glowReach } }),
  };
}

function cellsOf({ size, assets, placements }: SceneManifest) {
  const places = new Map(assets.map(({ id }, at) => [id, at]));
  const nameOf = ({ position: [x, , z] }: ScenePlacement): string =>
    ['Cell', ...[x, z].map((metres) => Math.floor((metres + size / 2) / CELL_METRES))].join('_');
  return Array.from(groupBy(placements, nameOf), ([name, own]) => ({
    name,
    placed: own.map(({ asset }) => places.get(asset)),
    // 3 of position, 4 of rotation and 1 of scale for each.
    poses: own.flatMap(({ position, rotation, scale }) => [...position, ...rotation, scale]),
  }));
}

/** What src/shader/water.ts reads. */
const waterVectors = ({ water, reach }: SceneManifest): Record<string, number[]> => ({
  _WaterToSun: [...water.toSun, water.visibility],
  _WaterAbove: [...water.above, water.caustics],
  _WaterAround: [...water.around, water.causticMetres],
  _WaterBelow: [...water.below, water.shafts],
  _WaterAbsorption: [...water.absorption, reach],
});

/** About what an engine's floats hold. */
const rounded = (_: string, value: unknown): unknown =>
  typeof value === 'number' ? Number(value.toPrecision(7)) : value;

export function sceneText({ manifest: scene, packages }: FoundScene): string {
  const { id, fieldOfView, reach, lodBias, water, route, views } = scene;
  const assets = scene.assets.map((asset) => describeAsset(asset, packages.get(asset.id)?.manifest as Manifest));
  const viewing = { fieldOfView, reach, lodBias, route, views };
  const about = { format: FORMAT, id, ...viewing, water, vectors: waterVectors(scene), assets, cells: cellsOf(scene) };
  return `${JSON.stringify(about, rounded)}\n`;
}
