// A single-stroke font. Each stroke is a run of x and y digits: the baseline is y = 2, small letters reach 7 and capitals 9.
export const BASELINE = 2;
export const CAP_HEIGHT = 7;

// biome-ignore format: a table
const STROKES: Readonly<Record<string, string>> = {
  A: '022942 1434', B: '02093948473606 3645433202', C: '4839190803123243', D: '02092947442202',
  E: '49090242 0636', F: '490902 0636', G: '48391908031232434525', H: '0209 4249 0646', I: '0209',
  J: '3933221203', K: '0209 4905 1642', L: '090242', M: '0209356962', N: '02094249', O: '120308193948433212',
  P: '02093948463505', Q: '120308193948433212 2441', R: '02093948463505 2542', S: '483919080716354443321203',
  T: '0949 2922', U: '090312324349', V: '092249', W: '0912375269', X: '0249 0942', Y: '092549 2522', Z: '09490242',
  a: '17374642 451504031242', b: '09023243463707', c: '371706031232', d: '49421203061747',
  e: '321203061737464505', f: '39291812 0737', g: '421203061747413010', h: '0902 07374642',
  i: '0207 0909', j: '171100 1919', k: '0902 3704 1532', l: '090312', m: '0207576662 3732', n: '0207374642',
  o: '120306173746433212', p: '00073746433202', q: '40471706031242', r: '0207 051737', s: '3717061534433202',
  t: '19132232 0737', u: '0703124247', v: '072247', w: '0712365267', x: '0247 0742', y: '0722 47221000', z: '07470242',
  0: '120308193948433212', 1: '082922', 2: '0819394846030242', 3: '08193948473626 364543321203',
  4: '32390444', 5: '490906364543321203', 6: '39190803123243453606', 7: '094912',
  8: '16070819394847361605031232434536', 9: '12324348391908061545',
  '.': '0202', ',': '1201', ':': '0303 0606', '-': '0535', _: '0141', '/': '0139', '(': '19070311', ')': '09171301',
  '%': '0249 0808 4343', '+': '0545 2327', '=': '0444 0646', '×': '0336 0633', '?': '08193948472524 2222',
};

const SPACE = 2;
const LETTER_GAP = 1.9;

/** The strokes of a line of text as segments, each x0, y0, x1, y1, and its width. Other characters show as `?`. */
export function layOut(text: string): { segments: number[][]; width: number } {
  const segments: number[][] = [];
  let pen = 0;
  for (const character of text) {
    const strokes = character === ' ' ? [] : (STROKES[character] ?? STROKES['?']).split(' ');
    let width = strokes.length > 0 ? 0 : SPACE;
    for (const stroke of strokes) {
      const digits = [...stroke].map(Number);
      for (let at = 2; at < digits.length; at += 2) {
        segments.push([pen + digits[at - 2], digits[at - 1], pen + digits[at], digits[at + 1]]);
        width = Math.max(width, digits[at - 2], digits[at]);
      }
    }
    pen += width + LETTER_GAP;
  }
  return { segments, width: Math.max(0, pen - LETTER_GAP) };
}
