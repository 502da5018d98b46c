// What a GLB must pass before any of it is decoded.
import type * as gltf from '@gltf-transform/core';
import { need } from '../../io/errors.js';
import { imageSize } from '../authored-image.js';
import { checkTexelCount, MAX_TEXELS } from '../image-limits.js';

const HEADER_BYTES = 12;

export function checkMapSizes(document: gltf.Document): void {
  let texels = 0;
  for (const texture of document.getRoot().listTextures()) {
    const size = imageSize(texture.getImage() ?? new Uint8Array());
    if (size) texels += Math.min(MAX_TEXELS, size.width * size.height);
  }
  checkTexelCount(texels);
}

export function checkHeader(bytes: Uint8Array): void {
  need(bytes.length > 0, 'the file is empty');
  const header = Buffer.from(bytes.subarray(0, HEADER_BYTES));
  need(header.length === HEADER_BYTES && header.toString('latin1', 0, 4) === 'glTF', 'it is not a GLB file');
  need(header.readUInt32LE(4) === 2, 'it is not glTF version 2');
  const stated = header.readUInt32LE(8);
  const fault = bytes.length < stated ? 'is cut off' : 'has bytes past its end';
  need(stated === bytes.length, `the file ${fault}: it has ${bytes.length} bytes and its header says ${stated}`);
}
