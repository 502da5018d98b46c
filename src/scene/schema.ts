// What a scene file may say.
import { z } from 'zod';
import { FLOOR_STONES } from '../../archetypes/surfaces/sea-floor.js';
import { entrySchema, expected, settingsSchema, word } from '../batch/settings.js';
import { BIOMES } from '../texture/grade.js';
import {
  MAX_GATHERED,
  MAX_KINDS,
  MAX_LEEWAY,
  MAX_MODULES,
  MAX_PLACES,
  MAX_ROUTE_POINTS,
  MAX_SIZE,
  TILE_METRES,
} from './limits.js';

export const SCENE_VERSION = 1;
export const BEDS = ['sand', 'rubble', 'rock'] as const;

const share = z.number().min(0).max(1);
const metres = z.number().min(-MAX_SIZE).max(MAX_SIZE);
const length = z.number().positive().max(MAX_SIZE);
const degrees = z.number().min(-360).max(360);
const spot = z.tuple([metres, metres], expected('[x, z]'));
const point = z.array(metres, expected('[x, z] or [x, y, z]')).min(2).max(3);
const rising = (figure: z.ZodNumber) =>
  z
    .tuple([figure, figure], expected('[least, most]'))
    .refine(([least, most]) => least <= most, expected('the least first'));
/** One stands for a list of one. */
const oneOrMore = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((given) => (Array.isArray(given) ? given : [given]), z.array(item).min(1));
const size = z.number().min(0.05).max(20);

const { instances: _perScene, ...settings } = settingsSchema.shape;
const { instances: _perAsset, id: _fixed, ...asset } = entrySchema.shape;
export const ASSET_KEYS = Object.keys(asset);

const extent = z.strictObject({
  at: spot.describe('Its middle.').optional(),
  along: rising(share).describe('Or a stretch of the route, from 0 at its start to 1.').optional(),
  radius: length.describe('Metres from that.'),
});
const isPlaced = ({ at, along }: z.output<typeof extent>): boolean => (at === undefined) !== (along === undefined);
const picture = z.boolean().describe('Whether it gets a picture. Default: true.').optional();
const area = extent.refine(isPlaced, 'expected either at or along');
const zone = extent
  .extend({ picture: z.boolean().describe('Whether one along the route gets a picture. Default: true.').optional() })
  .refine(isPlaced, 'expected either at or along');

const strength = z.number().min(0).max(100);
const lamp = z.strictObject({
  at: z.tuple([metres, metres, metres], expected('[x, y, z]')).describe("In the asset's own space."),
  color: z
    .tuple([strength, strength, strength], expected('[red, green, blue]'))
    .describe('Linear. 1 is about daylight.'),
  reach: length.describe('Metres at which it has faded to nothing.'),
});

const counts = z.record(z.string(), z.int().min(1).max(MAX_GATHERED));

const place = z
  .strictObject({
    ...asset,
    at: point.optional().describe('[x, z] on the ground, or [x, y, z].'),
    along: share.optional().describe('Or how far along the route, from 0 to 1.'),
    aside: metres.optional().describe("With along: metres to the route's right, or to its left if negative."),
    leeway: z
      .number()
      .min(0)
      .max(MAX_LEEWAY)
      .optional()
      .describe('With along: metres that it may move either way along the route, to the most open ground.'),
    across: z.boolean().optional().describe('With along: the route passes through it, along its Z.'),
    above: metres.optional().describe('Metres over the ground.'),
    turn: degrees.optional().describe('Degrees about Y. With along, they count from the way that the route goes.'),
    tilt: z
      .tuple([degrees, degrees], expected('[pitch, roll]'))
      .optional()
      .describe('Degrees by which its +Z is raised, and its +X.'),
    front: degrees.optional().describe('Degrees about Y from its +Z: the side that its picture is taken from.'),
    sunny: z
      .boolean()
      .optional()
      .describe('With along: it is turned about, to the other bank, where that puts its front in the sun.'),
    scale: size.optional(),
    amid: counts.optional().describe('Kinds from grow, and how many of each try to lie round its foot.'),
    overgrown: counts.optional().describe('Kinds from grow, and how many of each try to grow on it.'),
    lamp: lamp.optional().describe('A light that it carries, in place of its own glow.'),
    picture,
  })
  .refine(({ at, along }) => (at === undefined) !== (along === undefined), 'expected either at or along')
  .refine(({ along, aside, across }) => along !== undefined || !(aside || across), 'aside and across need along')
  .refine(({ along, leeway, sunny }) => along !== undefined || !(leeway || sunny), 'leeway and sunny need along');

const kind = z.strictObject({
  ...asset,
  density: z.number().positive().max(50).describe('For each square metre, where it grows best. Schools count once.'),
  on: oneOrMore(word(BEDS)).optional().describe('Default: any ground.'),
  zone: oneOrMore(z.coerce.string()).optional().describe('Default: everywhere.'),
  slope: z
    .preprocess((given) => (Array.isArray(given) ? given : [0, given]), rising(z.number().min(0).max(90)))
    .optional()
    .describe('The steepest, in degrees, or [least, most]. Default: 32.'),
  beside: length.optional().describe('It grows only within this many metres of something that collides.'),
  perch: z.boolean().optional().describe('A plant may grow on top of a rock, too.'),
  height: rising(metres).optional().describe('Of the ground. The sand lies near 0, and higher is nearer the light.'),
  shelter: word(['open', 'sheltered']).optional().describe('Crests, or hollows. Default: both.'),
  clumps: length.optional().describe('Metres between its clumps. Default: it has none.'),
  cover: share.optional().describe('The share of the ground under its clumps. Default: 0.5.'),
  scale: rising(size).optional().describe('Default: [0.75, 1.25].'),
  lamp: lamp.optional().describe('A light that each carries, in place of its own glow.'),
  school: z.int().min(1).max(200).optional().describe('They swim, about this many together.'),
});

const station = z
  .strictObject({
    modules: z.int().min(2).max(MAX_MODULES).describe('Grows one of this many.'),
    plan: z.string().describe('Or draws it, a letter for each 4 m, seen from above.'),
    at: spot.describe("Its airlock's outer door. Default: at the start of the channel."),
    turn: degrees.describe('Degrees about Y, from +Z: the way that its airlock faces. Default: down the channel.'),
    set: settings.set.describe('For every module, such as paint and wear.'),
    dock: z.strictObject({ ...asset, picture }).describe('What lies under its moon pool.'),
  })
  .partial()
  .refine(({ modules, plan }) => (modules === undefined) !== (plan === undefined), 'expected either modules or a plan');

export const sceneSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(SCENE_VERSION, expected(String(SCENE_VERSION))).optional(),
    size: z
      .number()
      .min(TILE_METRES)
      .max(MAX_SIZE)
      .multipleOf(TILE_METRES, expected(`a multiple of ${TILE_METRES}`))
      .default(128)
      .describe('Metres along each side. It is centred on the origin.'),
    biome: word(BIOMES).default('shallow').describe('Its water and light, and the default of every plant.'),
    visibility: z.number().min(5).max(200).optional().describe("Metres. Default: the biome's."),
    ground: z
      .strictObject({ relief: share.default(0.5), rock: share.default(0.6), stone: word(FLOOR_STONES).optional() })
      .nullish()
      .describe('How high the shelves are, how bare of sand, and of what stone.'),
    route: z.array(point).min(2).max(MAX_ROUTE_POINTS).nullish().describe('Default: down the channel of sand.'),
    station: station.nullish(),
    defaults: z.strictObject(settings).nullish().describe('For every asset that does not say otherwise.'),
    zones: z.record(z.string(), zone).nullish().describe('Named places for things to grow in.'),
    clear: z.array(area).max(MAX_PLACES).nullish().describe('Where nothing is scattered.'),
    place: z.array(place).max(MAX_PLACES).nullish().describe('By hand.'),
    grow: z.array(kind).max(MAX_KINDS).nullish().describe('Scattered, each kind avoiding those before it.'),
  })
  .meta({ title: 'meshkiln scene' });

export type SceneData = z.output<typeof sceneSchema>;
export type Area = z.output<typeof area>;
export type Place = z.output<typeof place>;
export type Kind = z.output<typeof kind>;
