// What --out and --until write. Every name is ours, but for the asset's id, which is letters, digits and underscores.
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Stage } from '../ecs/ring.js';
import { encodePng } from '../formats/png.js';
import { InputError, messageOf } from '../standard/errors.js';
import type { Diagnosis, Scene } from './diagnose.js';
import { writePieces } from './glb.js';
import { drawFault, type Panel } from './picture.js';
import { piecesOf } from './pieces.js';
import type { Evidence } from './read.js';
import { levelName, statesAfter } from './state.js';
import { countOffenders } from './words.js';

async function save(out: string, name: string, bytes: Uint8Array): Promise<string> {
  const path = join(out, name);
  try {
    await mkdir(out, { recursive: true });
    // Replaced, so that a link left there is not followed.
    await rm(path, { force: true });
    await writeFile(path, bytes, { flag: 'wx' });
  } catch (error) {
    throw new InputError(`${path}: it cannot be written: ${messageOf(error)}`);
  }
  return path;
}

/** A stage that made nothing has no `after`, and the first stage no `before`. */
function panelsOf({ dump }: Evidence, diagnosis: Diagnosis, scene: Scene): (Panel & { side: string })[] {
  const { firstInvalid, invalidStep, timeline } = diagnosis;
  return (['before', 'after'] as const).flatMap((side) => {
    const state = scene[side];
    if (!state) return [];
    const pieces = piecesOf(state, dump.partNames, side === 'after' ? scene.offenders : undefined);
    const when = side === 'after' && invalidStep === timeline.length ? 'when stopped in' : side;
    return { side, heading: `${levelName(state.level)} ${when} ${firstInvalid}`, pieces };
  });
}

function pictureOf(panels: readonly Panel[], diagnosis: Diagnosis): Uint8Array | undefined {
  const { firstInvalid, offenders, part, damage } = diagnosis;
  const caption = offenders ? `${part ? `${part}: ` : ''}${countOffenders(offenders)}` : damage;
  const picture = drawFault(panels, caption, firstInvalid === 'pack');
  return picture && encodePng(picture);
}

/** A PNG, where the dump holds a mesh to draw. */
export const drawScene = (evidence: Evidence, diagnosis: Diagnosis, scene: Scene): Uint8Array | undefined =>
  pictureOf(panelsOf(evidence, diagnosis, scene), diagnosis);

/** Returns the paths. */
export async function writeScene(
  out: string,
  evidence: Evidence,
  diagnosis: Diagnosis,
  scene: Scene,
): Promise<string[]> {
  const { id } = diagnosis;
  const paths: string[] = [];
  const panels = panelsOf(evidence, diagnosis, scene);
  for (const { side, pieces } of panels)
    paths.push(await save(out, `${id}_${side}.glb`, await writePieces(`${id}_${side}`, pieces)));
  const picture = pictureOf(panels, diagnosis);
  if (picture) paths.push(await save(out, `${id}_fault.png`, picture));
  return paths;
}

/** A GLB for each level that there is after the stage. */
export async function writeUntil(out: string, evidence: Evidence, stage: Stage): Promise<string[]> {
  const paths: string[] = [];
  for (const state of statesAfter(evidence, stage)) {
    const name = `${evidence.recipe.id}_${stage}_${levelName(state.level)}`;
    paths.push(await save(out, `${name}.glb`, await writePieces(name, piecesOf(state, evidence.dump.partNames))));
  }
  return paths;
}
