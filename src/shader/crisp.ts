// A page that is seen larger than its texels would blur. So each pixel reads it a little further from the nearest edge, which
// leaves the edge a pixel or two wide. It follows its host's `mkPageGreenAt`, in linear light, and `mkPageRoughnessAt`.
import { CRISP_FLOOR, CRISP_PIXELS, CRISP_REACH, FRAY, FRAY_FROM } from './constants.js';
import { hlsl } from './language.js';

export const CRISP = hlsl`
float mkZigzag(float at) { return abs(at - floor(at + 0.5)); }

// From -1 to 1, with a grain of about a texel.
float mkFraying(float2 at) {
    float first = mkZigzag(0.53 * at.x + 0.19 * at.y + 2.7 * mkZigzag(0.37 * at.y - 0.13 * at.x));
    float second = mkZigzag(0.61 * at.y - 0.23 * at.x + 3.1 * mkZigzag(0.41 * at.x + 0.11 * at.y));
    return 2.0 * (first + second) - 1.0;
}

float mkPageTone(float2 at, float side) { return sqrt(mkPageGreenAt(at / side)); }

// What to add to uv, for colour and finish. A glow should be soft, and a bevel's normals would show the steps of their texels.
float2 mkCrispShift(float2 uv, float side) {
    float2 at = uv * side;
    float2 dx = ddx(at);
    float2 dy = ddy(at);
    float pixels = 1.0 / sqrt(abs(dx.x * dy.y - dx.y * dy.x) + 1e-4);
    float gain = (pixels / ${CRISP_PIXELS} - 1.0) / ${2 * CRISP_REACH};
    if (gain <= 0.0) return float2(0.0, 0.0);
    float2 before = float2(mkPageTone(at - float2(1.0, 0.0), side), mkPageTone(at - float2(0.0, 1.0), side));
    float2 after = float2(mkPageTone(at + float2(1.0, 0.0), side), mkPageTone(at + float2(0.0, 1.0), side));
    float2 slope = after - before;
    float rise = sqrt(dot(slope, slope) + ${CRISP_FLOOR} * ${CRISP_FLOOR});
    float crest = 4.0 * mkPageTone(at, side) - before.x - before.y - after.x - after.y;
    float fray = ${FRAY} * max(0.0, mkPageRoughnessAt(uv) - ${FRAY_FROM}) * min(1.0, 0.5 * gain);
    float uphill = clamp(gain * (crest / rise + fray * mkFraying(at)), -1.0, 1.0);
    return slope * (uphill * ${CRISP_REACH} * min(1.0, 2.0 * gain) / (rise * side));
}
`;
