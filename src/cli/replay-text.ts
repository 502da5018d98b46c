import type { Diagnosis, TimelineStep } from '../replay/diagnose.js';
import type { Replay } from '../replay/replay.js';
import { countOffenders } from '../replay/words.js';
import { printable, table } from './table.js';

const MAX_ROWS = 6;
const MAX_FRAMES = 6;

const section = (heading: string, ...lines: string[]): string =>
  lines.some(Boolean) ? `\n${[heading, ...lines].filter(Boolean).join('\n')}` : '';
const join = (parts: readonly string[]): string => printable(parts.filter(Boolean).join('\n'));
const nameOf = ({ stage, level }: TimelineStep): string => (level ? `${stage} of ${level}` : stage);

function timeline({ timeline: steps, invalidStep, stoppedIn, failure, damage, earlier }: Diagnosis): string {
  const rows = steps.map((step, at) => {
    const starts = steps[at - 1]?.stage !== step.stage;
    const notes = [at === invalidStep ? `<- first invalid: ${damage}` : (step.failure ?? ''), ...step.warnings];
    const ms = starts ? step.ms - (steps[at - 1]?.ms ?? 0) : '';
    return [
      starts ? step.stage : '',
      step.level ?? 'asset',
      step.vertices,
      step.triangles,
      step.hash,
      ms,
      notes.filter(Boolean).join('; '),
    ];
  });
  const stop = `<- ${invalidStep === steps.length ? 'first invalid' : 'stopped'}: ${failure}`;
  if (!steps.at(-1)?.failure) rows.push([stoppedIn ?? 'loading', '', '', '', '', '', stop]);
  const assets = [...new Set(earlier.map(({ family, seed }) => `${family} ${seed}`))];
  return section(
    'Timeline',
    assets.length ? `  (after ${earlier.length} steps on this worker, of ${assets.join(', ')})` : '',
    table([['stage', 'level', 'vertices', 'triangles', 'hash', 'ms', ''], ...rows], '  '),
  );
}

function offenders({ offenders: found }: Diagnosis): string {
  if (!found) return '';
  const rows = found.listed
    .slice(0, MAX_ROWS)
    .map(({ kind, index, part, island, values }) => [
      `${kind} ${index}`,
      [part, island === null ? '' : `island ${island}`].filter(Boolean).join(', '),
      ...Object.entries(values).map(
        ([name, list]) => `${name} ${list.length > 1 ? `(${list.join(', ')})` : (list[0] ?? '-')}`,
      ),
    ]);
  const more = found.count - rows.length;
  return section(countOffenders(found), table(rows, '  '), more ? `  and ${more.toLocaleString('en')} more` : '');
}

export function describeDiagnosis(diagnosis: Diagnosis): string {
  const { id, failure, message, stoppedIn, lastAccepted, firstInvalid, level, part, island, location, stack } =
    diagnosis;
  const noticed = stoppedIn && stoppedIn !== firstInvalid ? ` (the bake stopped later, in ${stoppedIn})` : '';
  const place = [level, part && `part "${part}"`, island !== null && `island ${island}`, location].filter(Boolean);
  const others = diagnosis.alsoFailed.map(
    ({ code, level, stage }) => `${code} on ${level ?? 'the asset'}, from ${stage}`,
  );
  const frames = failure === 'exception' ? stack.split('\n').filter((line) => /^\s+at /.test(line)) : [];
  const verdict = [
    ['Last accepted', lastAccepted ?? 'none'],
    ['First invalid', `${firstInvalid ?? 'none: it never began'}${noticed}`],
    ['Where', place.join(', ') || 'the whole asset'],
    ['Evidence', diagnosis.evidence],
    ...others.map((text, at) => [at ? '' : 'Also failed', text]),
  ];
  return join([
    `${id} failed [${failure}]: ${message.replaceAll(']; ', ']\n  ')}`,
    timeline(diagnosis),
    section('Diagnosis', table(verdict, '  ')),
    offenders(diagnosis),
    section('Stack', ...frames.slice(0, MAX_FRAMES).map((frame) => `  ${frame.trim()}`)),
    section('Usual causes', ...diagnosis.causes.map((cause) => `  - ${cause}`)),
  ]);
}

function secondBake({ rebake, reproduced, changes, timeline: steps }: Replay): string[] {
  if (!rebake) return changes.length ? ['Not run, because:', ...changes.map((change) => `- ${change}`)] : ['Not run.'];
  const { failure, message, stoppedIn, matchingSteps, parted } = rebake;
  const ending = failure
    ? `It failed in another way${stoppedIn ? `, in ${stoppedIn}` : ''} [${failure}]: ${message}`
    : 'The bake passed.';
  const lines = [reproduced ? 'The fault came back.' : `The fault did not come back. ${ending}`];
  if (!parted) {
    if (steps.length)
      lines.push(`${matchingSteps} of the dump's ${steps.length} steps were made again, with the same hashes.`);
    if (!failure) lines.push('The recipe is not to blame: look at the load and the memory of the machine that failed.');
    return lines;
  }
  const figures = ({ hash, triangles, failure }: TimelineStep): string =>
    `${failure ?? `hash ${hash}`}, ${triangles} triangles`;
  return [
    ...lines,
    `The runs part at step ${matchingSteps + 1}, ${nameOf(parted.dump)}: ${figures(parted.dump)} then; ${figures(parted.now)} now.`,
    'So something outside the recipe had a hand: Math.random, the clock, the environment, state kept from an earlier asset, or the machine.',
  ];
}

export function describeOutcome(result: Replay): string {
  const indented = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);
  return join([
    section('Second bake', ...indented(secondBake(result))),
    section('Files', ...indented([...result.files, ...result.notes])),
  ]);
}
