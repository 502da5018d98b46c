// All of a scene that can be settled before anything is baked.
import { once } from '../formats/once.js';
import type { SceneFile } from './file.js';
import { Ground } from './ground.js';
import { type Order, Orders } from './orders.js';
import { Route } from './route.js';
import { planStation, type Station } from './station/station.js';

export interface ScenePlan {
  readonly file: SceneFile;
  readonly seed: number;
  readonly ground: Ground;
  readonly station?: Station;
  readonly route: Route;
  readonly orders: Orders;
  /** For each of the ground's tiles, the file's places and its kinds. */
  readonly tiles: readonly Order[];
  readonly places: readonly Order[];
  readonly kinds: readonly Order[];
  readonly dock?: Order;
}

async function inTurn<Item>(
  items: readonly Item[],
  orderOf: (item: Item, at: number) => Promise<Order>,
): Promise<Order[]> {
  const orders: Order[] = [];
  for (const [at, item] of items.entries()) orders.push(await orderOf(item, at));
  return orders;
}

/** A lamp belongs to an asset. So where two entries light one asset differently, the later gets a package of its own. */
function orderPlaces(orders: Orders): Promise<Order[]> {
  const { data, name } = orders.file;
  const lampsOf = once((_: Order): string[] => []);
  return inTurn(data.place ?? [], async (place, at) => {
    const order = await orders.forAsset(place, ['place', at]);
    const [lamps, own] = [lampsOf(order), JSON.stringify(place.lamp ?? null)];
    if (!lamps.includes(own)) lamps.push(own);
    if (own === lamps[0]) return order;
    const shared = String(order.entry.data.name).slice(name.length + 1);
    return orders.forAsset({ ...place, name: `${shared}_lit_${lamps.indexOf(own) + 1}` }, ['place', at]);
  });
}

export async function planScene(file: SceneFile, seed: number, quality: number | undefined): Promise<ScenePlan> {
  const { data, yaml } = file;
  const orders = new Orders(file, seed, quality);
  const dock = data.station?.dock && (await orders.forAsset(data.station.dock, ['station', 'dock']));
  const places = await orderPlaces(orders);
  const several = [dock, ...places].find((order) => order && order.ids.length > 1);
  if (several) throw several.entry.errorAt(['seeds'], 'one thing is placed, so it takes one seed');
  const kinds = await inTurn(data.grow ?? [], (kind, at) => orders.forAsset(kind, ['grow', at]));
  const twin = kinds.findIndex((order, at) => kinds.indexOf(order) < at);
  if (twin >= 0) throw yaml.errorAt(['grow', twin], 'it is the same as an earlier kind; give one of them a name');
  const ground = new Ground(data, seed);
  const station = await planStation(ground, orders);
  const tiles = await inTurn(ground.tiles, (tile) => orders.forGround(ground, tile));
  return { file, seed, ground, station, route: new Route(file, ground, station), orders, tiles, places, kinds, dock };
}
