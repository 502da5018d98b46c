// A scene's manifest. Browsers read it too.
import { SceneAssetT } from '../../schemas/generated/meshkiln/scene/scene-asset.js';
import { SceneCameraT } from '../../schemas/generated/meshkiln/scene/scene-camera.js';
import { SceneFileT } from '../../schemas/generated/meshkiln/scene/scene-file.js';
import { SceneManifestT, SceneManifest as SceneTable } from '../../schemas/generated/meshkiln/scene/scene-manifest.js';
import { SceneWaterT } from '../../schemas/generated/meshkiln/scene/scene-water.js';
import { need } from '../io/errors.js';
import type { Quat, Vec3 } from '../model/model.js';
import { type Plain, seal, tables, unseal } from './sealed.js';

export const SCENE_FORMAT = { name: 'scene', identifier: 'MKSC', version: 1 };
export const sceneName = (id: string): string => `SCN_${id}`;

/** Only `dressing` is ever thinned. */
export type SceneRole = 'ground' | 'station' | 'solid' | 'creature' | 'dressing';

export interface ScenePlacement {
  /** A package's id. */
  readonly asset: string;
  readonly position: Vec3;
  readonly rotation: Quat;
  readonly scale: number;
}

export interface SceneCamera {
  readonly name: string;
  readonly position: Vec3;
  readonly target: Vec3;
}

type Stored = Plain<SceneManifestT>;
type Points<Table> = { readonly [Field in keyof Table]: Table[Field] extends number[] ? Vec3 : Table[Field] };
export type SceneWater = Points<Stored['water']>;

/** The fields of schemas/scene.fbs, in camel case, with its four lists of placements as one. */
export interface SceneManifest
  extends Omit<Stored, 'placed' | 'positions' | 'rotations' | 'scales' | 'route' | 'views' | 'water'> {
  readonly placements: readonly ScenePlacement[];
  readonly route: readonly SceneCamera[];
  readonly views: readonly SceneCamera[];
  readonly water: SceneWater;
}

export function encodeScene({ placements, ...scene }: SceneManifest): Uint8Array {
  const places = new Map(scene.assets.map(({ id }, at) => [id, at]));
  const root = Object.assign(new SceneManifestT(), scene, {
    assets: tables(SceneAssetT, scene.assets),
    placed: placements.map(({ asset }) => places.get(asset)),
    positions: placements.flatMap(({ position }) => position),
    rotations: placements.flatMap(({ rotation }) => rotation),
    scales: placements.map(({ scale }) => scale),
    route: tables(SceneCameraT, scene.route),
    views: tables(SceneCameraT, scene.views),
    water: Object.assign(new SceneWaterT(), scene.water),
    files: tables(SceneFileT, scene.files),
  });
  return seal(root, SCENE_FORMAT);
}

/** `path` is for messages. */
export function decodeScene(bytes: Uint8Array, path: string): SceneManifest {
  const root = unseal(bytes, path, SCENE_FORMAT, (buffer) => SceneTable.getRootAsSceneManifest(buffer));
  // The clone sheds the generated classes.
  const { placed, positions: p, rotations: r, scales, ...scene } = structuredClone(root.unpack()) as Stored;
  const isWhole = p.length === 3 * placed.length && r.length === 4 * placed.length && scales.length === placed.length;
  need(
    isWhole && placed.every((asset) => scene.assets[asset]),
    `${path}: the scene is damaged: its placements are cut off`,
  );
  need(
    [scene, ...scene.assets].every(({ id }) => /^\w+$/.test(id)),
    `${path}: the scene is damaged: an id is no name`,
  );
  const placements = placed.map(
    (asset, at): ScenePlacement => ({
      asset: scene.assets[asset].id,
      position: [p[3 * at], p[3 * at + 1], p[3 * at + 2]],
      rotation: [r[4 * at], r[4 * at + 1], r[4 * at + 2], r[4 * at + 3]],
      scale: scales[at],
    }),
  );
  return { ...scene, placements } as unknown as SceneManifest;
}
