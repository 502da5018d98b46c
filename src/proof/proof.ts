import { encodePng } from '../formats/png.js';
import { LEVEL_NAMES } from '../model/kinds.js';
import { isGlass } from '../model/walk.js';
import { drawAtlas } from './atlas.js';
import { frameMesh, Lens } from './camera.js';
import { Canvas } from './canvas.js';
import { checker, colliders, Diagram, masks, materials, wireframe } from './diagrams.js';
import type { Frame } from './frame.js';
import { caption, lengths, scaleMark, withCommas } from './labels.js';
import { motionStrip } from './motion.js';
import { type ProofScene, paintLit } from './render.js';
import { GRAZING } from './studio.js';
import { playerPictures } from './water/player.js';

const LARGE = 640;
const SMALL = 360;
const FRONT_AZIMUTH = 35;
const ELEVATION = 22;
/** Leaves room for the shadow and the captions. */
const FILL = 0.8;
const CLAY = { albedo: [0.36, 0.335, 0.31], roughness: 0.5, glassTransmission: 0.8 };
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

function finalViews(scene: ProofScene, front: Frame, backdrop: Canvas): Canvas {
  const { model, box } = scene;
  const rear = scene.capture(0, studioLens(scene, LARGE, 180));
  const size = lengths(box.max.map((high, axis) => high - box.min[axis]));
  const facts = `${withCommas(front.mesh.triangleCount)} triangles, ${size}`;
  return sideBySide([
    scaleMark(caption(scene.finished(front, backdrop), model.id, facts), front.lens),
    scaleMark(caption(scene.finished(rear), 'Rear'), rear.lens),
  ]);
}

function clay(scene: ProofScene, frame: Frame): Canvas {
  const canvas = paintLit(frame, scene.backdrop(frame, GRAZING), GRAZING, (point, shown, studio) => {
    point.readShape();
    const glass = isGlass(point.material);
    for (let k = 0; k < 3; k++) point.albedo[k] = glass ? 1 : CLAY.albedo[k];
    point.orm[0] = point.openness;
    point.orm[1] = CLAY.roughness;
    studio.shade(point, shown, glass ? CLAY.glassTransmission : 0, 0);
  });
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
      scene.maps(mesh),
      LARGE,
    ),
    caption(checker(diagram, atlasSize ? mesh.uv1 : mesh.uv0, CHECKER_SQUARES), 'Atlas', facts),
  ]);
}

/** The proof pictures of a model that has passed the gates for corrupt geometry, as PNG files by name. */
export function renderProofs(scene: ProofScene): Record<string, Uint8Array> {
  const { model } = scene;
  const front = scene.capture(0, studioLens(scene, LARGE));
  const backdrop = scene.backdrop(front);
  const diagram = new Diagram(front, backdrop);
  const smallLens = studioLens(scene, SMALL, 0, 0.72);
  const levels = model.levels.map((_, level) => scene.capture(level, smallLens));
  const smallBackdrops = levels.map((frame) => scene.backdrop(frame));
  const labelledLevels = levels.map((frame, level) =>
    caption(
      scene.finished(frame, smallBackdrops[level]),
      LEVEL_NAMES[level],
      `${withCommas(frame.mesh.triangleCount)} triangles`,
    ),
  );
  const { underwater, closeUp } = playerPictures(scene, front);
  const pictures = {
    'final.png': finalViews(scene, front, backdrop),
    'underwater.png': underwater,
    'close-up.png': closeUp,
    'clay.png': clay(scene, front),
    'wireframe.png': wireframe(diagram),
    'colliders.png': colliders(diagram, model),
    'materials.png': materials(diagram),
    'masks.png': sideBySide(masks(new Diagram(levels[0], smallBackdrops[0]), model), 2),
    'uv.png': atlasAndChecker(scene, diagram),
    'lods.png': sideBySide(labelledLevels),
    ...(model.clips && { 'motion.png': motionStrip(scene, model.clips) }),
  };
  return Object.fromEntries(Object.entries(pictures).map(([name, { picture }]) => [name, encodePng(picture)]));
}
