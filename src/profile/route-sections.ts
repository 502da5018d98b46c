// A scene's profile as tables and sentences.
import { type Lane, RUNTIME_FIGURES } from '../lane/budgets.js';
import { counted, percent, shown } from './format.js';
import { FRAME_FIGURES, type RouteProfile } from './route.js';
import { against, type Section } from './sections.js';

const BARS = '▁▂▃▄▅▆▇█';
const MOST_BARS = 64;
const ASSETS_SHOWN = 10;

/** Each frame's share of a figure's limit, in the order that a diver comes to them. */
export const sharesAlong = (
  { frames }: RouteProfile,
  figure: (typeof FRAME_FIGURES)[number],
  limit: number,
): number[] => frames.filter(({ name }) => !name).map((frame) => frame[figure] / limit);

/** A full bar is the limit. Where there are many frames, a bar is the worst of several. */
function plotOf(shares: readonly number[]): string {
  const step = Math.ceil(shares.length / MOST_BARS);
  return Array.from({ length: Math.ceil(shares.length / step) }, (_, at) => {
    const share = Math.max(...shares.slice(at * step, (at + 1) * step));
    return share > 1 ? '!' : BARS[Math.min(BARS.length - 1, Math.floor(share * BARS.length))];
  }).join('');
}

/** `isPlotted` adds a plot in text. */
export function routeSections(route: RouteProfile, { runtime }: Lane, isPlotted: boolean): Section[] {
  const { id, frames, peak, worst, blame, changed } = route;
  const rows = RUNTIME_FIGURES.map((figure) => {
    const [limit, varying] = [runtime[figure], FRAME_FIGURES.find((own) => own === figure)];
    const plot = isPlotted ? [limit && varying ? plotOf(sharesAlong(route, varying, limit)) : ''] : [];
    return [figure, against(peak[figure], limit), limit ? percent(peak[figure] / limit) : '', ...plot];
  });
  const stale = `${counted(changed.length, 'asset')}, such as ${changed[0]}, changed after it was laid out; run meshkiln scene again.`;
  const { name, position } = frames[worst];
  return [
    {
      title: `SCN_${id}: ${counted(frames.length, 'frame')} along its route, at a LOD bias of ${runtime.lodBias}`,
      rows: [['figure', 'worst frame / lane', 'used', ...(isPlotted ? ['from start to end'] : [])], ...rows],
      notes: changed.length ? [stale] : [],
    },
    {
      title: `Its worst frame: ${name || `number ${worst}`}, at (${position.map((metres) => metres.toFixed(1)).join(', ')})`,
      rows: [
        ['asset', 'drawn at each level', 'triangles', 'draws'],
        ...blame
          .slice(0, ASSETS_SHOWN)
          .map(({ asset, instances, triangles, draws }) => [
            asset,
            instances.join(' / '),
            shown(triangles),
            shown(draws),
          ]),
      ],
      notes: blame.length > ASSETS_SHOWN ? [`These are the dearest of ${blame.length}; --json has all.`] : [],
    },
  ];
}
