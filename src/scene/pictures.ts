// A scene's pictures, drawn at the levels that a player would get.
import { vec3 } from 'gl-matrix';
import type { SceneCamera, SceneManifest } from '../formats/scene.js';
import { borrowing } from '../kernels/memory.js';
import type { MergedMesh } from '../model/merged-mesh.js';
import type { Clip, Level } from '../model/model.js';
import { meshAtRest, Poser } from '../model/poser.js';
import type { Lens } from '../proof/camera.js';
import type { Canvas } from '../proof/canvas.js';
import { type BareFigure, FigureUploader } from '../proof/figures.js';
import { drawUnderWater, type Seen } from '../proof/water/picture.js';
import { lensOf, type Sight, sightsFrom, subjectsOf } from './frames.js';
import { lampsOf } from './lamps.js';
import { matrixOfPlacement } from './poses.js';
import { roleOf } from './site.js';
import type { Stock } from './stock.js';
import { motesAround, plumesOf } from './suspended.js';

/** Metres: the radii of the shadow maps, and how far out of view a thing may be and still cast into one. */
const [SHADOW_RADII, CASTERS_WITHIN] = [[5, 14, 40], 16];
/** Metres over which the light from above is shaded, and the radius within which it is. */
const SHELTERS = [
  { blur: 0.45, radius: 13 },
  { blur: 2.2, radius: 45 },
];
/** Metres: nothing is taken to be nearer than this. What only casts a shadow needs this share of the sharpness. */
const [NEAREST, CASTER_SHARPNESS] = [0.7, 0.2];
/** A creature at one of this many nearest levels is caught in one of this many frames of its first clip. */
const [POSED_LEVELS, POSES] = [2, 5];

/** Each level once, or once for each pose, as sharp as its nearest copy needs. The sharpest go first, since a map is uploaded only once. */
function uploadFigures(sights: readonly Sight[], lens: Lens): [Sight, BareFigure][] {
  const sharpnessOf = ({ subject: { centre, radius, placement }, isInView }: Sight): number => {
    const nearest = Math.max(NEAREST, Math.sqrt(vec3.squaredDistance(centre, lens.camera.position)) - radius);
    return ((isInView ? 1 : CASTER_SHARPNESS) * lens.focalLength * placement.scale) / nearest;
  };
  const uploader = new FigureUploader();
  const figures = new Map<Level, BareFigure[]>();
  return sights
    .toSorted((a, b) => sharpnessOf(b) - sharpnessOf(a))
    .map((sight, at) => {
      const { model, manifest, mapOf } = sight.subject.asset;
      const level = model.levels[sight.level];
      const dress = { layering: { ...manifest, mapOf }, causes: level.causes, pixelsPerMetre: 2 * sharpnessOf(sight) };
      const clip =
        roleOf(sight.subject.asset) === 'creature' && sight.level < POSED_LEVELS ? model.clips?.[0] : undefined;
      const [poses, pose] = [figures.get(level) ?? [], clip ? at % POSES : 0];
      const posed = (own: Clip): MergedMesh =>
        new Poser(model, sight.level).surface({ clip: own, key: Math.floor((own.times.length * pose) / POSES) });
      poses[pose] ??= uploader.uploadBare(clip ? posed(clip) : meshAtRest(model, sight.level), dress);
      figures.set(level, poses);
      return [sight, poses[pose]];
    });
}

/** Most of a scene's maps are hidden from any one camera, or too far off for their finest mips, and need not be decoded. */
function finishSeen(figures: readonly [Sight, BareFigure][], seen: Seen, lens: Lens): void {
  const sharpest = new Map<BareFigure, number[]>();
  for (const [at, depths] of seen) {
    const [{ subject }, figure] = figures[at];
    const own = sharpest.get(figure) ?? [];
    sharpest.set(figure, own);
    depths.forEach((depth, material) => {
      const sharpness = (lens.focalLength * subject.placement.scale) / Math.max(NEAREST, depth);
      own[material] = Math.max(own[material] ?? 0, sharpness);
    });
  }
  for (const [figure, own] of sharpest)
    own.forEach((sharpness, material) => void figure.finish(material, 2 * sharpness));
}

export function drawScene(scene: SceneManifest, stock: Stock, cameras: readonly SceneCamera[]): Canvas[] {
  const subjects = subjectsOf(scene.placements, stock);
  const heights = subjects.reduce<[number, number]>(
    ([low, high], { placement, asset: { manifest } }) => [
      Math.min(low, placement.position[1] + placement.scale * manifest.boundsMin[1]),
      Math.max(high, placement.position[1] + placement.scale * manifest.boundsMax[1]),
    ],
    [Infinity, -Infinity],
  );
  return cameras.map((camera) =>
    borrowing(() => {
      const lens = lensOf(camera, scene);
      const sights = sightsFrom(camera, subjects, scene, CASTERS_WITHIN);
      const figures = uploadFigures(sights, lens);
      const ahead = (radius: number) => ({
        centre: vec3.scaleAndAdd([0, 0, 0], camera.position, lens.back, -0.8 * radius),
        radius,
      });
      return drawUnderWater({
        lens,
        water: scene.water,
        things: figures.map(([{ subject, isInView }, figure]) => ({
          figure,
          matrix: matrixOfPlacement(subject.placement),
          isUnseen: !isInView,
          bounds: subject,
        })),
        lamps: lampsOf(
          scene,
          figures.map(([sight]) => sight),
          lens,
        ),
        shadows: SHADOW_RADII.map(ahead),
        shelters: SHELTERS.map(({ blur, radius }) => ({ ...ahead(radius), blur })),
        heights,
        hasContacts: true,
        plumes: plumesOf(sights, camera),
        motes: motesAround(camera),
        onSeen: (seen) => finishSeen(figures, seen, lens),
      });
    }),
  );
}
