// One page of charts, with no script and nothing to fetch.
import { STAGES } from '../ecs/ring.js';
import { type Lane, RUNTIME_FIGURES } from '../lane/budgets.js';
import { most } from '../lane/statistics.js';
import { percent, shown } from './format.js';
import type { Profile } from './report.js';
import { FRAME_FIGURES, type RouteProfile } from './route.js';
import { routeSections, sharesAlong } from './route-sections.js';
import {
  assetSections,
  comparisonSection,
  headlineOf,
  isMoved,
  overCell,
  problemsOf,
  type Section,
  SIDE_TITLES,
  sceneSection,
  stageSection,
  verdictOf,
} from './sections.js';
import type { BakeProfile } from './stages.js';
import { SIDES, type Side } from './verdicts.js';

class Markup {
  constructor(readonly source: string) {}
}
type Content = Markup | string | null | readonly Content[];

function sourceOf(content: Content): string {
  if (typeof content === 'string') return content.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return content instanceof Markup ? content.source : (content ?? []).map(sourceOf).join('');
}

/** All that is put in is text, unless it came from this tag. */
const html = (parts: TemplateStringsArray, ...contents: Content[]): Markup =>
  new Markup(String.raw({ raw: parts }, ...contents.map(sourceOf)));

const COLOURS =
  '#4e79a7 #a0cbe8 #499894 #86bcb6 #59a14f #8cd17d #b6992d #f28e2b #b07aa1 #d37295 #d4a6c8 #9d7660 #edc948 #9a9aa2'.split(
    ' ',
  );
const STYLE = html`
:root { color-scheme: light dark; --line: #8884; --bad: #d8392f; --good: #2f8f4e }
body { font: 14px/1.5 system-ui, sans-serif; max-width: 1200px; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }
h2 { font-size: 1.4em; margin: 1.8em 0 0; border-bottom: 2px solid var(--line) }
h3 { font-size: 1.1em; margin: 1.6em 0 .4em }
section p { margin: .4em 0 }
.verdicts { display: flex; flex-wrap: wrap; gap: 1em; align-items: start }
.verdicts div { flex: 1 1 22em; padding: 0 1em; border: 1px solid var(--line); border-radius: 6px }
.verdicts p { font-size: 1.2em }
.verdicts ul { padding-left: 1.2em; max-height: 18em; overflow-y: auto }
section { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .15em .6em; text-align: right; white-space: nowrap; border-bottom: 1px solid var(--line) }
th { font-weight: 600; white-space: normal; vertical-align: bottom }
th:first-child, td:first-child { text-align: left }
.chart { width: 26%; min-width: 140px; text-align: left }
.wide .chart { width: 75% }
.bad { color: var(--bad); font-weight: 600 }
.good { color: var(--good); font-weight: 600 }
svg { display: block; width: 100%; height: 14px; overflow: visible }
.plot { height: 240px; margin-top: 1em; border: 1px solid var(--line) }
img { max-width: 100%; margin-top: 1em }
.key { display: inline-block; margin-right: 1em }
.key i { display: inline-block; width: .8em; height: .8em; margin-right: .3em }`;

const bar = (from: number, width: number, colour: string, label: string, opacity = 1): Markup =>
  html`<rect x="${percent(from)}" width="${percent(width)}" height="14" fill="${colour}" opacity="${shown(opacity)}"><title>${label}</title></rect>`;
const tick = (at: number, label: string): Markup =>
  html`<rect x="${percent(at)}" y="-2" width="2" height="18" fill="currentColor"><title>${label}</title></rect>`;

/** `charts` go in a last column, one for each row below the headings. */
function sectionOf({ title, rows, notes }: Section, heading = '', charts: readonly Content[] = []): Markup {
  const [headings, ...body] = rows;
  const cell = (text: string, column: number): Markup => {
    const tone = /( OVER|^regression)$/.test(text) ? 'bad' : text === 'fits' && 'good';
    return column && tone ? html`<td class="${tone}">${text}</td>` : html`<td>${text}</td>`;
  };
  const chart = (row: number): Content => heading && html`<td class="chart"><svg>${charts[row] ?? null}</svg></td>`;
  const table = headings
    ? html`<table class="${headings.length <= 3 ? 'wide' : ''}">
<tr>${headings.map((text) => html`<th>${text}</th>`)}${heading && html`<th class="chart">${heading}</th>`}</tr>
${body.map((cells, row) => html`<tr>${cells.map(cell)}${chart(row)}</tr>\n`)}</table>`
    : null;
  return html`<section><h3>${title}</h3>${table}${notes.map((note) => html`<p>${note}</p>`)}</section>\n`;
}

function overview({ archetypes, overruns }: Profile): Markup {
  const longest = most(archetypes.map(({ bake }) => bake.medianMs));
  const charts = archetypes.map(({ bake, stages }) => {
    let from = 0;
    return stages.map(({ stage, share }, at) => {
      const width = (share * bake.medianMs) / longest;
      from += width;
      return bar(from - width, width, COLOURS[at], `${stage}: ${percent(share)}`);
    });
  });
  const stagesOver = (name: string): string[] => [
    ...new Set(overruns.flatMap(({ subject, stage }) => (subject === name && stage) || [])),
  ];
  const rows = [
    ['archetype', 'its stages', 'median ms'],
    ...archetypes.map(({ name, bake }) => [name, overCell(stagesOver(name)), shown(bake.medianMs)]),
  ];
  const key = STAGES.map(
    (stage, at) => html`<span class="key"><i style="background:${COLOURS[at]}"></i>${stage}</span>`,
  );
  return html`${sectionOf({ title: 'Where the time goes', rows, notes: [] }, 'by stage', charts)}<p>${key}</p>`;
}

function stageChart(name: string, figures: BakeProfile): Markup {
  const longest = most(figures.stages.map(({ worstMs }) => worstMs));
  const charts = figures.stages.map(({ medianMs, p95Ms, worstMs }, at) => [
    bar(0, p95Ms / longest, COLOURS[at], `95th percentile: ${shown(p95Ms)} ms`, 0.4),
    bar(0, medianMs / longest, COLOURS[at], `median: ${shown(medianMs)} ms`),
    tick(worstMs / longest, `worst: ${shown(worstMs)} ms`),
  ]);
  return sectionOf(stageSection(name, figures), 'median, p95 and worst', charts);
}

function sceneChart({ scene, lane }: Profile): Content {
  if (!scene) return null;
  const charts = RUNTIME_FIGURES.map((figure) => {
    const [total, limit] = [scene[figure], lane.runtime[figure]];
    if (!limit) return null;
    const full = Math.max(total, limit);
    const colour = total > limit ? 'var(--bad)' : 'var(--good)';
    return [bar(0, total / full, colour, shown(total)), tick(limit / full, `the lane allows ${shown(limit)}`)];
  });
  return sectionOf(sceneSection(scene, lane), 'against the limit', charts);
}

/** The plot reaches this far past the limit, at least. */
const PLOT_TOP = 1.1;

function routeChart(route: RouteProfile, lane: Lane, picture: Uint8Array | undefined): Content {
  const lines = FRAME_FIGURES.flatMap((figure, at) => {
    const limit = lane.runtime[figure];
    return limit ? { figure, colour: COLOURS[[7, 0, 8, 4, 11][at]], shares: sharesAlong(route, figure, limit) } : [];
  });
  const top = most([PLOT_TOP, ...lines.flatMap(({ shares }) => shares)]);
  const line = (shares: readonly number[], colour: string): Markup => {
    const points = shares.map(
      (share, at) => `${(at / (shares.length - 1)).toFixed(4)},${(1 - share / top).toFixed(4)}`,
    );
    return html`<polyline points="${points.join(' ')}" fill="none" stroke="${colour}" stroke-width="2" vector-effect="non-scaling-stroke"/>`;
  };
  const key = [...lines, { figure: "the lane's limit", colour: 'var(--bad)' }].map(
    ({ figure, colour }) => html`<span class="key"><i style="background:${colour}"></i>${figure}</span>`,
  );
  const [figures, blame] = routeSections(route, lane, false).map((section) => sectionOf(section));
  const drawn = [line([1, 1], 'var(--bad)'), lines.map(({ shares, colour }) => line(shares, colour))];
  return [
    figures,
    html`<svg class="plot" viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label="Each figure's share of its limit, from the route's start to its end">${drawn}</svg><p>${key}</p>`,
    blame,
    picture
      ? html`<img alt="The worst frame" src="data:image/png;base64,${Buffer.from(picture).toString('base64')}">`
      : null,
  ];
}

function comparisonChart({ comparison }: Profile): Content {
  if (!comparison) return null;
  const charts = comparison.changes.filter(isMoved).map(({ before, after }) => {
    const full = Math.max(before, after);
    const colour = after > before ? 'var(--bad)' : 'var(--good)';
    return [bar(0, after / full, colour, `now: ${shown(after)}`), tick(before / full, `before: ${shown(before)}`)];
  });
  return sectionOf(comparisonSection(comparison), 'now, against the baseline', charts);
}

function verdictBox(profile: Profile, side: Side): Markup {
  const verdict = profile.verdicts[side];
  const problems = problemsOf(profile, side).map(
    ({ message, advice }) => html`<li><b>${message}</b><br>${advice}</li>`,
  );
  const tone = verdict ? (verdict.passed ? 'good' : 'bad') : '';
  return html`<div><p class="${tone}">${verdictOf(profile, side)}</p>${problems.length ? html`<ul>${problems}</ul>` : null}</div>`;
}

/** `pictures` are PNGs of each route's worst frame. */
export function pageOf(profile: Profile, pictures: readonly Uint8Array[] = []): string {
  const { engineVersion, overall, archetypes, assets, routes, lane } = profile;
  const runtime =
    assets.length + routes.length
      ? [
          html`<h2>${SIDE_TITLES.runtime}</h2>`,
          routes.map((route, at) => routeChart(route, lane, pictures[at])),
          sceneChart(profile),
          assets.length ? assetSections(profile, Infinity).map((section) => sectionOf(section)) : null,
        ]
      : null;
  const bake = overall && [
    html`<h2>${SIDE_TITLES.bake}</h2>`,
    overview(profile),
    archetypes.length > 1 ? stageChart('All', overall) : null,
    archetypes.map((archetype) => stageChart(archetype.name, archetype)),
  ];
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width">
<title>meshkiln profile</title>
<style>${STYLE}</style>
<h1>meshkiln profile</h1>
<p>${headlineOf(profile)} Version ${engineVersion}.</p>
<div class="verdicts">${SIDES.map((side) => verdictBox(profile, side))}</div>
${comparisonChart(profile)}${runtime}${bake}</html>
`.source;
}
