export interface Reading {
  readonly figure: number;
  /** What is most at fault: a triangle of the level's merged mesh, or the name of a node, material, map or collider. */
  readonly culprit?: number | string;
}
