// What a scene costs: from an empty folder, laid out again, and over ten times the area.
//   npm run bench:scene -- [--keep NEW_FOLDER]     It needs two free cores.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { table } from '../src/cli/table.js';
import { COMPACT } from '../src/lane/compact.js';
import { readScene } from '../src/scene/file.js';
import { inspectScene } from '../src/scene/folder.js';
import { layOut } from '../src/scene/layout.js';
import { planScene } from '../src/scene/plan.js';
import { readStock, type Stock, type Stocked } from '../src/scene/stock.js';
import { type Cost, measureCli } from './command.js';
import { machine } from './harness.js';

/** The least multiple of a tile that gives ten times the area of 128 m. */
const WIDE = 416;
const { keep } = parseArgs({ options: { keep: { type: 'string' } } }).values;
if (keep) mkdirSync(keep);
const out = keep ?? mkdtempSync(join(tmpdir(), 'meshkiln-scene-'));

const rowOf = (label: string, { seconds, cpuSeconds, peakMegabytes }: Cost): string[] => [
  label,
  seconds.toFixed(1),
  cpuSeconds.toFixed(1),
  peakMegabytes.toFixed(0),
];

/** Planning and layout alone. A baked tile, or support, stands in for each that the wider ground would need. */
async function layoutRow(size: number, baked: Stock): Promise<string[]> {
  const file = await readScene('shallows');
  const start = performance.now();
  const plan = await planScene({ ...file, data: { ...file.data, size } }, 1, undefined);
  const [tile, support] = [/_ground_/, /_support_/].map((kind) => [...baked].find(([id]) => kind.test(id))?.[1]);
  const standIn = (id: string): Stocked => baked.get(id) ?? ((id.includes('_ground_') ? tile : support) as Stocked);
  const { placements } = layOut(plan, new Map(plan.orders.ids.map((id) => [id, standIn(id)])), 0.7, COMPACT).scene;
  return [
    `Layout of ${size} m, ${placements.length} placements`,
    ((performance.now() - start) / 1000).toFixed(1),
    '',
    '',
  ];
}

try {
  const run = (): Promise<Cost> => measureCli('scene', 'shallows', '--workers', '2', '--out', out);
  const rows = [rowOf('From an empty folder', await run()), rowOf('Again', await run())];
  const stock = await readStock(
    out,
    inspectScene(join(out, 'SCN_shallows_1')).assets.map(({ id }) => id),
  );
  // The first only warms the code.
  await layoutRow(128, stock);
  rows.push(await layoutRow(128, stock), await layoutRow(WIDE, stock));
  console.log(`${machine()}\n${table([['shallows', 'Seconds', 'CPU seconds', 'Peak MB'], ...rows])}`);
} finally {
  if (!keep) rmSync(out, { recursive: true, force: true });
}
