// Single stages against the tools that do only that.
import { triangleCountOf, vertexCountOf } from '../../src/geometry/mesh.js';
import { measureOcclusion } from '../../src/texture/occlusion.js';
import { levelAt, meshOf, rawMeshOf } from '../../systems/state/levels.js';
import { cpuByStage, tableWithMedians, timed } from '../harness.js';
import { beginMesh, type Duel, GEOMETRY } from '../meshes.js';
import { type AtlasFigures, ourAtlas, xatlas } from './atlases.js';
import { type ChainFigures, gltfpack, ourChain } from './levels.js';

/** Metres, as in peer.py. */
const RAY_REACH = 0.25;
const RAYS_A_VERTEX = 64;

interface Match {
  readonly duel: Duel;
  /** Ours, then the rival's. */
  readonly atlases: readonly AtlasFigures[];
  readonly chains: readonly ChainFigures[];
  readonly raysPerSecond: number;
}

async function play(duel: Duel): Promise<Match> {
  const bake = await beginMesh(duel.file);
  await cpuByStage(bake, (stage) => GEOMETRY.includes(stage));
  const { world, store, scratch } = bake;
  const lod0 = levelAt(bake, 0);
  const [mesh, raw] = [meshOf(bake, lod0), rawMeshOf(bake, lod0)];
  const page = world.get(lod0, 'Packed');
  const counts = [1, 2].map((index) => triangleCountOf(rawMeshOf(bake, levelAt(bake, index))));
  const normals = store.f32(world.get(lod0, 'Smoothed').normals);
  const { ms } = await timed(() => measureOcclusion(mesh, { normals, occluders: mesh, reach: RAY_REACH }, scratch));
  return {
    duel,
    atlases: [await ourAtlas(mesh, page, scratch), await xatlas(mesh, page)],
    chains: [await ourChain(raw, counts, scratch), await gltfpack(raw, counts)],
    raysPerSecond: (1000 * RAYS_A_VERTEX * vertexCountOf(mesh)) / ms,
  };
}

export async function rivalTables(duels: readonly Duel[]): Promise<string[]> {
  // To warm the rivals.
  await play(duels[0]);
  const matches: Match[] = [];
  for (const duel of duels) matches.push(await play(duel));
  const nameOf = ({ duel }: Match): string => duel.file.name;
  return [
    ['ours', 'xatlas'].flatMap((who, side) => [
      [`${who} ms`, ({ atlases }: Match): number => atlases[side].ms] as const,
      ['stretched %', ({ atlases }: Match): number => 100 * atlases[side].stretched, 1] as const,
      ['fill %', ({ atlases }: Match): number => 100 * atlases[side].fill] as const,
      ['islands', ({ atlases }: Match): number => atlases[side].islands] as const,
    ]),
    ['ours', 'gltfpack'].flatMap((who, side) => [
      [`${who} ms`, ({ chains }: Match): number => chains[side].ms] as const,
      ['LOD2 triangles', ({ chains }: Match): number => chains[side].triangles] as const,
      ['unlikeness', ({ chains }: Match): number => chains[side].unlikeness, 2] as const,
    ]),
    [
      ['our million rays/s', ({ raysPerSecond }: Match): number => raysPerSecond / 1e6, 1] as const,
      ["Blender's", ({ duel }: Match): number => duel.blenderRaysPerSecond / 1e6, 1] as const,
    ],
  ].map((columns) => tableWithMedians(matches, nameOf, columns));
}
