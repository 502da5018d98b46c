// A sealed control station: a stand, a sloping desk of controls, and a head of instruments.
import { defineArchetype, type Random, radians, type Vec3 } from '../../../src/authoring/index.js';
import { chosen, FINISH_PARAMETERS, finishSurfaces, MASK_ALPHA, pickFinish } from '../finish.js';
import { FRONT } from '../forms.js';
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
  surface: 'hard',
  maskAlpha: MASK_ALPHA,
  parameters: {
    bays: { description: 'Its width, in panels of 0.5 m', choices: ['any', ...BAYS], default: 'any' },
    stand: { description: 'What the desk stands on', choices: ['any', ...STANDS], default: 'any' },
    head: { description: 'How the instruments are housed', choices: ['any', ...HEADS], default: 'any' },
    display: { description: "The main bay's instrument", choices: ['any', ...INSTRUMENTS], default: 'any' },
    controls: { description: 'The work that its controls are for', choices: ['any', ...DUTIES], default: 'any' },
    ...FINISH_PARAMETERS,
  },

  plan(values, random) {
    const count = Number(chosen(values.bays, ['1', '2', '2', '3', '3'], random('bays')));
    const duty = chosen(values.controls, DUTIES, random('controls'));
    const display = chosen(values.display, ['screen', 'screen', 'scope'], random('display'));
    const form = random('form');
    const station: Station = {
      ...pickFinish(values, random),
      bays: layBays(count, display, CONTROLS[duty], random),
      width: count * BAY + 0.08,
      stand: chosen(values.stand, STANDS, random('stand')),
      head: chosen(values.head, HEADS, random('head')),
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
        Grip: { position: railPoint(station, 0), forward: FRONT },
        Scan: { position, forward: outward },
        Repair: { position: servicePoint(station), forward: FRONT },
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
