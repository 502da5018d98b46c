// A material of a user's mesh, as a page is painted from it.

export interface SourceTexture {
  readonly width: number;
  readonly height: number;
  /** RGBA, rows from the top. */
  readonly pixels: Uint8Array;
}

/** As in glTF, each factor is linear and multiplies its map. */
export interface SourceMaterial {
  readonly name: string;
  readonly baseColor: readonly [number, number, number, number];
  readonly roughness: number;
  readonly metal: number;
  readonly emission: readonly [number, number, number];
  readonly normalScale: number;
  readonly baseColorMap?: SourceTexture;
  readonly normalMap?: SourceTexture;
  /** Roughness in green, metal in blue. */
  readonly roughnessMetalMap?: SourceTexture;
  readonly emissionMap?: SourceTexture;
}
