import { type Document, type GLTF, type JSONDocument, Logger, PlatformIO } from '@gltf-transform/core';
import {
  KHRMaterialsAnisotropy,
  KHRMaterialsClearcoat,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsIOR,
  KHRMaterialsTransmission,
  KHRMaterialsUnlit,
  KHRMaterialsVolume,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { BodyExtension, LodExtension, ShapeExtension } from './extensions.js';
import { checkLimits } from './limits.js';

/**
 * Reads and writes a GLB whose shared maps lie outside it. It touches no file: `load` supplies the bytes of a URI.
 * `finish` may change the JSON before it is written.
 */
export class PackageIO extends PlatformIO {
  constructor(
    private readonly load?: (uri: string) => Uint8Array,
    private readonly finish?: (json: GLTF.IGLTF) => void,
  ) {
    super();
    this.setLogger(new Logger(Logger.Verbosity.SILENT));
    this.registerExtensions([LodExtension, ShapeExtension, BodyExtension]);
    this.registerExtensions([
      KHRMaterialsAnisotropy,
      KHRMaterialsClearcoat,
      KHRMaterialsTransmission,
      KHRTextureTransform,
    ]);
    this.registerExtensions([KHRMaterialsEmissiveStrength, KHRMaterialsIOR, KHRMaterialsUnlit, KHRMaterialsVolume]);
  }

  override async readJSON(parsed: JSONDocument): Promise<Document> {
    checkLimits(parsed);
    return super.readJSON(parsed);
  }

  /** The library leaves the URI off an image that it does not embed. */
  override async writeJSON(
    document: Document,
    options?: Parameters<PlatformIO['writeJSON']>[1],
  ): Promise<JSONDocument> {
    const written = await super.writeJSON(document, options);
    const textures = document.getRoot().listTextures();
    written.json.images?.forEach((image, at) => {
      if (image.bufferView === undefined) image.uri = textures[at].getURI();
    });
    this.finish?.(written.json);
    return written;
  }

  protected readURI(uri: string, type: 'view'): Promise<Uint8Array<ArrayBuffer>>;
  protected readURI(uri: string, type: 'text'): Promise<string>;
  protected async readURI(uri: string): Promise<Uint8Array | string> {
    const bytes = this.load?.(uri) ?? new Uint8Array();
    // The library needs it aligned, which a slice of a pooled Buffer need not be.
    return bytes.byteOffset ? new Uint8Array(bytes) : bytes;
  }

  protected resolve(_base: string, path: string): string {
    return path;
  }

  protected dirname(): string {
    return '';
  }
}
