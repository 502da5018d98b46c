// What four points of an imported material material like. Its inputs and results are those of blend.ts.
import { color, coordinates, emission, normal, physical } from './blend';
import { addScaled, clearQuad, completeFrame, normalizeQuad, Quad, scaleQuad, setQuad } from './quad';
import { COORDINATES, CORNER, ImportedMaterial, Texture } from './records';
import { mul, scale, splat, sub, x, y, z } from './simd';
import { addSample, linear, signed } from './texture';

const fields = changetype<Quad>(memory.data(64, 16));
const bitangent = changetype<Quad>(memory.data(64, 16));

/** Into `fields`, if there is such a map. */
function readMap(map: Texture): bool {
  if (!map.pixels) return false;
  clearQuad(fields);
  addSample(fields, map, coordinates.x, coordinates.y, splat(1));
  return true;
}

function tintBy(quad: Quad, map: Texture): void {
  if (!readMap(map)) return;
  setQuad(quad, mul(quad.x, linear(fields.x)), mul(quad.y, linear(fields.y)), mul(quad.z, linear(fields.z)), quad.w);
}

export function readMaterial(material: ImportedMaterial, tint: Quad): void {
  const base = material.color;
  const glow = material.emission;
  setQuad(color, scale(tint.x, x(base)), scale(tint.y, y(base)), scale(tint.z, z(base)), splat(material.roughness));
  setQuad(emission, splat(x(glow)), splat(y(glow)), splat(z(glow)), splat(0));
  setQuad(physical, splat(material.metal), splat(0), splat(0), splat(0));
  tintBy(color, material.colorMap);
  tintBy(emission, material.emissionMap);
  if (!readMap(material.roughnessMetalMap)) return;
  color.w = mul(color.w, fields.y);
  physical.x = mul(physical.x, fields.z);
}

/** The way that u grows across a source triangle, with the handedness in w. */
export function tangentOf(triangle: usize): v128 {
  const edgeA = sub(v128.load(triangle, CORNER), v128.load(triangle));
  const edgeB = sub(v128.load(triangle, 2 * CORNER), v128.load(triangle));
  const uvA = sub(v128.load(triangle, CORNER + COORDINATES), v128.load(triangle, COORDINATES));
  const uvB = sub(v128.load(triangle, 2 * CORNER + COORDINATES), v128.load(triangle, COORDINATES));
  // V grows downward, so an island that is not mirrored has a negative area.
  const handedness: f32 = x(uvA) * y(uvB) - x(uvB) * y(uvA) < 0 ? 1 : -1;
  return f32x4.replace_lane(scale(sub(scale(edgeB, y(uvA)), scale(edgeA, y(uvB))), handedness), 3, handedness);
}

/** Bends `normal` by the material's own map. */
export function bendNormal(material: ImportedMaterial, tangent: Quad): void {
  if (!readMap(material.normalMap)) return;
  completeFrame(normal, tangent, bitangent);
  scaleQuad(normal, signed(fields.z));
  addScaled(normal, tangent, scale(signed(fields.x), material.normalScale));
  addScaled(normal, bitangent, scale(signed(fields.y), material.normalScale));
  normalizeQuad(normal);
}
