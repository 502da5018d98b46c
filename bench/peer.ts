// Compares our CPU time with that of an artist's Blender script.
//   npm run bench:peer -- HARD_MESH... [--organic MESH]...
import { machine, peakMegabytes } from './harness.js';
import { duelBlender, duelTable, meshesNamed } from './meshes.js';

const duels = await duelBlender(meshesNamed().meshes);
console.log(`${machine()}. CPU ms.\n${duelTable(duels)}\nPeak memory: ${peakMegabytes()} MB`);
