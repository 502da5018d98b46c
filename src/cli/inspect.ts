import { dirname } from 'node:path';
import type { Command } from 'commander';
import type { Manifest } from '../formats/manifest.js';
import { isShared } from '../formats/package.js';
import type { SceneManifest } from '../formats/scene.js';
import { sum } from '../lane/statistics.js';
import { printable, table } from './table.js';

const short = (value: number): number => Number(value.toPrecision(3));
const kibibytes = (bytes: number): string => `${Math.ceil(bytes / 1024)} KiB`;
const point = (values: readonly number[]): string => `(${values.map((value) => Number(value.toFixed(3))).join(', ')})`;

const sectionsText = (sections: Record<string, (string | number)[][]>): string =>
  Object.entries(sections)
    .filter(([, rows]) => rows.length)
    .map(([title, rows]) => `${title}\n${table(rows, '  ')}`)
    .join('\n\n');

/** A row for each lock that holds a folder, or the folder of a GLB or manifest. */
async function lockRows(path: string): Promise<string[][]> {
  const folder = /\.(glb|manifest)$/.test(path) ? dirname(path) : path;
  const { liftedBy, locksOn } = await import('../io/locks.js');
  return locksOn(folder).map((lock) => ['locked', `until ${liftedBy(lock)}`]);
}

function describe(manifest: Manifest, locks: string[][]): string {
  const { levels, gates, kept, imported, origin, leftOut } = manifest;
  const { bevel } = levels[0];
  const own = manifest.files.filter(({ path }) => !isShared(path));
  const shared = manifest.files.filter(({ path }) => isShared(path));
  const passed = gates.filter(({ outcome }) => outcome === 'pass').length;
  const sections: Record<string, (string | number)[][]> = {
    [`GEN_${manifest.id}`]: [
      ['from', `${manifest.family}, seed ${manifest.seed}, quality ${manifest.quality}`],
      ...(imported
        ? [['import', `${kept ? 'kept as authored' : 'conformed'}, from ${manifest.sourceTriangles} triangles`]]
        : []),
      ...(origin.some(Boolean) ? [['origin', `${point(origin)} m in its file`]] : []),
      ['class', `${manifest.assetClass}, ${manifest.surface} surface`],
      ['size', `${manifest.boundsMax.map((high, axis) => short(high - manifest.boundsMin[axis])).join(' x ')} m`],
      [
        'status',
        `${manifest.status}: ${passed} of ${gates.length} checks pass, by ${manifest.customStandard ? "a studio's" : 'the default'} standard`,
      ],
      ...locks,
      ['pending', manifest.pending.join(', ')],
      [
        'textures',
        kept ? "the author's" : `${manifest.textureRoute}; the class asks for ${manifest.wantedTexelsPerMetre} px/m`,
      ],
      [
        manifest.maskAttribute,
        manifest.maskMeanings.map((meaning, channel) => `${'RGBA'[channel]} ${meaning}`).join('; '),
      ],
      [
        'bevel',
        bevel.edges
          ? `${bevel.edges} edges (${bevel.narrowed} narrowed, ${bevel.skipped} skipped), ${bevel.segments} segments, ${short(bevel.narrowest * 1000)} to ${short(bevel.widest * 1000)} mm`
          : 'none',
      ],
      [
        'versions',
        `engine ${manifest.engineVersion}, validator ${manifest.validatorVersion}, format ${manifest.formatVersion}`,
      ],
    ],
    Levels: [
      [
        '',
        'triangles',
        'unique',
        'stored',
        'budget',
        'draws',
        'page',
        'islands',
        'fill',
        'px/m',
        'padding',
        'error',
        'until',
        'made by',
      ],
      ...levels.map((level) => [
        ...[level.name, level.triangles, level.uniqueTriangles, level.storedTriangles, level.budget, level.draws],
        ...(level.page === 'authored'
          ? ['own', '-', '-', '-', '-']
          : [
              level.atlasSize,
              level.islands,
              `${Math.round(level.fill * 100)}%`,
              Math.round(level.texelsPerMetre),
              level.padding,
            ]),
        level.errorPixels ? `${level.errorPixels.toFixed(1)} px` : '-',
        `${short(level.distance)} m`,
        level.method,
      ]),
    ],
    'Safer settings': (manifest.safer?.settings ?? []).map(({ stage, setting, value, gate, refusal }) => [
      stage,
      `${setting} ${value}`,
      `after ${refusal} [${gate}]`,
    ]),
    'Parts at LOD0': levels[0].parts.map(({ name, count }) => [name, count]),
    Slots: manifest.slots.map(({ material, surface, detailMap }, slot) => [slot, material, surface, detailMap]),
    Design: manifest.facts.map(({ name, value }) => [name, value]),
    [`Clips (${manifest.animation}${manifest.bones.length ? `, ${manifest.bones.length} bones` : ''})`]:
      manifest.clips.map(({ name, seconds, frames, moves }) => [
        name,
        `${short(seconds)} s`,
        imported ? '' : `${frames} frames`,
        moves.length > 4 ? `moves ${moves.length} nodes` : `moves ${moves.join(', ')}`,
      ]),
    'Vertex animation': manifest.vats.map(({ level, width, height, vertices, rowsPerFrame }) => [
      level,
      `${width} x ${height} px`,
      `${vertices} vertices`,
      `rows a frame: ${rowsPerFrame}`,
    ]),
    Impostor: manifest.impostors.map(({ level, views, viewSize, size, maps }) => [
      level,
      `${views} x ${views} views of ${viewSize} px`,
      `${maps.length} maps of ${size} px`,
    ]),
    Colliders: [],
    'Why no collider is solid': manifest.collisionNote ? [[manifest.collisionNote]] : [],
    Markers: manifest.markers.map(({ name, translation, extras }) => [name, point(translation), extras]),
    Repairs: manifest.repairs.map(({ name, count }) => [name, count]),
    "Rules that the author's work breaks (none refuses it; --conform would remake it to them)": gates.flatMap(
      ({ outcome, code, message }) => (outcome === 'authored' ? [[code, message]] : []),
    ),
    'Left out': leftOut.map((what) => [what]),
    Warnings: manifest.warnings
      .filter((warning) => warning !== `left out: ${leftOut.join(', ')}`)
      .map((warning) => [warning]),
    Files: [
      ...own.map(({ path, bytes, sha256 }) => [path, kibibytes(bytes), sha256.slice(0, 12)]),
      ...(shared.length
        ? [[`../textures/, ${shared.length} shared maps`, kibibytes(sum(shared.map(({ bytes }) => bytes)))]]
        : []),
    ],
  };
  for (const { name, shape, trigger, size, triangles, parent } of manifest.colliders) {
    sections.Colliders.push([
      name,
      trigger ? `${shape} trigger` : shape,
      triangles ? `${triangles} triangles` : point(size),
      parent,
    ]);
  }
  return sectionsText(sections);
}

function describeScene(scene: SceneManifest, locks: string[][]): string {
  const { placements, assets, route, views, thinned, warnings, files } = scene;
  const counts = new Map<string, number>();
  for (const { asset } of placements) counts.set(asset, (counts.get(asset) ?? 0) + 1);
  const sections: Record<string, (string | number)[][]> = {
    [`SCN_${scene.id}`]: [
      ['from', `seed ${scene.seed}, quality ${scene.quality}, engine ${scene.engineVersion}`],
      ['size', `${scene.size} m each way, ${scene.biome}`],
      ['placements', `${placements.length}, and ${thinned} thinned out for the ${scene.lane} lane`],
      [
        'route',
        `${route.length} cameras, from ${point(route[0].position)} to ${point(route[route.length - 1].position)}, and ${views.length} more at its sights`,
      ],
      ...locks,
    ],
    Assets: assets.map(({ id, role }) => [id, role, counts.get(id) ?? 0]),
    Warnings: warnings.map((warning) => [warning]),
    Files: files.map(({ path, bytes }) => [path, kibibytes(bytes)]),
  };
  return sectionsText(sections);
}

export function addInspect(program: Command): void {
  program
    .command('inspect')
    .description("a package's manifest or a scene's, readably")
    .argument('<package>', 'its folder, GLB or manifest')
    .option('--json', "the whole manifest, with every gate's figure")
    .action(async (path: string, { json }: { json?: boolean }) => {
      const { inspectScene, isScenePath } = await import('../scene/folder.js');
      if (isScenePath(path)) {
        const scene = inspectScene(path);
        return console.log(json ? JSON.stringify(scene) : printable(describeScene(scene, await lockRows(path))));
      }
      const manifest = (await import('../batch/packages.js')).inspect(path);
      console.log(json ? JSON.stringify(manifest) : printable(describe(manifest, await lockRows(path))));
    });
}
