// Keeps a cut-out's coverage down its mips, where thin twigs blur to less than the cutoff and would vanish.
import { hlsl } from './language.js';

/** A page's alpha was fitted as it is up to the first of these mips. By the second, twigs are only a haze. */
const [SHARP_MIP, HAZY_MIP] = [1, 4.5];
/** Cards overlap, and solid twigs stand among them, so each gives only this share of its alpha. */
const HAZE = 0.6;

export const CUTOUT = hlsl`
float mkCutoutMip(float2 texel) {
    float2 across = ddx(texel);
    float2 down = ddy(texel);
    return 0.5 * log2(max(dot(across, across), dot(down, down)) + 0.000001);
}

// The alpha to clip by. Past the sharp mips, what is under the cutoff shows on that share of the pixels.
float mkCutoutAlpha(float alpha, float2 texel, float2 pixel) {
    float blur = smoothstep(${SHARP_MIP}, ${HAZY_MIP}, mkCutoutMip(texel));
    // Jimenez's interleaved gradient noise, which is unlike the pattern of a fade.
    float rank = frac(52.9829189 * frac(0.06711056 * pixel.x + 0.00583715 * pixel.y));
    return ${HAZE} * alpha * blur > rank ? 1.0 : alpha;
}

// Or the share of a pixel's samples that it covers, where there are several.
float mkCutoutShare(float alpha, float cutoff, float2 texel) {
    return lerp(step(cutoff, alpha), alpha, smoothstep(${SHARP_MIP - 1}, ${SHARP_MIP + 1}, mkCutoutMip(texel)));
}
`;
