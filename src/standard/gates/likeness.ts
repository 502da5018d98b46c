// The eye as a gate: an import against its source, and each lower level against LOD0.
import type { Likeness, Subject } from '../../likeness/likeness.js';
import { HLOD } from '../../model/kinds.js';
import { LIKENESS_PIXELS, MOTION_LENIENCE } from '../rules.js';
import type { Standard } from '../standard.js';
import type { Gate } from './gate.js';
import type { Inspection } from './inspection.js';

/** The HLOD is too far off for its motion to show. */
const mayMove = (level: number): boolean => level !== HLOD;

/** The worse of a level's two figures, each over its limit. */
export function likenessScore(likeness: Likeness, subject: Subject, { likeness: limits }: Standard): number {
  const { level } = subject;
  const share = (inMotion: boolean): number =>
    likeness.difference(subject, LIKENESS_PIXELS[level], inMotion).share / limits[level];
  return Math.max(share(false), mayMove(level) ? share(true) / MOTION_LENIENCE : 0);
}

function likenessGate(code: string, inMotion: boolean): Gate {
  return {
    code,
    since: '1.3.0',
    kept: 'gate',
    measures: `the share of its pixels that are plainly wrong${inMotion ? ' in motion' : ''}`,
    comparison: 'at-most',
    limits: ({ standard }) =>
      standard.likeness.map((limit, level) =>
        inMotion ? (mayMove(level) ? MOTION_LENIENCE * limit : undefined) : limit,
      ),
    when: (level: Inspection) => (!inMotion || level.model.clips !== undefined) && level.likeness !== undefined,
    read: ({ likeness, model, index }) => {
      const { share, view } = (likeness as Likeness).difference(
        { rig: model, level: index },
        LIKENESS_PIXELS[index],
        inMotion,
      );
      return { figure: share, culprit: `seen ${view}` };
    },
  };
}

export const LIKENESS_GATES: readonly Gate[] = [
  likenessGate('likeness', false),
  likenessGate('likeness-in-motion', true),
];
