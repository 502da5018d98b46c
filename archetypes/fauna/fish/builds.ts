// Lengths are shares of the body's, and x runs from 0 at the nose to 1 at the root of the tail.

export interface Build {
  /** The deepest place, and how far the back, the belly and each flank lie from the axis there. */
  readonly peak: number;
  readonly back: number;
  readonly belly: number;
  readonly width: number;
  /** Half the depth of the tail stalk, and how long the body stays full before it. */
  readonly stalk: number;
  readonly fullness: number;
  /** Under 1 the snout is blunt; over 1 it is drawn out. */
  readonly snout: number;
  /** The mouth: its height at the tip, its length, its fall to the corner, half its opening and half its width. */
  readonly mouth: number;
  readonly gape: number;
  readonly droop: number;
  readonly opening: number;
  readonly jawWidth: number;
  /** How far the lower jaw leads the upper. */
  readonly jut: number;
  readonly lip: number;
  /** The rear edge of the gill cover. */
  readonly gill: number;
  readonly eyeX: number;
  readonly eye: number;
  /** The tail fin: degrees from the axis to a lobe, a lobe's length, and the middle ray's. */
  readonly tailSpread: number;
  readonly lobe: number;
  readonly notch: number;
  readonly pectoral: number;
  /** From 0 to 1: how far its bones show through its skin, and its rays stand out of its fins. */
  readonly gaunt: number;
}

export const SNAPPER: Build = {
  peak: 0.38,
  back: 0.215,
  belly: 0.17,
  width: 0.082,
  stalk: 0.05,
  fullness: 2.1,
  snout: 0.95,
  mouth: -0.015,
  gape: 0.085,
  droop: 0.038,
  opening: 0.005,
  jawWidth: 0.034,
  jut: 0.004,
  lip: 0.0062,
  gill: 0.3,
  eyeX: 0.135,
  eye: 0.031,
  tailSpread: 33,
  lobe: 0.31,
  notch: 0.13,
  pectoral: 0.2,
  gaunt: 0,
};
export const BUTTERFLY: Build = {
  ...SNAPPER,
  peak: 0.5,
  back: 0.33,
  belly: 0.28,
  width: 0.07,
  stalk: 0.055,
  fullness: 2.7,
  snout: 1.3,
  gape: 0.042,
  droop: 0.013,
  opening: 0.004,
  jawWidth: 0.02,
  lip: 0.005,
  gill: 0.32,
  eyeX: 0.17,
  tailSpread: 24,
  lobe: 0.215,
  notch: 0.205,
  pectoral: 0.2,
};
export const TANG: Build = {
  ...BUTTERFLY,
  peak: 0.4,
  back: 0.27,
  belly: 0.23,
  stalk: 0.042,
  fullness: 2.6,
  snout: 0.8,
  mouth: -0.05,
  gill: 0.27,
  eyeX: 0.135,
  eye: 0.028,
  tailSpread: 36,
  lobe: 0.3,
  notch: 0.16,
};
export const JACK: Build = {
  peak: 0.4,
  back: 0.15,
  belly: 0.135,
  width: 0.082,
  stalk: 0.02,
  fullness: 2,
  snout: 0.85,
  mouth: 0.004,
  gape: 0.095,
  droop: 0.046,
  opening: 0.0055,
  jawWidth: 0.042,
  jut: 0.008,
  lip: 0.0042,
  gill: 0.275,
  eyeX: 0.108,
  eye: 0.022,
  tailSpread: 53,
  lobe: 0.28,
  notch: 0.075,
  pectoral: 0.19,
  gaunt: 0,
};
export const BARRACUDA: Build = {
  ...JACK,
  peak: 0.44,
  back: 0.082,
  belly: 0.082,
  width: 0.054,
  stalk: 0.03,
  fullness: 3,
  snout: 0.95,
  mouth: 0.003,
  gape: 0.135,
  droop: 0.024,
  opening: 0.008,
  jawWidth: 0.03,
  jut: 0.018,
  lip: 0.003,
  gill: 0.285,
  eyeX: 0.155,
  eye: 0.017,
  tailSpread: 41,
  lobe: 0.22,
  notch: 0.09,
  pectoral: 0.13,
};
export const GROUPER: Build = {
  ...JACK,
  peak: 0.44,
  back: 0.18,
  belly: 0.16,
  width: 0.105,
  stalk: 0.058,
  fullness: 2.3,
  snout: 0.9,
  mouth: 0.014,
  gape: 0.13,
  droop: 0.074,
  opening: 0.008,
  jawWidth: 0.06,
  jut: 0.016,
  lip: 0.0075,
  gill: 0.35,
  eyeX: 0.135,
  eye: 0.022,
  tailSpread: 28,
  lobe: 0.2,
  notch: 0.245,
  pectoral: 0.2,
};
export const VIPER: Build = {
  peak: 0.29,
  back: 0.085,
  belly: 0.1,
  width: 0.052,
  stalk: 0.02,
  fullness: 2.2,
  snout: 0.7,
  mouth: 0.005,
  gape: 0.125,
  droop: 0.045,
  opening: 0.034,
  jawWidth: 0.036,
  jut: 0.016,
  lip: 0.005,
  gill: 0.225,
  eyeX: 0.095,
  eye: 0.02,
  tailSpread: 35,
  lobe: 0.18,
  notch: 0.085,
  pectoral: 0.15,
  gaunt: 0.45,
};
export const ANGLER: Build = {
  ...VIPER,
  peak: 0.48,
  back: 0.235,
  belly: 0.29,
  width: 0.195,
  stalk: 0.045,
  fullness: 1.45,
  snout: 0.62,
  mouth: 0.05,
  gape: 0.21,
  droop: 0.125,
  opening: 0.082,
  jawWidth: 0.155,
  jut: 0.075,
  lip: 0.009,
  gill: 0.44,
  eyeX: 0.215,
  eye: 0.025,
  tailSpread: 33,
  lobe: 0.32,
  notch: 0.36,
  pectoral: 0.25,
  gaunt: 1,
};
export const LANTERN: Build = {
  ...VIPER,
  peak: 0.36,
  back: 0.14,
  belly: 0.165,
  width: 0.07,
  stalk: 0.034,
  fullness: 1.8,
  mouth: -0.005,
  gape: 0.13,
  droop: 0.06,
  opening: 0.026,
  jawWidth: 0.045,
  jut: 0.012,
  gill: 0.285,
  eyeX: 0.11,
  eye: 0.04,
  lobe: 0.25,
  notch: 0.11,
  pectoral: 0.2,
  gaunt: 0.25,
};
