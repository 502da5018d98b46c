// A stroke font for stencils and dials. A glyph is polylines on a grid 4 wide and 6 tall, each point two digits: x, y.
const GLYPHS: Readonly<Record<string, string>> = {
  A: '000416364440 0242',
  B: '00063645443303 3342413000',
  C: '4536160501103041',
  D: '00063645413000',
  E: '46060040 0333',
  F: '460600 0333',
  G: '45361605011030414323',
  H: '0006 4046 0343',
  I: '1030 1636 2026',
  J: '4641301001',
  K: '0006 461340 0313',
  L: '060040',
  M: '0006234640',
  N: '00064046',
  O: '100105163645413010',
  P: '00063645443303',
  Q: '100105163645413010 2240',
  R: '00063645443303 2340',
  S: '453616050413334241301001',
  T: '0646 2620',
  U: '060110304146',
  V: '062046',
  W: '0610233046',
  X: '0046 0640',
  Y: '062346 2320',
  Z: '06460040',
  0: '100105163645413010',
  1: '152620 1030',
  2: '05163645440100 0040',
  3: '05163645443323 334241301001',
  4: '260242 3430',
  5: '460604344341301001',
  6: '36160501103041423303',
  7: '064610',
  8: '130405163645443313 1302011030414233',
  9: '10304145361605041343',
  '-': '1333',
  '.': '2020',
  '/': '1036',
  ' ': '',
};

const ADVANCE = 6;
const HEIGHT = 6;

const strokesOf = (glyph: string): number[][] =>
  glyph
    .split(' ')
    .flatMap((line) =>
      Array.from({ length: line.length / 2 - 1 }, (_, at) => [...line.slice(at * 2, at * 2 + 4)].map(Number)),
    );

/**
 * The distance from a point to the strokes of a line of capitals and digits. Lengths are in letter heights, from the
 * left end of the baseline; each letter is one height along from the last.
 */
export function lettering(text: string): (x: number, y: number) => number {
  const letters = [...text.toUpperCase()].map((letter) => {
    if (!Object.hasOwn(GLYPHS, letter)) throw new Error(`the lettering has no "${letter}"`);
    return strokesOf(GLYPHS[letter]);
  });
  return (x, y) => {
    const index = Math.floor((x * HEIGHT + 1) / ADVANCE);
    if (index < 0 || index >= letters.length || y < -0.5 || y > 1.5) return 1;
    const px = x * HEIGHT - index * ADVANCE;
    const py = y * HEIGHT;
    let nearest = HEIGHT * HEIGHT;
    for (const stroke of letters[index]) {
      const dx = stroke[2] - stroke[0];
      const dy = stroke[3] - stroke[1];
      const along = Math.max(
        0,
        Math.min(1, ((px - stroke[0]) * dx + (py - stroke[1]) * dy) / (dx * dx + dy * dy || 1)),
      );
      const offX = px - stroke[0] - dx * along;
      const offY = py - stroke[1] - dy * along;
      nearest = Math.min(nearest, offX * offX + offY * offY);
    }
    return Math.sqrt(nearest) / HEIGHT;
  };
}
