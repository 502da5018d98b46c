import { encodePng } from '../formats/png.js';
import { LEVEL_NAMES } from '../model/kinds.js';
import type { Vec3 } from '../model/model.js';
import { drawAtlas } from './atlas.js';
import { frameMesh, Lens } from './camera.js';
import { Canvas } from './canvas.js';
import { checker, colliders, type Diagram, masks, materials, wireframe } from './diagrams.js';
import type { Frame } from './frame.js';
import { caption, lengths, scaleMark, withCommas } from './labels.js';
import { motionStrip } from './motion.js';
import type { ProofScene } from './render.js';
import { GRAZING, paintLit } from './studio.js';
import { pointOfInterest } from './water/interest.js';
import { closeUpReach, playerPictures } from './water/player.js';

const LARGE = 640;
const SMALL = 360;
const FRONT_AZIMUTH = 35;
const ELEVATION = 22;
/** Leaves room for the shadow and the captions. */
const FILL = 0.8;
const CHECKER_SQUARES = 32;

/** The three-quarter view, from the front or turned from it by `turn` degrees. */
export function studioLens(scene: ProofScene, size: number, turn = 0, fill = FILL): Lens {
  return new Lens(frameMesh(scene.mesh(0), FRONT_AZIMUTH + turn, ELEVATION, fill), size, size);
}

function sideBySide(canvases: readonly Canvas[], columns = canvases.length): Canvas {
  return Canvas.grid(
    canvases.map(({ picture }) => picture),
    columns,
  );
}

function clay(scene: ProofScene, frame: Frame): Canvas {
  const canvas = paintLit(frame, scene.backdrop(frame, GRAZING), GRAZING, true);
  return scaleMark(caption(canvas, 'Clay', 'grazing light, no textures'), frame.lens);
}

function atlasAndChecker(scene: ProofScene, diagram: Diagram): Canvas {
  const { mesh } = diagram.frame;
  const { atlasSize } = scene.model.levels[0];
  const facts = atlasSize
    ? `${atlasSize} px page, ${atlasSize / CHECKER_SQUARES} px squares`
    : "the author's coordinates";
  return sideBySide([
    drawAtlas(
      atlasSize ? mesh : { ...mesh, uv1: mesh.uv0.map((value) => (value === 1 ? 1 : value - Math.floor(value))) },
      LARGE,
    ),
    caption(checker(diagram, atlasSize ? 1 : 0, CHECKER_SQUARES), 'Atlas', facts),
  ]);
}

const shootFront = <Result>(scene: ProofScene, work: (frame: Frame) => Result): Result =>
  scene.shoot(scene.mesh(0), studioLens(scene, LARGE), scene.floor, work);

/** A creature's close-up shows its face. */
function interestIn({ box: { centre, max, diagonal }, model }: ProofScene, frame: Frame): Vec3 {
  const face: Vec3 = [centre[0], centre[1], max[2]];
  return pointOfInterest(frame, closeUpReach(diagonal), model.assetClass === 'fauna' ? face : undefined);
}

/** All that is painted from the front view of LOD0. */
function fromTheFront(scene: ProofScene, frame: Frame) {
  const { model, box } = scene;
  const diagram = { frame, backdrop: scene.backdrop(frame) };
  const size = lengths(box.max.map((high, axis) => high - box.min[axis]));
  const facts = `${withCommas(frame.mesh.triangleCount)} triangles, ${size}`;
  return {
    finished: scaleMark(caption(scene.finished(frame, diagram.backdrop), model.id, facts), frame.lens),
    clay: clay(scene, frame),
    wireframe: wireframe(diagram),
    colliders: colliders(diagram, model),
    materials: materials(diagram),
    uv: atlasAndChecker(scene, diagram),
    interest: interestIn(scene, frame),
  };
}

function smallViews(scene: ProofScene): { levels: Canvas[]; channels: Canvas[] } {
  const lens = studioLens(scene, SMALL, 0, 0.72);
  const channels: Canvas[] = [];
  const levels = scene.model.levels.map((_, level) =>
    scene.shoot(scene.mesh(level), lens, scene.floor, (frame) => {
      const backdrop = scene.backdrop(frame);
      if (level === 0) channels.push(...masks({ frame, backdrop }, scene.model));
      const facts = `${withCommas(frame.mesh.triangleCount)} triangles`;
      return caption(scene.finished(frame, backdrop), LEVEL_NAMES[level], facts);
    }),
  );
  return { levels, channels };
}

/** PNG files by name. */
export type Pictures = Record<string, Uint8Array>;

const encoded = (canvases: Record<string, Canvas>): Pictures =>
  Object.fromEntries(Object.entries(canvases).map(([name, { picture }]) => [name, encodePng(picture)]));

/** All but the two under water, and the point that a close-up should look at. */
export function studioProofs(scene: ProofScene): { pictures: Pictures; interest: Vec3 } {
  const { model, floor } = scene;
  const front = shootFront(scene, (frame) => fromTheFront(scene, frame));
  const rear = scene.shoot(scene.mesh(0), studioLens(scene, LARGE, 180), floor, (frame) =>
    scaleMark(caption(scene.finished(frame), 'Rear'), frame.lens),
  );
  const { levels, channels } = smallViews(scene);
  const pictures = encoded({
    'final.png': sideBySide([front.finished, rear]),
    'clay.png': front.clay,
    'wireframe.png': front.wireframe,
    'colliders.png': front.colliders,
    'materials.png': front.materials,
    'masks.png': sideBySide(channels, 2),
    'uv.png': front.uv,
    'lods.png': sideBySide(levels),
    ...(model.clips && { 'motion.png': motionStrip(scene, model.clips) }),
  });
  return { pictures, interest: front.interest };
}

export function playerProofs(
  scene: ProofScene,
  interest = shootFront(scene, (frame) => interestIn(scene, frame)),
): Pictures {
  const { underwater, closeUp } = playerPictures(scene, studioLens(scene, LARGE), interest);
  return encoded({ 'underwater.png': underwater, 'close-up.png': closeUp });
}

/** The proof pictures of a model that has passed the gates for corrupt geometry. */
export function renderProofs(scene: ProofScene): Pictures {
  const { pictures, interest } = studioProofs(scene);
  return { ...pictures, ...playerProofs(scene, interest) };
}
