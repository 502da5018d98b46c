import { STAGES, type Stage } from '../ecs/ring.js';
import { InputError } from '../io/errors.js';
import type { Diagnosis } from './diagnose.js';
import type { Evidence } from './read.js';
import type { Rebake } from './rebake.js';

const MAX_TIMEOUT = 86_400;

export interface ReplayOptions {
  /** A folder for the meshes before and after the bad stage, and a picture. */
  readonly out?: string;
  /** Also writes each level as it was after this stage. It needs `out`. */
  readonly until?: Stage;
  /** Writes over files in `out` that were edited, or that are not ours. */
  readonly replace?: boolean;
  /** False explains the dump and bakes nothing. */
  readonly bake?: boolean;
  /** Seconds for the second bake. Default: 600, but a hang is waited on for at most 60. */
  readonly timeout?: number;
  /** Where the user's archetype or mesh is on this machine, if not where the dump says. */
  readonly source?: string;
  /** Called before the second bake, which may take a while. */
  readonly onDiagnosis?: (diagnosis: Diagnosis) => void;
}

export interface Replay extends Diagnosis {
  /** Whether the second bake failed in the same way at the same step. Null where there was none. */
  readonly reproduced: boolean | null;
  readonly rebake: Rebake | null;
  /** How the engine or the source files differ from the dump's. If they do, nothing is baked. */
  readonly changes: readonly string[];
  /** The paths written. */
  readonly files: readonly string[];
  readonly notes: readonly string[];
}

function checkOptions({ out, until, timeout }: ReplayOptions): void {
  if (until !== undefined && !STAGES.includes(until))
    throw new InputError(`there is no stage "${until}". There are: ${STAGES.join(', ')}.`);
  if (until !== undefined && out === undefined) throw new InputError('--until writes files, so it needs --out');
  if (timeout !== undefined && !(timeout > 0 && timeout <= MAX_TIMEOUT))
    throw new InputError(`the timeout must be above 0 and at most ${MAX_TIMEOUT} seconds, not ${timeout}`);
}

/** Explains a failed bake from its dump, and bakes it again if the code is unchanged. A bad dump throws an InputError. */
export async function replay(dumpPath: string, options: ReplayOptions = {}): Promise<Replay> {
  checkOptions(options);
  const { out, until, bake = true, timeout, source, replace = false } = options;
  const evidence = await (await import('./read.js')).readDump(dumpPath);
  const { diagnosis, scene } = (await import('./diagnose.js')).diagnose(evidence);
  options.onDiagnosis?.(diagnosis);

  const { filesAfter, saveFiles, sceneFiles } = await import('./files.js');
  const files: string[] = [];
  const notes: string[] = [];
  if (out !== undefined) {
    files.push(...saveFiles(out, await sceneFiles(evidence, diagnosis, scene), replace));
    if (!files.length) notes.push('The dump holds no mesh of that stage, so there is none to write.');
    else if (!scene.before) notes.push('Nothing comes before emit, so there is no mesh from before it.');
  }
  const { recipe, changes } = await (await import('./provenance.js')).checkProvenance(evidence, source);
  const again =
    bake && !changes.length ? await (await import('./rebake.js')).rebake(evidence, recipe, timeout) : undefined;
  if (out !== undefined && until !== undefined) {
    const reached = (run?: Evidence): boolean => run?.steps.some(({ stage }) => stage === until) ?? false;
    const run = [evidence, again?.second].find(reached);
    if (run) files.push(...saveFiles(out, await filesAfter(run, until), replace));
    if (run !== evidence)
      notes.push(
        `The failed bake did not finish ${until}, so ${run ? 'that state is from the second bake' : 'there is no such state'}.`,
      );
  }
  return { ...diagnosis, reproduced: again?.reproduced ?? null, rebake: again?.rebake ?? null, changes, files, notes };
}
