// The tile of a holdfast's heart: strands that run down it, fork, and lie over one another. It holds no colour.
import { mix, type Pattern } from '../../src/authoring/index.js';

const TILE = 512;
const STRANDS = 150;
/** Pixels from one ball of a strand to the next, and balls from one fork to the next. */
const STRIDE = 2.5;
const JOINT = 17;
const FORKS = 2;

/** Lays a ball into the heights and the tones, wherever it is the uppermost. `level` is 0 on the deepest strand. */
function lay(heights: Float32Array, tones: Float32Array, x: number, y: number, radius: number, level: number): void {
  for (let row = Math.ceil(y - radius); row < y + radius; row++)
    for (let column = Math.ceil(x - radius); column < x + radius; column++) {
      const inside = 1 - ((column - x) * (column - x) + (row - y) * (row - y)) / (radius * radius);
      if (inside <= 0) continue;
      const at = (row & (TILE - 1)) * TILE + (column & (TILE - 1));
      const height = 0.65 * level + 0.04 * radius * Math.sqrt(inside);
      if (height <= heights[at]) continue;
      heights[at] = height;
      tones[at] = mix(0.03, 1, level * level) * mix(0.2, 1, inside);
    }
}

export const tangled: Pattern = ({ noise }) => {
  const [heights, tones] = [new Float32Array(TILE * TILE), new Float32Array(TILE * TILE)];
  const clouds = noise({ columns: 12, octaves: 2 });
  const grow = (id: number, fromX: number, fromY: number, veer: number, level: number, forks: number): void => {
    let [x, y] = [fromX, fromY];
    for (let step = 0; step < JOINT; step++) {
      const age = (FORKS - forks + step / JOINT) / (FORKS + 1);
      const angle = veer + 0.5 * Math.sin(id + 9 * age);
      // It rises out of the dark, and sinks into it again.
      lay(heights, tones, x, y, mix(9, 5, age), level * Math.min(1, 0.3 + 5 * age, 0.5 + 5 * (1 - age)));
      x += STRIDE * Math.sin(angle);
      y -= STRIDE * Math.cos(angle);
    }
    if (forks) for (const side of [-1, 1]) grow(id + side, x, y, 0.6 * veer + 0.5 * side, level, forks - 1);
  };
  for (let strand = 1; strand <= STRANDS; strand++)
    grow(
      5 * strand,
      TILE * ((strand * 0.7549) % 1),
      TILE * ((strand * 0.5698) % 1),
      0.5 * Math.sin(strand * strand),
      mix(0.25, 1, (strand * 0.618) % 1),
      FORKS,
    );
  return (at, grain) => {
    grain.height = heights[at];
    grain.tone = tones[at] * (1 + 0.3 * clouds[at]);
    grain.breakup = heights[at];
  };
};
