// The manifest beside the picture: each figure against its budget.
import type { Manifest } from '../../formats/manifest.js';
import type { AssetClass } from '../../model/kinds.js';
import { MAX_BONES, MAX_COLLIDERS, MAX_HULL_TRIANGLES, maxSlots } from '../../standard/rules.js';
import { bar, type Child, div, element, figure, list, section, table } from './dom.js';

const MEGABYTE = 1048576;

function budget(name: string, used: number, allowed: number): HTMLElement {
  const numbers = element('span', {}, figure(used), element('span.faint', {}, ` / ${figure(allowed)}`));
  return div('budget', element('span', {}, name), numbers, bar(used / allowed, used > allowed));
}

/** It has no bar, which would fill as it passed. */
function minimum(name: string, found: number, least: number): HTMLElement {
  const value = element(found < least ? 'span.warn' : 'span', {}, figure(found));
  const numbers = element('span', {}, value, element('span.faint', {}, ` (minimum ${figure(least)})`));
  return div('budget.minimum', element('span', {}, name), numbers);
}

function overview(manifest: Manifest): HTMLElement {
  const { family, seed, quality, assetClass, surface, boundsMin, boundsMax, textureRoute, status, files } = manifest;
  const { kept, origin } = manifest;
  const own = files.filter(({ path }) => !/^(\.\.|proof)\//.test(path)).reduce((sum, { bytes }) => sum + bytes, 0);
  return table([
    ['From', `${family}, seed ${seed}, quality ${quality}`],
    ['Class', `${assetClass}, ${surface} surface`],
    ['Bounds', `${boundsMax.map((high, axis) => figure(high - boundsMin[axis])).join(' × ')} m`],
    ['Textures', `${kept ? 'its own' : textureRoute}; ${figure(own / MEGABYTE)} MB with the mesh`],
    ...(origin.some(Boolean)
      ? [['Origin in its file', `${origin.map((metres) => figure(Math.round(metres * 1e4) / 1e4 + 0)).join(', ')} m`]]
      : []),
    ['Status', status],
  ]);
}

function likenessPicture({ id, files }: Manifest): Child {
  const file = files.find(({ path }) => path === 'proof/likeness.png');
  if (!file) return false;
  const src = `/files/GEN_${id}/${file.path}?${file.sha256}`;
  const picture = element('img', { src, alt: 'The source, the result, and where they differ', loading: 'lazy' });
  return section('Likeness', element('a', { href: src, target: '_blank' }, picture));
}

function budgets(manifest: Manifest): Child[] {
  const { levels, slots, colliders, bones, assetClass, wantedTexelsPerMetre } = manifest;
  const hullTriangles = colliders.reduce((sum, { shape, triangles }) => sum + (shape === 'convex' ? triangles : 0), 0);
  const density = Math.max(levels[0].texelsPerMetre, ...slots.map((slot) => slot.detailTexelsPerMetre));
  const densityName = density > levels[0].texelsPerMetre ? 'Pixels a metre, tiled' : 'Pixels a metre';
  return [
    ...levels.map(({ name, triangles, budget: allowed }) => budget(`${name} triangles`, triangles, allowed)),
    budget('Material slots', slots.length, maxSlots(assetClass as AssetClass)),
    budget('Colliders', colliders.length, MAX_COLLIDERS),
    hullTriangles > 0 && budget('Hull triangles', hullTriangles, MAX_HULL_TRIANGLES),
    bones.length > 0 && budget('Bones', bones.length, MAX_BONES),
    // The shared route's tiles do not depend on the page, and an author's maps are on none.
    levels[0].page === 'painted' && minimum(densityName, density, wantedTexelsPerMetre),
  ];
}

const levelTable = ({ levels }: Manifest): HTMLElement =>
  table([
    ['', ...['draws', 'page', 'px/m', 'until'].map((name) => element('span.faint', {}, name))],
    ...levels.map(({ name, draws, page, atlasSize, texelsPerMetre, distance }) => [
      name,
      figure(draws),
      ...(page === 'authored' ? ['own', '–'] : [atlasSize, texelsPerMetre].map(figure)),
      `${figure(distance)} m`,
    ]),
  ]);

function gateTable({ gates }: Manifest): HTMLElement {
  const passed = gates.filter(({ outcome }) => outcome === 'pass');
  const rows = [...gates.filter(({ outcome }) => outcome !== 'pass'), ...passed].map((gate) => [
    `${gate.code}, ${gate.subject}`,
    element(
      gate.outcome === 'pass' ? 'span.clip' : 'span.clip.warn',
      { title: gate.message },
      `${figure(gate.figure)} ${gate.comparison === 'at-most' ? '≤' : '≥'} ${figure(gate.limit)}`,
    ),
  ]);
  return element('details', {}, element('summary', {}, `Gates: ${passed.length} of ${gates.length} pass`), table(rows));
}

export function figuresOf(manifest: Manifest): Child[] {
  const { warnings, facts, sockets, pending, gates, leftOut } = manifest;
  const broken = gates.filter(({ outcome }) => outcome === 'authored').map(({ message }) => message);
  // What was left out has a section of its own.
  const others = warnings.filter((warning) => warning !== `left out: ${leftOut.join(', ')}`);
  const parameters = Object.entries(JSON.parse(manifest.recipe).set).map((pair) => pair.map(String));
  const listed = (title: string, rows: string[][]): Child => rows.length > 0 && section(title, table(rows));
  return [
    section('Package', overview(manifest)),
    others.length > 0 && section('Warnings', div('warn', list(others))),
    leftOut.length > 0 && section('Left out', div('warn', list(leftOut))),
    likenessPicture(manifest),
    section('Against the budgets', ...budgets(manifest)),
    section('Levels', levelTable(manifest)),
    broken.length > 0 && section("Rules that the author's work breaks", list(broken)),
    listed('Parameters', parameters),
    listed(
      'Design',
      facts.map(({ name, value }) => [name, value]),
    ),
    listed(
      'Sockets',
      sockets.map(({ name, type }) => [name, type]),
    ),
    gateTable(manifest),
    section('Not verified', element('p.faint', {}, pending.join(', '))),
  ];
}
