// An asset as a player meets it: on sand under water, and then from arm's length.
import { vec3 } from 'gl-matrix';
import { clamp, radians } from '../../geometry/scalar.js';
import type { Vec3 } from '../../model/model.js';
import { identity } from '../../model/walk.js';
import { type Camera, direction, frameMesh, Lens } from '../camera.js';
import type { Canvas } from '../canvas.js';
import type { ProofScene } from '../render.js';
import { drawUnderWater, type Water } from './picture.js';

const [WIDTH, HEIGHT] = [800, 600];
const [WIDE_DEGREES, CLOSE_DEGREES] = [36, 38];
const WIDE_ELEVATION = 13;
const WIDE_FILL = 0.8;
/** Degrees: from the camera's side, and above level. */
const SUN = [-24, 53] as const;
/** Of its diagonal: how far above the sand an animal that is not on its feet swims. */
const SWIMS = 0.2;

/** Metres. A small thing is brought nearer, and a large one is not approached so closely. */
export const closeUpDistance = (diagonal: number): number =>
  Math.min(1 + 0.06 * diagonal, Math.max(0.5 * diagonal, Math.min(0.3, diagonal)));

/** How far the close-up reaches each way from its target. */
export const closeUpReach = (diagonal: number): number =>
  closeUpDistance(diagonal) * Math.tan(radians(CLOSE_DEGREES) / 2);

/** Clear shallows, whose haze is scaled so that it tints a subject this far off, and hides only what lies well behind. */
function shallowsAt({ azimuth, distance }: Lens, diagonal: number, caustics: number): Water {
  const visibility = Math.max(5.5 * distance, 2 * diagonal, 4);
  return {
    toSun: direction(azimuth + SUN[0], SUN[1]),
    sun: [1.15, 1.15, 1.05],
    above: [0.29, 0.43, 0.52],
    around: [0.012, 0.1, 0.165],
    below: [0.17, 0.2, 0.18],
    absorption: [1.1 / visibility, 0.3 / visibility, 0.16 / visibility],
    visibility,
    caustics,
    causticMetres: clamp(0.16 * diagonal, 0.3, 1.1),
    shafts: 0.35,
  };
}

/** A tile of ground is a sheet, which would hover over any plain. So it is the floor itself, seen from within its border. */
function overTile({ box: { min, max, centre } }: ProofScene, { azimuth }: Lens): Camera {
  const side = max[0] - min[0];
  const [x, , z] = vec3.scaleAndAdd([0, 0, 0], centre, direction(azimuth, 0), 0.48 * side);
  return { position: [x, max[1] + 0.1 * side, z], target: centre, fieldOfView: WIDE_DEGREES };
}

/** `front` is the studio's view of LOD0. Both pictures are taken from its side, and the close-up looks at `target`. */
export function playerPictures(scene: ProofScene, front: Lens, target: Vec3): { underwater: Canvas; closeUp: Canvas } {
  const { box, model } = scene;
  const mesh = scene.mesh(0);
  const swims = model.assetClass === 'fauna' && scene.ground !== 0 && Math.abs(box.min[1]) > 0.02 * box.diagonal;
  const sand = scene.ground - (swims ? SWIMS : 1e-4) * box.diagonal;
  const whole = { centre: box.centre, radius: (0.52 + Number(swims) * SWIMS) * box.diagonal };
  const distance = closeUpDistance(box.diagonal);
  const [x, y, z] = vec3.scaleAndAdd(
    [0, 0, 0],
    target,
    vec3.normalize([0, 0, 0], vec3.sub([0, 0, 0], front.camera.position, target)),
    distance,
  );
  const close = new Lens({ position: [x, y, z], target, fieldOfView: CLOSE_DEGREES }, WIDTH, HEIGHT);
  const framing = { fieldOfView: WIDE_DEGREES, aspect: WIDTH / HEIGHT };
  const camera = model.ground
    ? overTile(scene, front)
    : frameMesh(mesh, front.azimuth, WIDE_ELEVATION, WIDE_FILL, framing);
  const wide = new Lens(camera, WIDTH, HEIGHT);
  return scene.withFigure(mesh, (figure) => {
    const things = [{ figure, matrix: identity() }];
    const shoot = (lens: Lens, caustics: number, lamp: Vec3): Canvas => {
      // A diver's lamp, held out to the right.
      const position = vec3.scaleAndAdd([0, 0, 0], lens.camera.position, lens.right, 0.45 * lens.distance);
      const near = { centre: lens.camera.target, radius: 1.1 * lens.distance };
      return drawUnderWater({
        lens,
        things,
        sand: model.ground ? undefined : sand,
        water: shallowsAt(lens, box.diagonal, caustics),
        lamps: [{ position, reach: 5 * lens.distance, color: lamp }],
        shadows: near.radius < 0.6 * whole.radius ? [near, whole] : [whole],
        shelters: [0.025, 0.12].map((share) => ({ ...whole, radius: 1.4 * whole.radius, blur: share * box.diagonal })),
        heights: [sand, box.max[1]],
      });
    };
    return { underwater: shoot(wide, 0.45, [0.3, 0.28, 0.24]), closeUp: shoot(close, 0.22, [0.5, 0.45, 0.38]) };
  });
}
