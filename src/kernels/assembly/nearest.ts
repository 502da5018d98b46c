import { closestSecond, closestSquared, closestThird, closestTriangle, findClosest, setPoint } from './closest';

/**
 * Each sample is a point and the part to look on (any, if negative), then a normal. They are replaced by the nearest
 * triangle, the weights of its second and third corners, and the distance.
 */
export function findNearest(tree: usize, samples: usize, count: i32, penalty: f32): void {
  for (let at = samples, hint: usize = 0; at < samples + (count << 5); at += 32) {
    setPoint(0, v128.load(at), v128.load(at, 16));
    hint = findClosest(tree, load<f32>(at, 12), 1e15, penalty, hint);
    v128.store(at, f32x4(<f32>closestTriangle(0), closestSecond(0), closestThird(0), sqrt<f32>(closestSquared(0))));
  }
}
