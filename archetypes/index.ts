import type { Archetype, Surface } from '../src/authoring/index.js';
import { groundCover } from './cover/ground-cover.js';
import { crab } from './fauna/crab/crab.js';
import { fish } from './fauna/fish/fish.js';
import { branchingCoral } from './flora/branching-coral.js';
import { fanCoral } from './flora/fan-coral.js';
import { kelp, kelpCluster } from './flora/kelp.js';
import { massiveCoral } from './flora/massive-coral.js';
import { plateCoral } from './flora/plate-coral.js';
import { roots } from './flora/roots.js';
import { caveArch } from './geology/cave-arch.js';
import { oreNode } from './geology/ore-node.js';
import { rock } from './geology/rock.js';
import { seabed } from './geology/seabed/seabed.js';
import { vent } from './geology/vent.js';
import { controlConsole } from './hard-surface/console/console.js';
import { crate } from './hard-surface/crate/crate.js';
import { handTool } from './hard-surface/hand-tool/hand-tool.js';
import { hullPanel } from './hard-surface/hull-panel/hull-panel.js';
import { airlock } from './hard-surface/modules/airlock.js';
import { corridor } from './hard-surface/modules/corridor.js';
import { moonPool, room } from './hard-surface/modules/hall/hall.js';
import { junction } from './hard-surface/modules/junction.js';
import { pressureDoor } from './hard-surface/modules/pressure-door.js';
import { stair } from './hard-surface/modules/stair.js';
import { wreck } from './hard-surface/modules/wreck/wreck.js';
import { pipeRun } from './hard-surface/pipe-run/pipe-run.js';
import { support } from './hard-surface/support/support.js';
import { submarine } from './submarine/submarine.js';
import {
  bareSteel,
  basalt,
  brass,
  coralTissue,
  glass,
  kelpTissue,
  litPanel,
  paintedSteel,
  rubber,
  sandstone,
  skin,
  withBiofilm,
  withSilt,
} from './surfaces/library.js';

export const ARCHETYPES: readonly Archetype[] = [
  airlock,
  branchingCoral,
  caveArch,
  controlConsole,
  corridor,
  crab,
  crate,
  fanCoral,
  fish,
  groundCover,
  handTool,
  hullPanel,
  junction,
  kelp,
  kelpCluster,
  massiveCoral,
  moonPool,
  oreNode,
  pipeRun,
  plateCoral,
  pressureDoor,
  rock,
  room,
  roots,
  seabed,
  stair,
  submarine,
  support,
  vent,
  wreck,
];

const CLEAN = [
  paintedSteel(),
  bareSteel(),
  brass,
  rubber,
  glass,
  litPanel(),
  sandstone,
  basalt,
  coralTissue(),
  kelpTissue,
  skin,
];

/** What `--material` can name: each surface, clean or with `+silt` or `+biofilm` after its name. */
export const SURFACES: readonly Surface[] = CLEAN.flatMap((surface) => [
  surface,
  { ...withSilt(surface), name: `${surface.name}+silt` },
  { ...withBiofilm(surface), name: `${surface.name}+biofilm` },
]);

/** For a mesh with no look of its own. */
export const PLAIN_SURFACES = { hard: paintedSteel({ age: 0.35 }), organic: skin, rock: basalt };
