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

/** Returns the paths. A stage that made nothing has no `after`, and the first stage no `before`. */
export async function writeScene(
  out: string,
  { dump }: Evidence,
  diagnosis: Diagnosis,
  scene: Scene,
): Promise<string[]> {
  const { id, firstInvalid, invalidStep, timeline, offenders, part, damage } = diagnosis;
  const paths: string[] = [];
  const panels: Panel[] = [];
  for (const side of ['before', 'after'] as const) {
    const state = scene[side];
    if (!state) continue;
    const pieces = piecesOf(state, dump.partNames, side === 'after' ? scene.offenders : undefined);
    const when = side === 'after' && invalidStep === timeline.length ? 'when stopped in' : side;
    panels.push({ heading: `${levelName(state.level)} ${when} ${firstInvalid}`, pieces });
    paths.push(await save(out, `${id}_${side}.glb`, await writePieces(`${id}_${side}`, pieces)));
  }
  const picture = drawFault(
    panels,
    offenders ? `${part ? `${part}: ` : ''}${countOffenders(offenders)}` : damage,
    firstInvalid === 'pack',
  );
  if (picture) paths.push(await save(out, `${id}_fault.png`, encodePng(picture)));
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
