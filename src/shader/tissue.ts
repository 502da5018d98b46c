// What living things do in a shader: sway, pulse and let light through.
import { THICKNESS_SHADE } from './constants.js';
import { hlsl } from './language.js';

/** Its host declares `_Current`. */
export const SWAY = hlsl`
// Where the current pushes a point of the world. The waves' weights keep it under 1, so a plant stays in its bounds.
float3 mkPush(float3 place, float seconds) {
    float3 flow = _Current.xyz / max(1.0, length(_Current.xyz));
    float phase = 1.1 * seconds - 0.6 * dot(place, flow) - 0.7 * place.y;
    return flow * (0.2 + 0.55 * sin(phase) + 0.15 * sin(2.3 * phase + 1.3))
        + float3(flow.z, 0.0, -flow.x) * 0.35 * sin(0.71 * phase + 0.4 * place.x);
}
`;

export const TISSUE = hlsl`
// Multiplies the emission.
float mkPulse(float strength, float seconds) {
    return 1.0 + 0.45 * strength * sin(1.7 * seconds);
}

// Multiplies the translucency.
float mkThinness(float thickness) {
    return 1.0 - ${THICKNESS_SHADE} * thickness;
}
`;
