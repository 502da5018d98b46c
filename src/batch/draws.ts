// Parameters that take another value at each seed.

import type { Archetype } from '../authoring/archetype.js';
import { describeValues, type Parameter, type ParameterValue, resolveParameters } from '../authoring/parameters.js';
import { createRandom } from '../authoring/random.js';
import { clamp } from '../geometry/scalar.js';
import { InputError } from '../io/errors.js';
import type { Draw } from './settings.js';

export type Drawer = (seed: number) => ParameterValue;

const RANGE = /^\s*(-?[\d.]*\d)\s*\.\.\s*(-?\d[\d.]*)\s*$/;

/** A cell and the command line hold only text, so there a range is `1..3` and a list `a|b`. */
function fromText(text: string, parameter: Parameter): Draw {
  const [, min, max] = ('min' in parameter && RANGE.exec(text)) || [];
  if (min !== undefined) return { min: Number(min), max: Number(max) };
  return text.includes('|') ? text.split('|') : text;
}

/** Checks every value that could be drawn. Each parameter has its own stream, so adding one moves no other. */
export function drawerOf({ name: owner, parameters }: Archetype, name: string, given: Draw): Drawer {
  const checked = (value: ParameterValue) => resolveParameters(owner, parameters, { [name]: value })[name];
  if (!Object.hasOwn(parameters, name)) checked('');
  const parameter = parameters[name];
  const draw = typeof given === 'string' ? fromText(given, parameter) : given;
  const stream = (seed: number) => createRandom(seed)(`set ${name}`);
  if (typeof draw !== 'object') {
    const value = checked(draw);
    return () => value;
  }
  if (Array.isArray(draw)) {
    const choices = draw.map(checked);
    return (seed) => stream(seed).pick(choices);
  }
  if (!('min' in parameter))
    throw new InputError(`${owner}: ${name} must be ${describeValues(parameter)}; give a list, not a range.`);
  const [min, max] = [Number(checked(draw.min)), Number(checked(draw.max))];
  if (min > max) throw new InputError(`${owner}: the range of ${name} must rise, not fall from ${min} to ${max}.`);
  if (parameter.whole) return (seed) => stream(seed).integer(min, max);
  // Six figures, so that a person can copy the value from the manifest.
  return (seed) => clamp(Number(stream(seed).between(min, max).toPrecision(6)), min, max);
}
