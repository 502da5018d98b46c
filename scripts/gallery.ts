// Writes the manual's pictures and its parameter reference. The packages stay in out/gallery, as a cache.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeValues } from '../src/authoring/parameters.js';
import { packageName } from '../src/formats/package.js';
import { decodePng, type Pixels } from '../src/formats/png.js';
import { type ArchetypeListing, bake, inspect, list, scene } from '../src/index.js';
import { contactSheet, thumbnailOfPackage } from '../src/proof/sheet.js';
import { savePicture } from './pictures.js';

const OUT = join('out', 'gallery');
const SIDE = 280;
/** The route picture that stands for each scene. */
const SCENE_VIEWS = { shallows: 'reef', 'vent-field': 'meadow' };

function sectionOf({ name, description, parameters, ...listing }: ArchetypeListing, folder: string): string {
  const triangles = inspect(folder).levels.map((level) => level.triangles.toLocaleString('en'));
  const rows = Object.entries(parameters).map(
    ([key, parameter]) =>
      `| \`${key}\` | ${describeValues(parameter)} | ${parameter.default} | ${parameter.description} |`,
  );
  return [
    `## ${name}`,
    `![${name}](../pictures/${name}.jpg)`,
    description,
    `Class \`${listing.class}\`, surface \`${listing.surface}\`. Triangles: ${triangles.join(' / ')}.`,
    ['| Parameter | Takes | Default | Is |', '| - | - | - | - |', ...rows].join('\n'),
  ].join('\n\n');
}

const listings = (await list()).sort((a, b) => a.class.localeCompare(b.class));
const results = await bake(
  listings.map(({ name }) => name),
  { out: OUT, proof: false },
);
const cells: { label: string; picture: Pixels }[] = [];
const sections = [
  '# Archetype reference',
  'Each is shown at seed 1 and the default quality, with its triangles at LOD0, LOD1, LOD2 and the HLOD. `npm run gallery` writes this page.',
];
for (const [at, listing] of listings.entries()) {
  const { id, error } = results[at];
  if (error) throw new Error(`${id}: ${error}`);
  const folder = join(OUT, packageName(id));
  const picture = await thumbnailOfPackage(folder, SIDE);
  savePicture(listing.name, picture);
  cells.push({ label: listing.name, picture });
  sections.push(sectionOf(listing, folder));
}
savePicture('all', decodePng(contactSheet(cells)));
for (const [name, view] of Object.entries(SCENE_VIEWS)) {
  const { path, manifest } = await scene(name, { out: OUT });
  const file = manifest?.files.find((own) => own.path.endsWith(`_${view}.png`));
  if (!file) throw new Error(`${name} has no picture of ${view}`);
  savePicture(name, decodePng(readFileSync(join(path, file.path))));
}
writeFileSync(join('docs', 'reference', 'catalogue.md'), `${sections.join('\n\n')}\n`);
