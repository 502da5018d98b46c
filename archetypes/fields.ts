// Joins between distance fields.

/** Like the lesser of two distances, but filling the corner between them over `width`. */
export function smoothMin(a: number, b: number, width: number): number {
  const overlap = Math.max(0, 1 - Math.abs(a - b) / width);
  return Math.min(a, b) - (overlap * overlap * width) / 4;
}

/** The greater of two distances, with the edge between them rounded over `width`. */
export const smoothMax = (a: number, b: number, width: number): number => -smoothMin(-a, -b, width);
