// A failed bake: what went wrong, and the ring's record of each step up to it.
import type { TimelineStep } from '../../replay/diagnose.js';
import { countOffenders } from '../../replay/words.js';
import type { FailureReport } from '../protocol.js';
import { bar, type Child, counted, div, element, figure, fill, list, section, shellWord, table } from './dom.js';

const HEADINGS = ['Stage', 'Level', 'Vertices', 'Triangles', 'Hash', 'ms', '', ''];

const row = (cells: readonly Child[], invalid: boolean): HTMLElement =>
  element('tr', { className: invalid ? 'invalid' : '' }, ...cells.map((cell) => element('td', {}, cell)));

function timelineOf({ timeline, invalidStep, stoppedIn, failure, damage }: FailureReport): HTMLElement {
  const spans = timeline.map(({ ms }, at) => ms - (timeline[at - 1]?.ms ?? 0));
  const longest = Math.max(1, ...spans);
  const rows = timeline.map(({ stage, level, vertices, triangles, hash, warnings, failure: found }, at) => {
    // The steps of one stage end together, so its time stands on the first.
    const starts = timeline[at - 1]?.stage !== stage;
    const notes = [at === invalidStep ? `first invalid: ${damage}` : found, ...warnings].filter(Boolean).join('; ');
    const time: Child[] = [starts && figure(spans[at]), starts && bar(spans[at] / longest)];
    const counts = [figure(vertices), figure(triangles)];
    return row([starts && stage, level ?? 'asset', ...counts, hash, ...time, notes], at === invalidStep);
  });
  if (!timeline.at(-1)?.failure) {
    const first = invalidStep === timeline.length;
    const note = `${first ? 'first invalid' : 'stopped'}: ${failure}`;
    rows.push(row([stoppedIn ?? 'loading', ...HEADINGS.slice(2).map(() => ''), note], first));
  }
  return element('table.timeline', {}, element('tr', {}, ...HEADINGS.map((name) => element('th', {}, name))), ...rows);
}

function before(earlier: readonly TimelineStep[]): Child {
  const assets = [...new Set(earlier.map(({ family, seed }) => `${family} ${seed}`))].join(', ');
  return assets && element('p.faint', {}, `After ${counted(earlier.length, 'step')} on this worker, of ${assets}.`);
}

/** The picture is a row of square panels. Each stands alone, so that they wrap and stay legible, and a click enlarges it. */
function panelsOf(src: string): HTMLElement {
  const panels = div('panels');
  const dialog: HTMLDialogElement = element('dialog', {
    ariaLabel: 'The fault, enlarged',
    onclick: () => dialog.close(),
  });
  const whole = element('img', { src });
  whole.onload = () => {
    const count = Math.round(whole.naturalWidth / whole.naturalHeight);
    const panel = (at: number): HTMLElement => {
      const picture = element('img', { src, alt: `The mesh at the bad stage, picture ${at + 1} of ${count}` });
      picture.style.objectPosition = `${(100 * at) / Math.max(1, count - 1)}% 0`;
      return picture;
    };
    const enlarger = (_: unknown, at: number): HTMLElement =>
      element(
        'button',
        { type: 'button', title: 'Enlarge', onclick: () => fill(dialog, panel(at)).showModal() },
        panel(at),
      );
    fill(panels, ...Array.from({ length: count }, enlarger));
  };
  return div('', panels, dialog);
}

/** `dump` is the file's path, as the user would type it. */
export function describeFailure(report: FailureReport, dump: string): Child[] {
  const { failure, message, lastAccepted, firstInvalid, level, part, island, location, offenders, picture } = report;
  const place = [level, part && `part "${part}"`, island !== null && `island ${island}`, location].filter(Boolean);
  const verdict = table([
    ['Last accepted', lastAccepted ?? 'none'],
    ['First invalid', firstInvalid ?? 'none: it never began'],
    ['Where', place.join(', ') || 'the whole asset'],
    ['Evidence', report.evidence],
    ...(offenders ? [['At fault', countOffenders(offenders)]] : []),
    ...report.alsoFailed.map(({ code, level, stage }) => [
      'Also failed',
      `${code} on ${level ?? 'the asset'}, from ${stage}`,
    ]),
  ]);
  return [
    section(`Failed: ${failure}`, element('p.bad', {}, message), verdict),
    div(
      '',
      report.causes.length > 0 && section('Usual causes', list(report.causes)),
      failure === 'exception' && section('Stack', element('pre.faint', {}, report.stack)),
      section('To bake it again', element('code', {}, `meshkiln replay ${shellWord(dump)}`)),
    ),
    picture && div('wide', section('The fault', panelsOf(picture))),
    div('wide', section('Timeline', before(report.earlier), timelineOf(report))),
  ];
}
