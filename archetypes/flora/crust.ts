// A colony's foot: a lobed skin of tissue that has spread over its rock, and swells where the stems rise.
import { type Kit, mix, noise, type Shape, smoothstep, TAU, type Vertex } from '../../src/authoring/index.js';
import { type Boulder, fullnessFor, placeOnBoulder } from './boulder.js';
import { withNormals } from './patch.js';

/** How far down the rock it has spread, where 1 is the ground, and how thick it is at its lip. */
const SPREAD = 0.5;
const LIP = 0.007;

/** `rows` run from the lip to the top, where it is `swell` thick. Under the lip it turns into the rock. */
export function crust(kit: Kit, rock: Boulder, swell: number, sides: number, rows: number): Shape {
  // The rock is pushed out as far, and would show through.
  const fullness = fullnessFor(sides, rows);
  const skin = (vertex: Vertex): void => {
    const cosine = Math.cos(-TAU * (vertex.s + 0.25));
    const sine = Math.sin(-TAU * (vertex.s + 0.25));
    const out = Math.max(0, 1 - vertex.t);
    const lobes = 0.2 * noise(cosine * 1.7, sine * 1.7, 0.5, rock.seed + 1);
    placeOnBoulder(vertex, rock, vertex.s, 1 - out * Math.min(0.6, SPREAD + lobes * out), fullness);
    const lumps = noise(cosine * out * 3, 0.5, sine * out * 3, rock.seed + 2);
    vertex.y += mix(LIP, swell * (1 + 0.35 * lumps), smoothstep(1.05, 0.25, out));
    // Shaded by the colony, it has died back from its edge.
    vertex.alpha = smoothstep(1.15, 0.7, out + 0.4 * lumps);
    vertex.growth = 0;
  };
  const underside = (vertex: Vertex): void => {
    const row = Math.round(2 * vertex.t);
    vertex.t = 0;
    skin(vertex);
    if (row === 1) [vertex.x, vertex.y, vertex.z] = [1.02 * vertex.x, vertex.y - 2.2 * LIP, 1.02 * vertex.z];
    if (row === 0) [vertex.x, vertex.y, vertex.z] = [0, 0, 0];
    vertex.u *= [0, 1.15, 1][row];
    vertex.v *= [0, 1.15, 1][row];
  };
  const plainUnderside = (vertex: Vertex): void => {
    underside(vertex);
    vertex.extra.fill(0);
  };
  return kit.weld(
    kit.grid({ columns: sides, rows, wrap: true, point: withNormals(skin) }),
    kit.grid({ columns: sides, rows: rows > 2 ? 2 : 1, wrap: true, point: plainUnderside }),
  );
}
