// The proof pictures that an archetype asks for, beside the usual ones.
import type { Study } from '../authoring/archetype.js';
import { encodePng } from '../formats/png.js';
import { BakeError } from '../io/errors.js';
import { mergeDraws } from '../model/merged-mesh.js';
import type { Model, PartRuns } from '../model/model.js';
import { type Draw, drawsOf, isGlass } from '../model/walk.js';
import { frameMesh, Lens } from './camera.js';
import { topology } from './diagrams.js';
import { caption, withCommas } from './labels.js';
import type { ProofScene } from './render.js';

const SIZE = 960;
const FILL = 0.86;

function onlyParts(draw: Draw, runs: PartRuns, parts: readonly string[]): Draw {
  const wanted = runs.flatMap(({ name, triangles }) => new Array<boolean>(triangles * 3).fill(parts.includes(name)));
  const indices = draw.primitive.indices.filter((_, corner) => wanted[corner]);
  return { ...draw, primitive: { ...draw.primitive, indices } };
}

/** What a study shows. `runs` has an entry for each of LOD0's draws. */
export function drawsOfStudy(model: Model, runs: readonly PartRuns[], { parts, hideGlass }: Study): Draw[] {
  const unknown = parts?.find((part) => !runs.flat().some(({ name }) => name === part));
  if (unknown !== undefined)
    throw new BakeError('bad-proof', `a proof picture shows "${unknown}", which is no part of LOD0`);
  return drawsOf(model.levels[0])
    .map((draw, at) => (parts ? onlyParts(draw, runs[at], parts) : draw))
    .filter(({ primitive }) => primitive.indices.length > 0 && !(hideGlass && isGlass(primitive.material)));
}

/** As PNG files by name. */
export function renderStudies(
  scene: ProofScene,
  runs: readonly PartRuns[],
  studies: Readonly<Record<string, Study>>,
): Record<string, Uint8Array> {
  const pictures = Object.entries(studies).map(([name, study]) => {
    if (!/^[a-z0-9-]+$/.test(name))
      throw new BakeError('bad-proof', `a proof picture's name takes a to z, digits and -, so it cannot be "${name}"`);
    const mesh = mergeDraws(drawsOfStudy(scene.model, runs, study));
    if (!mesh.triangleCount) throw new BakeError('bad-proof', `the proof picture "${name}" shows nothing`);
    const [azimuth, elevation] = study.from ?? [35, 22];
    const lens = new Lens(frameMesh(mesh, azimuth, elevation, FILL), SIZE, SIZE);
    const canvas = scene.shoot(mesh, lens, undefined, (frame) =>
      study.style === 'finished' ? scene.finished(frame) : topology({ frame, backdrop: scene.backdrop(frame) }),
    );
    return [`${name}.png`, encodePng(caption(canvas, name, `${withCommas(mesh.triangleCount)} triangles`).picture)];
  });
  return Object.fromEntries(pictures);
}
