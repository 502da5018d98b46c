// A profile as --save keeps it: the raw figures that a later run is compared with, in MessagePack.
import { Packr } from 'msgpackr';
import { z } from 'zod';
import { STAGES } from '../ecs/ring.js';
import { InputError, newerFormat } from '../io/errors.js';
import { readBytes } from '../io/text-file.js';
import { ENGINE_VERSION } from '../io/version.js';
import type { AssetCost } from '../lane/cost.js';
import { MEGABYTE } from '../lane/lane.js';
import { totalsOf } from '../lane/runtime.js';
import { groupBy, most } from '../lane/statistics.js';
import type { CostedAsset } from './packages.js';
import type { Sample } from './sample.js';
import { totalIn, warmOf } from './stages.js';

const FORMAT = 'meshkiln-profile';
const VERSION = 1;
const MAX_MEGABYTES = 512;
/** Plain maps, which any MessagePack library reads. */
const packr = new Packr({ useRecords: false });

const amount = z.number().min(0);
const headerSchema = z.object({ format: z.literal(FORMAT), version: z.int().min(1) });
const savedSchema = headerSchema.extend({
  engineVersion: z.string(),
  calibrationMs: z.number().positive(),
  assets: z.array(
    z.object({
      id: z.string(),
      archetype: z.string(),
      /** By stage: a figure for each warm bake. */
      cpuMs: z.record(z.string(), z.array(amount).min(1)),
      /** Figures that are the same in every bake. */
      exact: z.record(z.string(), amount),
    }),
  ),
});
export type Saved = z.output<typeof savedSchema>;

function exactOf(cost: AssetCost): Record<string, number> {
  const { geometryMB, textureMB, colliders, downloadMB } = totalsOf([{ ...cost, instances: [1] }], true);
  const [{ triangles, draws }] = cost.levels;
  return { triangles, draws, materials: cost.materials, geometryMB, textureMB, downloadMB, colliders };
}

/** `packages` were read and not baked, so they have no times. */
export function savedOf(
  samples: readonly Sample[],
  calibrationMs: number,
  packages: readonly CostedAsset[] = [],
): Saved {
  const baked = Array.from(
    groupBy(warmOf(samples), ({ id }) => id),
    ([id, bakes]) => {
      const { archetype, cost, spans } = bakes[bakes.length - 1];
      const arenaMB = most(spans.map(({ arenaBytes }) => arenaBytes)) / MEGABYTE;
      const cpuMs = Object.fromEntries(
        STAGES.map((stage) => [stage, bakes.map((bake) => totalIn(bake, stage, 'cpuMs'))]),
      );
      return { id, archetype, cpuMs, exact: { ...exactOf(cost), arenaMB } };
    },
  );
  const read = packages.map(({ id, archetype, cost }) => ({ id, archetype, cpuMs: {}, exact: exactOf(cost) }));
  return {
    format: FORMAT,
    version: VERSION,
    engineVersion: ENGINE_VERSION,
    calibrationMs,
    assets: [...baked, ...read],
  };
}

export const encodeSaved = (saved: Saved): Uint8Array => packr.pack(saved);

export function decodeSaved(bytes: Uint8Array, path: string): Saved {
  const refuse = (cause: string): InputError => new InputError(`${path}: ${cause}`);
  const notOurs = 'it is not a profile from --save, or it is cut off or damaged';
  let data: unknown;
  try {
    data = packr.unpack(bytes);
  } catch {
    throw refuse(notOurs);
  }
  const header = headerSchema.safeParse(data).data;
  if (!header) throw refuse(notOurs);
  if (header.version > VERSION) throw refuse(newerFormat('profile', header.version, VERSION));
  const { data: saved, error } = savedSchema.safeParse(data);
  if (error) throw refuse(`the profile is damaged: ${error.issues[0].path.join('.')} is not valid`);
  return saved;
}

export const readSaved = (path: string): Saved => decodeSaved(readBytes(path, MAX_MEGABYTES), path);
