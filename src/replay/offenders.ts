import { partOf, type State } from './state.js';

/** How many are listed with their values. All are drawn. */
export const MAX_LISTED = 20;

export interface Offender {
  readonly kind: 'vertex' | 'triangle' | 'copy' | 'collider';
  /** In the level's own mesh, as the stage left it. */
  readonly index: number;
  readonly part: string | null;
  readonly island: number | null;
  /** A number that is not finite is written as text, since JSON has none. */
  readonly values: Readonly<Record<string, readonly (number | string)[]>>;
}

export interface Offenders {
  /** Completes "12 ...". */
  readonly what: string;
  readonly count: number;
  readonly listed: readonly Offender[];
  /** The state's triangles to draw in red. */
  readonly triangles: readonly number[];
  /** The names of colliders to draw in red. */
  readonly colliders?: readonly string[];
}

export const shown = (values: ArrayLike<number>): (number | string)[] =>
  Array.from(values, (value) =>
    Number.isInteger(value) ? value : Number.isFinite(value) ? Number(value.toPrecision(5)) : String(value),
  );

export const row = (values: Float32Array | Uint32Array, width: number, index: number): (number | string)[] =>
  shown(values.subarray(index * width, (index + 1) * width));

export const placeOf = (state: State, partNames: readonly string[], triangle: number) => ({
  part: partNames[partOf(state, triangle)] ?? null,
  island: state.islands?.[triangle] ?? null,
});

/** `valuesOf` gives what is wrong with a triangle. Its vertices are listed too. */
export function triangleOffenders(
  state: State,
  partNames: readonly string[],
  what: string,
  triangles: readonly number[],
  valuesOf: (triangle: number) => Offender['values'],
): Offenders {
  const listed = triangles.slice(0, MAX_LISTED).map(
    (index): Offender => ({
      kind: 'triangle',
      index,
      ...placeOf(state, partNames, index),
      values: { vertices: row(state.mesh.indices, 3, index), ...valuesOf(index) },
    }),
  );
  return { what, count: triangles.length, listed, triangles };
}

export function colliderOffenders({ colliders }: State, what: string, names: readonly string[]): Offenders {
  const listed = colliders.flatMap(({ name, shape, translation, rotation }, index): Offender[] => {
    if (!names.includes(name)) return [];
    const size = Object.values(shape)
      .flat()
      .filter((value) => typeof value === 'number');
    const values = {
      shape: [shape.type],
      size: shown(size),
      translation: shown(translation),
      rotation: shown(rotation),
    };
    return [{ kind: 'collider', index, part: name, island: null, values }];
  });
  return { what, count: listed.length, listed: listed.slice(0, MAX_LISTED), triangles: [], colliders: names };
}
