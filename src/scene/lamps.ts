// The lights of one picture: the diver's lamp, and the glows that matter most to it.
import { vec3 } from 'gl-matrix';
import { distance } from '../authoring/vec.js';
import type { SceneManifest } from '../formats/scene.js';
import type { Lens } from '../proof/camera.js';
import type { Lamp } from '../proof/water/picture.js';
import type { Sight } from './frames.js';
import { placedPoint } from './poses.js';
import { isDark } from './water.js';

/** How many glows give light, and how many of those cast shadows in the dark. */
const [MOST_GLOWS, MOST_SHADOWED] = [48, 5];
/** Metres to the right of the eye, and over it. */
const HELD = [0.75, 0.55];

/** `sights` are in the order of the picture's things. */
export function lampsOf({ assets, water, biome }: SceneManifest, sights: readonly Sight[], lens: Lens): Lamp[] {
  const glowing = new Map(assets.filter(({ glowReach }) => glowReach).map((asset) => [asset.id, asset]));
  const eye = lens.camera.position;
  const glows = sights.flatMap(({ subject: { placement, asset } }, at) => {
    const glow = glowing.get(placement.asset);
    if (!glow) return [];
    const [position, reach] = [placedPoint(placement, glow.glowPosition), glow.glowReach * placement.scale];
    const [red, green, blue] = glow.glowColor;
    const gap = distance(position, eye);
    const lamp: Lamp = { position, reach, color: [red, green, blue], glows: true, ...(!asset.solid && { within: at }) };
    return { lamp, nearness: reach / Math.sqrt(gap * gap + 1) };
  });
  const held = vec3.scaleAndAdd([0, 0, 0], eye, lens.right, HELD[0]);
  vec3.scaleAndAdd(held, held, lens.up, HELD[1]);
  const nearest = glows.sort((a, b) => b.nearness - a.nearness).slice(0, MOST_GLOWS);
  return [{ position: held, reach: water.lampReach, color: water.lamp }, ...nearest.map(({ lamp }) => lamp)].map(
    (lamp, rank) => ({ ...lamp, castsShadows: isDark(biome) && rank <= MOST_SHADOWED }),
  );
}
