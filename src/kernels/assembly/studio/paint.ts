// Paints a View's fragments over a picture.
import { take } from '../arrays';
import { columns, count, fragments, offsetsOf, rows, sumFragments } from '../draw/pixels';
import { color, here, masks, setMatte } from '../draw/point';
import { finishOf } from '../draw/raster';
import { Thing, View } from '../draw/records';
import { forgetTriangle, readShape, readSurface } from '../draw/surface';
import { Quad } from '../quad';
import { channelOf, lerps, splat, squared, storeRgb, wordsAt, z } from '../simd';
import { paintDiagram } from './diagram';
import { underLights } from './light';
import { Diagram, Style } from './records';

let style = changetype<Style>(0);
let view = changetype<View>(0);
let picture: usize = 0;
const shown = changetype<Quad>(memory.data(64, 16));
const lit = changetype<Quad>(memory.data(64, 16));

function asClay(isGlass: bool): void {
  color.spread(isGlass ? splat(1) : f32x4(0.36, 0.335, 0.31, 1));
  setMatte(0.5);
  here.transmission = isGlass ? 0.8 : 0;
  here.occlusion = masks.z;
}

function paintOver(thing: Thing, corners: usize): void {
  const material = finishOf(thing, corners).pbr;
  if (style.diagram || style.isClay) readShape(view, thing, corners, fragments);
  else readSurface(view, thing, corners, fragments, count);
  if (style.diagram) {
    paintDiagram(changetype<Diagram>(style.diagram), corners, shown);
    return;
  }
  if (style.isClay) asClay(z(material.finish) > 0);
  underLights(style, shown, lit);
  for (let k = 0; k < 3; k++) shown[k] = material.blends ? lerps(shown[k], lit[k], color.w) : lit[k];
}

/** Squares are near enough to linear light, in which coverage must be blended for an edge to look smooth. */
function squaresOf(thing: Thing, corners: usize): Quad {
  const behind = wordsAt(picture, i32x4.mul(i32x4.shr_u(offsetsOf(columns, rows), 4), i32x4.splat(3)));
  shown.setXyz(channelOf(behind, 0), channelOf(behind, 1), channelOf(behind, 2));
  shown.scale(splat(1.0 / 255));
  if (corners) paintOver(thing, corners);
  shown.set(squared(shown.x), squared(shown.y), squared(shown.z), splat(0));
  shown.scale(fragments.z);
  return shown;
}

/** `pixels` are RGB, with a byte to spare. It takes memory from its caller's borrowing. */
export function paintFrame(own: Style, from: View, pixels: usize): void {
  const bytes = (from.width * from.height) << 4;
  const squares = take(bytes);
  style = own;
  view = from;
  picture = pixels;
  forgetTriangle();
  sumFragments(from, squares, false, squaresOf);
  for (let at = 0, owners = from.owners, target = pixels; at < bytes; at += 16, target += 3)
    if (v128.any_true(v128.load(owners + at))) storeRgb(target, f32x4.sqrt(v128.load(squares + at)));
}
