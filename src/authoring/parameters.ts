import { InputError } from '../io/errors.js';
import { nearestName } from '../io/nearest.js';

export interface NumberParameter {
  readonly description: string;
  readonly default: number;
  readonly min: number;
  readonly max: number;
  readonly unit?: string;
  readonly whole?: boolean;
}

export interface ChoiceParameter {
  readonly description: string;
  readonly default: string;
  readonly choices: readonly string[];
}

export interface SwitchParameter {
  readonly description: string;
  readonly default: boolean;
}

export type Parameter = NumberParameter | ChoiceParameter | SwitchParameter;
export type Parameters = Readonly<Record<string, Parameter>>;
export type ParameterValue = number | string | boolean;

export type Values<P extends Parameters> = {
  readonly [Name in keyof P]: P[Name] extends ChoiceParameter
    ? P[Name]['choices'][number]
    : P[Name] extends NumberParameter
      ? number
      : boolean;
};

/** A choice that the seed makes unless the user does: see `Stream.choose`. */
export const anyOf = <const Choice extends string>(description: string, choices: readonly Choice[]) =>
  ({ description, choices: ['any', ...choices], default: 'any' }) as const;

export function describeValues(parameter: Parameter): string {
  if ('choices' in parameter) return `one of ${parameter.choices.join(', ')}`;
  if (!('min' in parameter)) return 'true or false';
  return `a ${parameter.whole ? 'whole ' : ''}number from ${parameter.min} to ${parameter.max}${parameter.unit ? ` ${parameter.unit}` : ''}`;
}

function parseValue(parameter: Parameter, given: ParameterValue): ParameterValue | undefined {
  const text = String(given).trim().toLowerCase();
  if ('choices' in parameter) return parameter.choices.find((choice) => choice.toLowerCase() === text);
  if (!('min' in parameter)) return text === 'true' ? true : text === 'false' ? false : undefined;
  const value = text === '' ? Number.NaN : Number(text);
  return value >= parameter.min && value <= parameter.max && (!parameter.whole || Number.isInteger(value))
    ? value
    : undefined;
}

/** Every parameter's value: the one given, as a value or as text, or else its default. `owner` names the archetype. */
export function resolveParameters(
  owner: string,
  parameters: Parameters,
  given: Readonly<Record<string, ParameterValue>>,
): Record<string, ParameterValue> {
  const values = Object.fromEntries(Object.entries(parameters).map(([name, parameter]) => [name, parameter.default]));
  for (const [name, text] of Object.entries(given)) {
    if (!Object.hasOwn(parameters, name)) {
      const known = Object.keys(parameters);
      const nearest = nearestName(name, known);
      throw new InputError(
        `${owner} has no parameter "${name}". ${nearest ? `Did you mean "${nearest}"?` : `It has: ${known.join(', ') || 'none'}.`}`,
      );
    }
    const value = parseValue(parameters[name], text);
    if (value === undefined)
      throw new InputError(`${owner}: ${name} must be ${describeValues(parameters[name])}, not "${text}".`);
    values[name] = value;
  }
  return values;
}
