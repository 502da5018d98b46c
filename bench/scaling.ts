// How cost grows with the triangles of an import and with the texels of a page, and what it costs to start.

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Mesh, TorusKnotGeometry } from 'three';
import { STLExporter } from 'three/addons/exporters/STLExporter.js';
import { median } from '../src/lane/statistics.js';
import { CLI } from './command.js';
import type { ScaledCost } from './scaled.js';

const SCALED = fileURLToPath(new URL('./scaled.js', import.meta.url));
/** On Linux a process's peak memory starts at its parent's size, so a small parent goes in between. */
const RELAY =
  "require('node:child_process').execFileSync(process.execPath, process.argv.slice(1), { stdio: 'inherit' })";
const STARTS = 9;

const costOf = (...args: string[]): ScaledCost =>
  JSON.parse(execFileSync(process.execPath, ['-e', RELAY, SCALED, ...args], { encoding: 'utf8' }));

/** The small case, then the large. */
const costsOf = (kind: 'mesh' | 'page', sizes: readonly string[]): ScaledCost[] =>
  sizes.map((size) => costOf(kind, sizes[0], size));

/** A knot of 100,000 triangles, and one of a million. */
export function costsByTriangles(): ScaledCost[] {
  const folder = mkdtempSync(join(tmpdir(), 'meshkiln-scaling-'));
  try {
    const paths = [
      [1000, 50],
      [3125, 160],
    ].map(([along, round]) => {
      const path = join(folder, `knot-${along}.stl`);
      const knot = new Mesh(new TorusKnotGeometry(1, 0.3, along, round));
      writeFileSync(path, new STLExporter().parse(knot, { binary: true }));
      return path;
    });
    return costsOf('mesh', paths);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** A page's side doubles, so its texels grow by 16 and not by 10. */
export const costsByTexels = (): ScaledCost[] => costsOf('page', ['512', '2048']);

/** The time of `--help` and of `list`, each over that of a bare Node. By the clock, so that nothing is loaded to measure. */
export function startRatios(): number[] {
  const commands = [
    ['-e', '0'],
    [CLI, '--help'],
    [CLI, 'list'],
  ];
  const times = commands.map((): number[] => []);
  for (let round = 0; round < STARTS; round++) {
    for (const [at, args] of commands.entries()) {
      const start = performance.now();
      execFileSync(process.execPath, args);
      times[at].push(performance.now() - start);
    }
  }
  const [bare, ...ours] = times.map(median);
  return ours.map((ms) => ms / bare);
}
