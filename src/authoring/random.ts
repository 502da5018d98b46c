import type { Vec3 } from '../model/model.js';

/** A repeatable sequence. */
export interface Stream {
  /** From `low` up to, but never, `high`. */
  between(low: number, high: number): number;
  /** From `low` to `high`, both included. */
  integer(low: number, high: number): number;
  chance(probability: number): boolean;
  pick<T>(choices: readonly T[]): T;
  /** The value of an `anyOf` parameter: the one given or, for `any`, one picked. */
  choose<Choice extends string>(given: Choice | 'any', choices: readonly Choice[]): Choice;
  /** An offset of up to `amount` either way on each axis. */
  jitter(amount: number): Vec3;
}

/** Gives the stream of a name. Streams do not affect one another, so adding a bolt does not move a panel. */
export type Random = (name: string) => Stream;

function scramble(bits: number): number {
  const once = Math.imul(bits ^ (bits >>> 16), 0x21f0aaad);
  const twice = Math.imul(once ^ (once >>> 15), 0x735a2d97);
  return twice ^ (twice >>> 15);
}

export function createRandom(seed: number): Random {
  return (name) => {
    let state = [...`${seed}:${name}`].reduce((hash, letter) => scramble(hash + letter.charCodeAt(0)), 1);
    const next = (): number => {
      state = (state + 0x9e3779b9) | 0;
      return (scramble(state) >>> 0) / 4294967296;
    };
    const between: Stream['between'] = (low, high) => low + (high - low) * next();
    const pick: Stream['pick'] = (choices) => choices[Math.floor(choices.length * next())];
    return {
      between,
      integer: (low, high) => low + Math.floor((high - low + 1) * next()),
      chance: (probability) => next() < probability,
      pick,
      choose: (given, choices) => (given === 'any' ? pick(choices) : given),
      jitter: (amount) => [between(-amount, amount), between(-amount, amount), between(-amount, amount)],
    };
  };
}
