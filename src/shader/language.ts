// Shared shader code is HLSL that becomes GLSL by a change of words. So it keeps to what both take: no matrices, no
// struct constructors, and no vector made from one number.

/** Numbers are written as floats, since GLSL does not convert integers. */
export const hlsl = (parts: TemplateStringsArray, ...numbers: number[]): string =>
  String.raw(parts, ...numbers.map((number) => (Number.isInteger(number) ? number.toFixed(1) : number)));

const GLSL_WORDS = new Map([
  ...[2, 3, 4].flatMap((size): [string, string][] => [
    [`float${size}`, `vec${size}`],
    [`int${size}`, `ivec${size}`],
    [`uint${size}`, `uvec${size}`],
  ]),
  ...Object.entries({ lerp: 'mix', frac: 'fract', ddx: 'dFdx', ddy: 'dFdy', MK_LOOP: '' }),
]);

export const asGlsl = (source: string): string => source.replace(/\w+/g, (word) => GLSL_WORDS.get(word) ?? word);
