// The pattern by which two levels share the pixels of a fade.
import { hlsl } from './language.js';

/** Whole numbers give every program the same pattern to the bit, so ranges that meet leave no pixel out. */
export const DITHER = hlsl`
// Whether a pixel's rank in an 8 x 8 Bayer matrix, from 0 to 1, lies outside a range.
bool mkIsDitheredOut(float2 pixel, float2 range) {
    int y = int(pixel.y);
    int mixed = int(pixel.x) ^ y;
    int order = 0;
    for (int bit = 0; bit < 3; bit++) order = order * 4 + ((mixed >> bit) & 1) * 2 + ((y >> bit) & 1);
    float rank = (float(order) + 0.5) / 64.0;
    return rank < range.x || rank >= range.y;
}
`;
