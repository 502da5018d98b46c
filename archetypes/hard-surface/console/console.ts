// A sealed control station: a stand, a sloping desk of controls, and a head of instruments.
import { anyOf, defineArchetype, type Random, radians, type Vec3, vec } from '../../../src/authoring/index.js';
import { FINISH_PARAMETERS, finishSurfaces, MANUFACTURED, pickFinish } from '../finish.js';
import { SECTIONS } from '../labels.js';
import { PAGES_OF_DATA } from '../screens.js';
import { addDesk, deskColliders } from './desk.js';
import { addHead, faceOf, headColliders } from './head.js';
import {
  BAY,
  type Bay,
  bayCentres,
  type Cluster,
  DESK,
  deckNormal,
  deckPoint,
  HEADS,
  INSTRUMENTS,
  type Instrument,
  railPoint,
  STANDS,
  type Station,
} from './layout.js';
import { addStand, servicePoint, standColliders } from './stand.js';

const BAYS = ['1', '2', '3'] as const;
const DUTIES = ['helm', 'plant', 'survey'] as const;
/** The main bay has the first two, and the others share out the rest. */
const CONTROLS: Record<(typeof DUTIES)[number], readonly Cluster[]> = {
  helm: ['throttle', 'stick', 'keypad', 'knobs', 'breakers', 'stop'],
  plant: ['breakers', 'stop', 'knobs', 'throttle', 'keypad', 'ball'],
  survey: ['keypad', 'ball', 'knobs', 'stick', 'stop', 'breakers'],
};

function layBays(count: number, main: Instrument, controls: readonly Cluster[], random: Random): Bay[] {
  const stream = random('instruments');
  const [firstPage, firstSpare] = [stream.integer(0, PAGES_OF_DATA.length - 1), stream.integer(0, 3)];
  const others = INSTRUMENTS.filter((kind) => kind !== main || kind === 'screen');
  const firstOther = stream.integer(0, others.length - 1);
  return bayCentres(count).map((x, at) => {
    const rank = (at + count - (count >> 1)) % count;
    return {
      x,
      instrument: rank ? others[(firstOther + rank) % others.length] : main,
      page: (firstPage + at) % PAGES_OF_DATA.length,
      clusters: [0, 1].map((hand) => controls[rank ? 2 + ((firstSpare + 2 * rank + hand) % 4) : hand]),
    };
  });
}

export const controlConsole = defineArchetype({
  name: 'console',
  description: 'A sealed control station, with screens, dials and controls for gloved hands',
  class: 'prop',
  ...MANUFACTURED,
  parameters: {
    bays: anyOf('Its width, in panels of 0.5 m', BAYS),
    stand: anyOf('What the desk stands on', STANDS),
    head: anyOf('How the instruments are housed', HEADS),
    display: anyOf("The main bay's instrument", INSTRUMENTS),
    controls: anyOf('The work that its controls are for', DUTIES),
    ...FINISH_PARAMETERS,
  },

  plan(values, random) {
    const count = Number(random('bays').choose(values.bays, ['1', '2', '2', '3', '3']));
    const duty = random('controls').choose(values.controls, DUTIES);
    const display = random('display').choose(values.display, ['screen', 'screen', 'scope']);
    const form = random('form');
    const station: Station = {
      ...pickFinish(values, random),
      bays: layBays(count, display, CONTROLS[duty], random),
      width: count * BAY + 0.08,
      stand: random('stand').choose(values.stand, STANDS),
      head: random('head').choose(values.head, HEADS),
      tilt: form.between(13, 22),
      lean: form.between(7, 14),
      sector: random('sector').integer(0, SECTIONS.length - 1),
    };
    const main = station.bays[count >> 1];
    const { position, yaw } = faceOf(station, main);
    const [lean, turn] = [radians(station.lean), radians(yaw)];
    const outward: Vec3 = [Math.cos(lean) * Math.sin(turn), Math.sin(lean), Math.cos(lean) * Math.cos(turn)];
    return {
      ...station,
      anchors: {
        Use: { position: deckPoint(station, main.x, DESK.slope / 2, 0.01), forward: deckNormal(station) },
        Grip: { position: railPoint(station, 0), forward: vec.FRONT },
        Scan: { position, forward: outward },
        Repair: { position: servicePoint(station), forward: vec.FRONT },
      },
      collision: {
        fit: 'none',
        shapes: [...standColliders(station), ...deskColliders(station), ...headColliders(station)],
      },
      occlusionReach: 0.16,
      facts: { controls: duty },
    };
  },

  surfaces: (plan) => finishSurfaces(plan),

  emit(station, kit) {
    addDesk(kit, station);
    addStand(kit, station);
    addHead(kit, station);
  },
});
