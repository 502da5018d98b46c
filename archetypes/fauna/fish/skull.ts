// The bones and hollows that show through a gaunt fish's skin, as heights over the smooth body in shares of its girth.
import { hypot, smoothstep } from '../../../src/authoring/index.js';

/** 1 on a line, and 0 from `width` away. */
function crest(away: number, width: number): number {
  const near = Math.max(0, 1 - Math.abs(away) / width);
  return near * near * (2 - near);
}

const hollow = (across: number, down: number): number => smoothstep(1, 0, hypot(across, down));

/** The angles round the head at which its crest and its cheekbone run. `aft` is 0 at the lips and 1 at the gills. */
export const crestAngle = (aft: number): number => 0.3 + 0.16 * aft;
export const cheekAngle = (aft: number): number => 1.2 + 0.32 * aft;

function headRelief(aft: number, angle: number): number {
  const crown = 0.16 * crest(angle - crestAngle(aft), 0.28) - 0.07 * smoothstep(0.26, 0, angle);
  const temple = -0.15 * hollow((aft - 0.68) / 0.3, (angle - 0.95) / 0.42);
  const cheekbone = 0.13 * crest(angle - cheekAngle(aft), 0.26) * smoothstep(0.05, 0.35, aft);
  const cheek = -0.13 * hollow((aft - 0.48) / 0.34, (angle - 1.78) / 0.36);
  const jaw = smoothstep(1.6, 2, angle) * (0.05 * crest(aft - 0.15, 0.16) - 0.12 * crest(aft - 0.36, 0.2));
  const pleats = 0.035 * Math.cos(16 * angle) * smoothstep(1.85, 2.15, angle) * smoothstep(0.3, 0.55, aft);
  return (crown + temple + cheekbone + cheek + jaw + pleats) * smoothstep(0, 0.18, aft);
}

/** A keel over the spine, a sunken loin under it, and ribs on the belly. */
function trunkRelief(x: number, angle: number): number {
  const loin = 0.06 * crest(angle, 0.4) - 0.13 * crest(angle - 0.7, 0.55) + 0.06 * crest(angle - 1.35, 0.3);
  const ribs = 0.02 * Math.sin(70 * x - 3 * angle) * smoothstep(1.3, 1.7, angle) * smoothstep(3.1, 2.6, angle);
  return (loin + ribs) * smoothstep(0.95, 0.55, x);
}

export function boneRelief(x: number, aft: number, angle: number): number {
  const behind = smoothstep(0.85, 1.25, aft);
  return (behind < 1 ? (1 - behind) * headRelief(aft, angle) : 0) + behind * trunkRelief(x, angle);
}
