// What --out and --until write. Every name is ours, but for the asset's id, which is letters, digits and underscores.
import { join } from 'node:path';
import type { Stage } from '../ecs/ring.js';
import { encodePng } from '../formats/png.js';
import { InputError, messageOf } from '../io/errors.js';
import { sha256 } from '../io/hashes.js';
import { Ledger } from '../io/ledger.js';
import { checkFree } from '../io/ownership.js';
import { STATE_FOLDER, writeWhole } from '../io/staging.js';
import type { Diagnosis, Scene } from './diagnose.js';
import { writePieces } from './glb.js';
import { drawFault, type Panel } from './picture.js';
import { piecesOf } from './pieces.js';
import type { Evidence } from './read.js';
import { levelName, statesAfter } from './state.js';
import { countOffenders } from './words.js';

/** By name in the folder. */
export type ReplayFiles = Map<string, Uint8Array>;

/** Gives their paths. Throws, with nothing written, where one would replace someone's file. */
export function saveFiles(out: string, files: ReplayFiles, replace: boolean): string[] {
  const hashes = [...files].map(([name, bytes]) => [name, sha256(bytes)] as const);
  try {
    const ledger = new Ledger(out, join(out, STATE_FOLDER, 'replayed.json'));
    for (const [name, hash] of hashes) checkFree(join(out, name), ledger.standingOf(name, hash), replace);
    if (files.size) ledger.add(hashes).save();
    for (const [name, bytes] of files) writeWhole(join(out, name), bytes);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${out}: it cannot be written: ${messageOf(error)}`);
  }
  return hashes.map(([name]) => join(out, name));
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

export async function sceneFiles(evidence: Evidence, diagnosis: Diagnosis, scene: Scene): Promise<ReplayFiles> {
  const { id } = diagnosis;
  const files: ReplayFiles = new Map();
  const panels = panelsOf(evidence, diagnosis, scene);
  for (const { side, pieces } of panels) files.set(`${id}_${side}.glb`, await writePieces(`${id}_${side}`, pieces));
  const picture = pictureOf(panels, diagnosis);
  return picture ? files.set(`${id}_fault.png`, picture) : files;
}

/** A GLB for each level that there is after the stage. */
export async function filesAfter(evidence: Evidence, stage: Stage): Promise<ReplayFiles> {
  const files: ReplayFiles = new Map();
  for (const state of statesAfter(evidence, stage)) {
    const name = `${evidence.recipe.id}_${stage}_${levelName(state.level)}`;
    files.set(`${name}.glb`, await writePieces(name, piecesOf(state, evidence.dump.partNames)));
  }
  return files;
}
