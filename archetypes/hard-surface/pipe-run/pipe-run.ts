// Two or three flanged pipes of unequal bore on floor brackets, with a stop valve and its gauge.
import { anyOf, type Collider, circle, defineArchetype, type Vec3, vec } from '../../../src/authoring/index.js';
import { FINISH_PARAMETERS, MANUFACTURED, pickFinish, seaSurfaces } from '../finish.js';
import { VALVE } from '../fittings.js';
import { BOTH_SIDES, boxCollider, capsuleCollider } from '../forms.js';
import { sidesOfLoop, socketGates } from '../socket-gates.js';
import { PIPES, type Socket, socket } from '../sockets.js';
import { addBrackets, addValves, onFirstLeg, postOffset } from './furniture.js';
import { addLines } from './lines.js';
import { ALONG, bracketStations, centreLine, endsOf, layLine, ROUTES, yawOf } from './route.js';
import type { Run } from './run.js';

const BORES = {
  heavy: [PIPES.large, PIPES.medium],
  light: [PIPES.medium, PIPES.small],
  triple: [PIPES.large, PIPES.medium, PIPES.small],
};
const BORE_NAMES = ['heavy', 'light', 'triple'] as const;
const VALVES = ['wheel', 'wheel-and-lever'] as const;
const BRACKETS = ['post', 'trestle'] as const;
const ENDS = ['start', 'end'] as const;

function socketsOf({ lines, hidden }: Run): Record<string, Socket> {
  return Object.fromEntries(
    lines.flatMap(({ pipe, path }) =>
      endsOf(path).map(({ position, way }, side) => [
        `${ENDS[side]}_${pipe.type.replace('pipe-', '')}`,
        socket(pipe.type, position, way, { hidden: hidden[side] }),
      ]),
    ),
  );
}

function collidersOf({ lines, brackets, bracket }: Run, hub: Vec3): Collider[] {
  const { radius, height } = lines[0].pipe;
  const pipes = lines.flatMap(({ pipe, path }) => {
    // The caps stop at the sockets.
    const [first, last] = endsOf(path).map(({ position, way }) => vec.along(position, way, -pipe.radius));
    const corners = [first, ...path.slice(1, -1), last];
    return corners.slice(1).map((to, leg) => capsuleCollider(corners[leg], to, pipe.radius));
  });
  const reach = postOffset(lines);
  const stands = brackets.flatMap(({ position: [x, lift, z], way }) =>
    (bracket === 'post' ? [-1] : BOTH_SIDES).map((side) => {
      const top = height + lift - radius;
      const centre = vec.along([x, top / 2, z], [-way[2], 0, way[0]], side * (reach + 0.035));
      return boxCollider(centre, [0.06, top, 0.1], yawOf(way));
    }),
  );
  const wheel = 2 * VALVE.wheel * radius;
  return [
    ...pipes,
    ...stands,
    capsuleCollider(onFirstLeg(lines[0], ALONG.valve), vec.along(hub, vec.DOWN, radius), 1.2 * radius),
    { ...boxCollider(vec.along(hub, vec.UP, 0.4 * radius), [0.9 * wheel, 0.7 * radius, 0.9 * wheel]), pivot: 'wheel' },
  ];
}

export const pipeRun = defineArchetype({
  name: 'pipe-run',
  description: 'Flanged pipes on floor brackets, with a valve and a gauge; runs join end to end',
  class: 'prop',
  ...MANUFACTURED,
  // A prop's HLOD has fewer triangles than the lips alone would take.
  gates: socketGates(
    (type) =>
      Object.values(PIPES).flatMap((pipe) => (pipe.type === type ? sidesOfLoop(circle(pipe.lip, pipe.sides)) : [])),
    3,
  ),
  parameters: {
    length: { description: 'From end to end', unit: 'm', min: 3, max: 4, default: 3 },
    route: anyOf('The way that the pipes go', ROUTES),
    bores: anyOf('200 and 120 mm, 120 and 60 mm, or all three', BORE_NAMES),
    valves: anyOf('A wheel on the top pipe, and perhaps a lever below', VALVES),
    brackets: anyOf('What holds the pipes up', BRACKETS),
    hidden: {
      description: 'Ends that will be joined, and so need no bore',
      choices: ['none', ...ENDS, 'both'],
      default: 'none',
    },
    ...FINISH_PARAMETERS,
  },

  plan(values, random) {
    const route = random('route').choose(values.route, ROUTES);
    const centre = centreLine(route, values.length, random('hand').pick(BOTH_SIDES));
    const pipes = BORES[random('bores').choose(values.bores, BORE_NAMES)];
    const run: Run = {
      ...pickFinish(values, random),
      lines: pipes.map((pipe, rank) => layLine(route, centre, pipe, rank)),
      brackets: bracketStations(centre),
      bracket: random('brackets').choose(values.brackets, BRACKETS),
      hidden: ENDS.map((end) => values.hidden === end || values.hidden === 'both'),
      bareLine: pipes.length < 3 && random('bare').chance(0.35),
      leverValve: random('valves').choose(values.valves, VALVES) === 'wheel-and-lever',
      dial: random('dial').integer(0, 1),
    };
    const [main] = run.lines;
    const hub = onFirstLeg(main, ALONG.valve, VALVE.stem * main.pipe.radius);
    const [alongX, , alongZ] = main.joint.way;
    const aside = alongZ ? vec.direction([0, 0, 0], [-alongZ, 0, alongX]) : vec.FRONT;
    return {
      ...run,
      sockets: socketsOf(run),
      pivots: { wheel: { position: hub, axis: vec.UP } },
      anchors: {
        Open: { position: hub, forward: vec.UP },
        Scan: {
          position: vec.along(onFirstLeg(main, ALONG.gauge, main.pipe.radius + 0.15), vec.FRONT, 0.035),
          forward: vec.FRONT,
        },
        Repair: { position: vec.along(main.joint.position, aside, main.pipe.flange), forward: aside },
      },
      collision: { fit: 'none', shapes: collidersOf(run, hub) },
      occlusionReach: 0.2,
    };
  },

  surfaces: (plan) => seaSurfaces(plan),

  emit(run, kit) {
    addLines(kit, run);
    addBrackets(kit, run);
    addValves(kit, run);
  },
});
