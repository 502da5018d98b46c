// A station set on the ground: its modules joined by their sockets, and a support under each mount.
import type { Attachment, Plan } from '../../authoring/archetype.js';
import { createRandom } from '../../authoring/random.js';
import { add, distance, scale, sub } from '../../authoring/vec.js';
import type { ScenePlacement } from '../../formats/scene.js';
import { radians } from '../../geometry/scalar.js';
import type { Vec3 } from '../../model/model.js';
import type { Ground } from '../ground.js';
import type { Order, Orders } from '../orders.js';
import { turnedBy, yawed } from '../poses.js';
import { CELL_METRES, WAYS } from './cells.js';
import { drawnCells, PlanFault } from './drawn.js';
import { grownCells, type Survey } from './grown.js';
import { type Piece, type Port, piecesOf } from './pieces.js';

const TOLERANCE = 1e-4;
/** Metres: a support's least and greatest height, the step between those that are baked, and how far its foot is bedded. */
const [SHORTEST, TALLEST, HEIGHT_STEP, BEDDED] = [2, 6, 0.5, 0.04];
/** From the ground to a moon pool's mounts, where something must float under it. */
const OVER_A_DOCK = 2.8;
/** From a mount to the edge of the scene. */
const MARGIN = 2;
/** About how far a support's feet spread. */
const FOOT_RADIUS = 1.1;

export interface Station {
  readonly placements: readonly ScenePlacement[];
  /** Of the first airlock's outer door: the middle of its sill, and the way that it faces. */
  readonly exit: { readonly position: Vec3; readonly yaw: number };
  /** Where the top of something lies under the moon pool. */
  readonly dock?: { readonly position: Vec3; readonly yaw: number };
  /** Of a sphere about its modules. */
  readonly centre: Vec3;
  readonly radius: number;
}

/** A module in the station's space. */
interface Fitted {
  readonly order: Order;
  readonly plan: Plan;
  readonly position: Vec3;
  readonly yaw: number;
}

const isMount = ({ type = '' }: Attachment): boolean => type.startsWith('mount');
const socketsOf = ({ sockets = {} }: Plan): Attachment[] => Object.values(sockets);

/** The turn and the place at which a module's sockets are the piece's ports. */
function fitted({ ports, archetype }: Piece, order: Order, plan: Plan): Fitted {
  const sockets = socketsOf(plan).filter((socket) => !isMount(socket));
  for (const quarter of WAYS.keys()) {
    const yaw = (quarter * Math.PI) / 2;
    const socketAt = ({ way, isJoined }: Port): Attachment | undefined =>
      sockets.find(({ forward = [0, 0, 1], hidden = false }) => {
        const facing = turnedBy(yaw, forward);
        return facing[0] * WAYS[way][0] + facing[2] * WAYS[way][1] > 0.99 && hidden === isJoined;
      });
    const places = ports.map((port) => {
      const socket = socketAt(port);
      return socket && sub(port.position, turnedBy(yaw, socket.position));
    });
    const [position] = places;
    if (
      position &&
      sockets.length === ports.length &&
      places.every((own) => own && distance(own, position) < TOLERANCE)
    )
      return { order, plan, position, yaw };
  }
  throw new Error(`the sockets of a ${archetype} do not lie on the station's grid`);
}

function piecesIn({ file, seed }: Orders, survey: Survey): Piece[] {
  const { plan, modules = 0, dock } = file.data.station ?? {};
  try {
    return piecesOf(
      plan === undefined ? grownCells(modules, Boolean(dock), createRandom(seed)('station'), survey) : drawnCells(plan),
    );
  } catch (error) {
    if (!(error instanceof PlanFault)) throw error;
    const where = error.cell ? `row ${error.cell.row + 1}, column ${error.cell.column + 1}: ` : '';
    throw file.yaml.errorAt(['station', plan === undefined ? 'modules' : 'plan'], where + error.message);
  }
}

/** One support, or a stack of them, from the ground to a mount. The lowest is bedded by what it has to spare. */
async function supportsUnder(
  [x, top, z]: Vec3,
  yaw: number,
  ground: Ground,
  orders: Orders,
): Promise<ScenePlacement[]> {
  const ring = WAYS.map(([across, along]) => ground.heightAt(x + FOOT_RADIUS * across, z + FOOT_RADIUS * along));
  const placements: ScenePlacement[] = [];
  for (let [y, left] = [top, top - Math.min(ground.heightAt(x, z), ...ring) + BEDDED]; left > 0; ) {
    const isLowest = left <= TALLEST;
    const height = isLowest
      ? Math.max(SHORTEST, HEIGHT_STEP * Math.ceil(left / HEIGHT_STEP))
      : left - TALLEST < SHORTEST
        ? TALLEST - SHORTEST
        : TALLEST;
    const set = {
      height,
      kind: isLowest ? 'leg' : 'truss',
      feet: isLowest ? 'can' : 'mount',
      hidden: isLowest ? 'top' : 'both',
    };
    const { ids } = await orders.forStation('support', `${isLowest ? '' : 'upper_'}${10 * height}`, set);
    [y, left] = [y - height, left - height];
    placements.push({ asset: ids[0], position: [x, y, z], rotation: yawed(yaw), scale: 1 });
  }
  return placements;
}

/** It needs only the modules' plans, so a mistake is found before anything is baked. */
export async function planStation(ground: Ground, orders: Orders): Promise<Station | undefined> {
  const { yaml, data } = orders.file;
  if (!data.station) return undefined;
  const [[startX, startZ], [nextX, nextZ]] = ground.terrain.channel;
  const { at: [x, z] = [startX, startZ], turn, dock } = data.station;
  const facing = turn === undefined ? Math.atan2(nextX - startX, nextZ - startZ) : radians(turn);
  const pieces = piecesIn(orders, (across, along) => {
    const [ownX, , ownZ] = add([x, 0, z], turnedBy(facing, [across, 0, along - CELL_METRES / 2]));
    return ground.holds(ownX, ownZ, MARGIN) ? ground.heightAt(ownX, ownZ) : ground.size;
  });
  const modules: Fitted[] = [];
  for (const piece of pieces) {
    const order = await orders.forStation(piece.archetype, piece.label, { ...piece.set, stand: 'mounts' });
    modules.push(fitted(piece, order, await orders.planOf(order)));
  }
  const door = pieces[0].ports[1];
  const yaw = facing - (door.way * Math.PI) / 2;
  const inPlan = ({ position, yaw: own }: Fitted, point: Vec3): Vec3 =>
    add([x, 0, z], turnedBy(yaw, sub(add(position, turnedBy(own, point)), door.position)));
  const mounts = modules.flatMap((module) =>
    socketsOf(module.plan)
      .filter(isMount)
      .map(({ position, up: [across, , along] = [0, 0, 1] }) => ({
        point: inPlan(module, position),
        yaw: yaw + module.yaw + Math.atan2(across, along),
      })),
  );
  if (mounts.some(({ point }) => !ground.holds(point[0], point[2], MARGIN)))
    throw yaml.errorAt(
      ['station'],
      'it reaches past the edge of the scene; give a larger size, or move it with at and turn',
    );
  const pool = modules.find(({ plan }) => plan.anchors?.Dock);
  if (dock && !pool) throw yaml.errorAt(['station', 'dock'], 'a dock needs a moon pool, "M", in the plan');
  const liftFor = (point: Vec3, clearance: number): number =>
    ground.heightAt(point[0], point[2]) + clearance - point[1];
  const berth = pool && dock ? WAYS.map(([across, along]) => inPlan(pool, [2 * across, 0, 2 * along])) : [];
  const lift = Math.max(
    ...mounts.map(({ point }) => liftFor(point, SHORTEST - HEIGHT_STEP / 2)),
    ...berth.map((point) => liftFor(point, OVER_A_DOCK)),
  );
  const lifted = (point: Vec3): Vec3 => add(point, [0, lift, 0]);
  const placements = modules.map(
    (module): ScenePlacement => ({
      asset: module.order.ids[0],
      position: lifted(inPlan(module, [0, 0, 0])),
      rotation: yawed(yaw + module.yaw),
      scale: 1,
    }),
  );
  const centre = scale(
    placements.map(({ position }) => position).reduce((sum, own) => add(sum, own)),
    1 / modules.length,
  );
  const radius = Math.max(...placements.map(({ position }) => distance(position, centre))) + CELL_METRES;
  for (const mount of mounts) placements.push(...(await supportsUnder(lifted(mount.point), mount.yaw, ground, orders)));
  return {
    placements,
    exit: { position: [x, lift, z], yaw: facing },
    dock: pool?.plan.anchors && {
      position: lifted(inPlan(pool, pool.plan.anchors.Dock.position)),
      yaw: yaw + pool.yaw,
    },
    centre,
    radius,
  };
}
