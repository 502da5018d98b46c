import type { Manifest } from '../../three/index.js';
import type { Mode } from './address.js';
import { counted, div, element, figure } from './dom.js';
import { CHECKER_SQUARES, MASK_MODES, slotColour } from './looks.js';
import { SOLID_COLOUR, TRIGGER_COLOUR } from './overlay.js';

function keyed(colour: string, text: string): HTMLElement {
  const swatch = element('i');
  swatch.style.background = colour;
  return div('', swatch, text);
}

function colliderLine({ colliders }: Manifest, trigger: boolean): HTMLElement {
  const shapes = colliders.filter((collider) => collider.trigger === trigger).map(({ shape }) => shape);
  const counts = [...new Set(shapes)].map((shape) => `${shapes.filter((other) => other === shape).length} ${shape}`);
  return keyed(
    trigger ? TRIGGER_COLOUR : SOLID_COLOUR,
    `${trigger ? 'Triggers' : 'Solid'}: ${counts.join(', ') || 'none'}`,
  );
}

/** What the picture shows. `level` is past the last where the asset is culled; `distance` is given where that chose it. */
export function legendOf(
  manifest: Manifest,
  { mode, level, distance, hasGlass }: { mode: Mode; level: number; distance?: number; hasGlass: boolean },
): HTMLElement[] {
  const report = manifest.levels[level];
  const at = distance === undefined ? '' : ` at ${figure(distance)} m`;
  if (!report) return [div('', `Culled${at}`)];
  const lines: HTMLElement[] = [div('', `${report.name}${at} · ${counted(report.triangles, 'triangle')}`)];
  const channel = MASK_MODES.indexOf(mode);
  if (channel >= 0) {
    const { least, most } = report.masks[channel];
    lines.push(div('', `${'RGBA'[channel]}: ${manifest.maskMeanings[channel]}, from ${least} to ${most}`));
  }
  const page = `${report.atlasSize} px page, ${report.atlasSize / CHECKER_SQUARES} px squares`;
  const own = `The author's coordinates, ${CHECKER_SQUARES} squares to a map`;
  if (mode === 'uv') lines.push(div('', report.page === 'authored' ? own : page));
  if (mode === 'materials')
    lines.push(
      ...manifest.slots.map(({ name, surface }, slot) =>
        keyed(slotColour(slot), surface ? `${name}: ${surface}` : name),
      ),
    );
  if (mode === 'colliders') lines.push(colliderLine(manifest, false), colliderLine(manifest, true));
  if (mode === 'no-glass' && !hasGlass) lines.push(div('faint', 'It has no glass to take away.'));
  return lines;
}
