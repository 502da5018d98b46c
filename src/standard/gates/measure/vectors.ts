// gl-matrix is given every kind of array in this program, so V8 boxes the numbers that it reads. These see only one kind.

export type Vector = Float64Array;

export const vectors = (count: number): Vector[] => Array.from({ length: count }, () => new Float64Array(3));

export function load(target: Vector, values: Float64Array, element: number): Vector {
  for (let axis = 0; axis < 3; axis++) target[axis] = values[element * 3 + axis];
  return target;
}

export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

/** From one vertex to another. */
export function edgeVector(target: Vector, positions: Float64Array, from: number, to: number): Vector {
  for (let axis = 0; axis < 3; axis++) target[axis] = positions[to * 3 + axis] - positions[from * 3 + axis];
  return target;
}

export function cross(target: Vector, a: Vector, b: Vector): Vector {
  const x = a[1] * b[2] - a[2] * b[1];
  const y = a[2] * b[0] - a[0] * b[2];
  target[2] = a[0] * b[1] - a[1] * b[0];
  target[0] = x;
  target[1] = y;
  return target;
}
