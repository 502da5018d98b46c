// Vectors of four texels or fragments at once, so that every lane of the arithmetic does useful work.
import { add, dots, minor, mul, splat, sub, ws, xs, ys, zs } from './simd';

/** Each field holds one coordinate of four vectors. A plain v128 that a method takes as `vector` is one xyzw for all four. */
@unmanaged
export class Quad {
  x!: v128;
  y!: v128;
  z!: v128;
  w!: v128;

  @inline @operator('[]') field(k: i32): v128 {
    return v128.load(changetype<usize>(this) + (k << 4));
  }
  @inline @operator('[]=') setField(k: i32, values: v128): void {
    v128.store(changetype<usize>(this) + (k << 4), values);
  }

  @inline set(x: v128, y: v128, z: v128, w: v128): void {
    this.setXyz(x, y, z);
    this.w = w;
  }
  @inline clear(): void {
    this.set(splat(0), splat(0), splat(0), splat(0));
  }
  @inline copy(other: Quad): void {
    this.set(other.x, other.y, other.z, other.w);
  }
  @inline spread(vector: v128): void {
    this.set(xs(vector), ys(vector), zs(vector), ws(vector));
  }

  /** From four xyzw vectors. */
  @inline setLanes(a: v128, b: v128, c: v128, d: v128): void {
    const abLow = v128.shuffle<f32>(a, b, 0, 4, 1, 5);
    const cdLow = v128.shuffle<f32>(c, d, 0, 4, 1, 5);
    const abHigh = v128.shuffle<f32>(a, b, 2, 6, 3, 7);
    const cdHigh = v128.shuffle<f32>(c, d, 2, 6, 3, 7);
    this.x = v128.shuffle<f64>(abLow, cdLow, 0, 2);
    this.y = v128.shuffle<f64>(abLow, cdLow, 1, 3);
    this.z = v128.shuffle<f64>(abHigh, cdHigh, 0, 2);
    this.w = v128.shuffle<f64>(abHigh, cdHigh, 1, 3);
  }
  /** From the xyzw vector at each of four addresses. */
  @inline gather(addresses: v128): void {
    const a = v128.load(i32x4.extract_lane(addresses, 0));
    const b = v128.load(i32x4.extract_lane(addresses, 1));
    this.setLanes(a, b, v128.load(i32x4.extract_lane(addresses, 2)), v128.load(i32x4.extract_lane(addresses, 3)));
  }
  /** Makes each field one lane's xyzw, or the other way round. */
  @inline transpose(): void {
    this.setLanes(this.x, this.y, this.z, this.w);
  }
  @inline lane(index: i32): v128 {
    const at = changetype<usize>(this) + (index << 2);
    return f32x4(load<f32>(at), load<f32>(at, 16), load<f32>(at, 32), load<f32>(at, 48));
  }

  /** Between three corners' vectors, which lie `stride` bytes apart, at the weights of the second and the third. */
  @inline interpolate(corners: usize, stride: usize, second: v128, third: v128): void {
    const first = v128.load(corners);
    const a = sub(v128.load(corners + stride), first);
    const b = sub(v128.load(corners + 2 * stride), first);
    this.x = add(xs(first), add(mul(xs(a), second), mul(xs(b), third)));
    this.y = add(ys(first), add(mul(ys(a), second), mul(ys(b), third)));
    this.z = add(zs(first), add(mul(zs(a), second), mul(zs(b), third)));
    this.w = add(ws(first), add(mul(ws(a), second), mul(ws(b), third)));
  }

  /** `matrix` is the address of the vectors that x, y and z weigh, and of an offset after them. */
  @inline place(matrix: usize, point: Quad): void {
    this.x = add(point.byRow(matrix), v128.load32_splat(matrix, 48));
    this.y = add(point.byRow(matrix + 4), v128.load32_splat(matrix, 52));
    this.z = add(point.byRow(matrix + 8), v128.load32_splat(matrix, 56));
    this.w = add(point.byRow(matrix + 12), v128.load32_splat(matrix, 60));
  }
  @inline private byRow(row: usize): v128 {
    return dots(this.x, this.y, this.z, v128.load32_splat(row), v128.load32_splat(row, 16), v128.load32_splat(row, 32));
  }

  @inline dot(other: Quad): v128 {
    return dots(this.x, this.y, this.z, other.x, other.y, other.z);
  }
  @inline along(vector: v128): v128 {
    return dots(this.x, this.y, this.z, xs(vector), ys(vector), zs(vector));
  }
  /** The sum of all four fields, each times the f32 in its place at `weights`. */
  @inline weigh(weights: usize): v128 {
    const front = add(mul(this.x, v128.load32_splat(weights)), mul(this.y, v128.load32_splat(weights, 4)));
    return add(front, add(mul(this.z, v128.load32_splat(weights, 8)), mul(this.w, v128.load32_splat(weights, 12))));
  }

  // These leave w as it is.

  @inline setXyz(x: v128, y: v128, z: v128): void {
    this.x = x;
    this.y = y;
    this.z = z;
  }
  @inline setScaled(other: Quad, factor: v128): void {
    this.setXyz(mul(other.x, factor), mul(other.y, factor), mul(other.z, factor));
  }
  /** From each point to `vector`. */
  @inline setToward(vector: v128, point: Quad): void {
    this.setXyz(sub(xs(vector), point.x), sub(ys(vector), point.y), sub(zs(vector), point.z));
  }
  @inline setCross(a: Quad, b: Quad): void {
    this.setXyz(minor(a.y, b.z, a.z, b.y), minor(a.z, b.x, a.x, b.z), minor(a.x, b.y, a.y, b.x));
  }
  /** As `place`, without the offset. */
  @inline turn(matrix: usize, way: Quad): void {
    this.setXyz(way.byRow(matrix), way.byRow(matrix + 4), way.byRow(matrix + 8));
  }
  @inline scale(factor: v128): void {
    this.setScaled(this, factor);
  }
  @inline addScaled(other: Quad, factor: v128): void {
    this.setXyz(
      add(this.x, mul(other.x, factor)),
      add(this.y, mul(other.y, factor)),
      add(this.z, mul(other.z, factor)),
    );
  }
  @inline addProduct(a: Quad, b: Quad): void {
    this.setXyz(add(this.x, mul(a.x, b.x)), add(this.y, mul(a.y, b.y)), add(this.z, mul(a.z, b.z)));
  }
  @inline addAlong(vector: v128, factor: v128): void {
    this.x = add(this.x, mul(xs(vector), factor));
    this.y = add(this.y, mul(ys(vector), factor));
    this.z = add(this.z, mul(zs(vector), factor));
  }
  @inline normalize(): void {
    this.scale(f32x4.div(splat(1), f32x4.sqrt(add(this.dot(this), splat(1e-30)))));
  }
}

/** Makes `tangent` a unit vector square to `normal`, and `bitangent` the third axis. The tangent's w is its handedness. */
export function completeFrame(normal: Quad, tangent: Quad, bitangent: Quad): void {
  tangent.addScaled(normal, f32x4.neg(tangent.dot(normal)));
  tangent.normalize();
  bitangent.setCross(normal, tangent);
  bitangent.scale(tangent.w);
}
