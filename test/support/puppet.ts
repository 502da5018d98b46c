// A small authored asset with all that is awkward to carry. It fits every budget, so each level is the author's own.
import { Document, NodeIO, TextureInfo } from '@gltf-transform/core';
import { KHRMaterialsTransmission, KHRMaterialsUnlit, KHRTextureTransform } from '@gltf-transform/extensions';
import { mat4 } from 'gl-matrix';
import { encodePng } from '../../src/formats/png.js';
import { box } from './meshes.js';

export const [HIP, NECK, LEAF] = ['rig:hip/0', 'rig:neck*', 'leaf "1".\n<b>'];
export const TINT = [0.2, 0.5, 1, 1];

/** Red, with its right half cut away. */
const LEAF_PNG = encodePng({
  width: 4,
  height: 4,
  channels: 4,
  pixels: Uint8Array.from({ length: 64 }, (_, at) => [255, 0, 0, at % 16 < 8 ? 255 : 0][at % 4]),
});
const FLAT_PNG = encodePng({ width: 1, height: 1, channels: 3, pixels: Uint8Array.of(128, 128, 255) });

export function puppetGlb() {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, values, Values = Float32Array) =>
    document.createAccessor('', buffer).setType(type).setArray(Values.from(values));
  const primitive = ({ positions, indices }, material) =>
    document
      .createPrimitive()
      .setMaterial(material)
      .setAttribute('POSITION', accessor('VEC3', positions))
      .setIndices(accessor('SCALAR', indices, Uint16Array));
  const drawn = (name, ...primitives) =>
    document
      .createNode(name)
      .setMesh(primitives.reduce((mesh, each) => mesh.addPrimitive(each), document.createMesh()));
  const texture = (name, png) => document.createTexture(name).setMimeType('image/png').setImage(png);

  const neck = document.createNode(NECK).setTranslation([0, 1, 0]);
  const hip = document.createNode(HIP).addChild(neck);
  const armature = document.createNode('Armature').setScale([0.5, 0.5, 0.5]).addChild(hip);
  const glass = document.createExtension(KHRMaterialsTransmission).createTransmission().setTransmissionFactor(1);
  const pane = document.createMaterial('../same').setMetallicFactor(0).setExtension(glass.extensionName, glass);
  neck.addChild(drawn('hat', primitive(box([0.5, 0.3, 0.5]), pane)).setTranslation([0, 1.1, 0]));
  neck.addChild(document.createNode('SOCKET_hand.L').setTranslation([0.3, 0, 0]).setExtras({ type: 'grip' }));

  const unlit = document.createExtension(KHRMaterialsUnlit).createUnlit();
  const hides = [
    document.createMaterial('../same').setMetallicFactor(0),
    document.createMaterial('').setExtension(unlit.extensionName, unlit).setExtras({ slot: 'mine' }),
  ];
  const halves = hides.map((material, joint) => {
    const half = box([0.3, 0.5, 0.3], [0, 0.25 + 0.5 * joint, 0]);
    const each = (values) => Array(8).fill(values).flat();
    const swell = half.positions.map((value, at) => (at % 3 ? 0 : 0.3 * value));
    return primitive(half, material)
      .setAttribute('COLOR_0', accessor('VEC4', each(TINT)))
      .setAttribute('JOINTS_0', accessor('VEC4', each([joint, 0, 0, 0]), Uint16Array))
      .setAttribute('WEIGHTS_0', accessor('VEC4', each([1, 0, 0, 0])))
      .addTarget(document.createPrimitiveTarget().setAttribute('POSITION', accessor('VEC3', swell)));
  });
  const binds = [hip, neck].flatMap((joint) => mat4.invert([], joint.getWorldMatrix()));
  const skin = document.createSkin().addJoint(hip).addJoint(neck).setInverseBindMatrices(accessor('MAT4', binds));
  const body = drawn('', ...halves).setSkin(skin);
  body
    .getMesh()
    .setWeights([0.25])
    .setExtras({ targetNames: ['swell:1'] });

  const green = document
    .createMaterial('лист')
    .setAlphaMode('MASK')
    .setDoubleSided(true)
    .setMetallicFactor(0)
    .setBaseColorFactor([0.5, 1, 1, 1])
    .setBaseColorTexture(texture('a/b', LEAF_PNG))
    .setNormalTexture(texture('a/b', FLAT_PNG));
  for (const use of [green.getBaseColorTextureInfo(), green.getNormalTextureInfo()]) {
    const halved = document.createExtension(KHRTextureTransform).createTransform().setScale([0.5, 0.5]);
    use.setWrapS(TextureInfo.WrapMode.CLAMP_TO_EDGE).setMagFilter(TextureInfo.MagFilter.NEAREST);
    use.setExtension(halved.extensionName, halved);
  }
  const card = { positions: [0, 0, 0, 0.4, 0, 0, 0.4, 0.4, 0, 0, 0.4, 0], indices: [0, 1, 2, 0, 2, 3] };
  const leaf = drawn(
    LEAF,
    primitive(card, green).setAttribute('TEXCOORD_0', accessor('VEC2', [0, 2, 2, 2, 2, 0, 0, 0])),
  );
  body.addChild(leaf.setTranslation([-0.1, 0.1, 0.16]).setScale([-1, 2, 1]));

  const clip = document.createAnimation('nod, twice');
  const key = (node, path, type, interpolation, values) => {
    const sampler = document.createAnimationSampler().setInterpolation(interpolation);
    sampler.setInput(accessor('SCALAR', [0, 0.5, 1])).setOutput(accessor(type, values.flat()));
    clip.addSampler(sampler);
    clip.addChannel(document.createAnimationChannel().setTargetNode(node).setTargetPath(path).setSampler(sampler));
  };
  const [still, upright] = [Array(4).fill(0), [0, 0, 0, 1]];
  const nod = [upright, [0.28, 0, 0, 0.96], upright].flatMap((turn) => [still, turn, still]);
  key(neck, 'rotation', 'VEC4', 'CUBICSPLINE', nod);
  key(hip, 'rotation', 'VEC4', 'LINEAR', [upright, [0, -0.6, 0, -0.8], upright]);
  key(leaf, 'scale', 'VEC3', 'STEP', [-1, 2, 1, -1, 1.5, 1, -1, 2, 1]);
  key(body, 'weights', 'SCALAR', 'LINEAR', [0, 1, 0]);

  document.getRoot().setDefaultScene(document.createScene().addChild(armature).addChild(body));
  const extensions = [KHRMaterialsTransmission, KHRMaterialsUnlit, KHRTextureTransform];
  return new NodeIO().registerExtensions(extensions).writeBinary(document);
}
