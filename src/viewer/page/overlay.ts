// Colliders and markers, drawn on the nodes that carry them, so that they move with a clip.
import {
  AxesHelper,
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  type Camera,
  CapsuleGeometry,
  EdgesGeometry,
  LineBasicMaterial,
  LineSegments,
  type Material,
  Mesh,
  MeshBasicMaterial,
  type Object3D,
  SphereGeometry,
  Vector3,
} from 'three';
import type { Asset, ColliderShape } from '../../three/index.js';
import { div, fill } from './dom.js';

export const SOLID_COLOUR = '#5ff08c';
export const TRIGGER_COLOUR = '#ffbe46';

const LABEL_HEIGHT = 17;
/** In radii of the asset. */
const AXIS_LENGTH = 0.12;

function geometryOf(shape: ColliderShape): BufferGeometry {
  if (shape.type === 'box') return new BoxGeometry(...shape.size);
  if (shape.type === 'sphere') return new SphereGeometry(shape.radius, 16, 8);
  if (shape.type === 'capsule') return new CapsuleGeometry(shape.radius, shape.height, 4, 12);
  return new BufferGeometry()
    .setAttribute('position', new BufferAttribute(shape.positions, 3))
    .setIndex(new BufferAttribute(shape.indices, 1));
}

export class Overlay {
  private readonly drawn: (Mesh | LineSegments)[] = [];
  private readonly labels: { node: Object3D; label: HTMLElement }[] = [];

  /** The markers' names go into `layer`, which lies over the canvas. */
  constructor(
    asset: Asset,
    radius: number,
    private readonly layer: HTMLElement,
  ) {
    for (const { node, shape, trigger } of asset.colliders) {
      const geometry = geometryOf(shape);
      const edges = new EdgesGeometry(geometry);
      const paint = { color: trigger ? TRIGGER_COLOUR : SOLID_COLOUR, transparent: true, depthWrite: false };
      const nearer = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -4 };
      this.attach(node, new Mesh(geometry, new MeshBasicMaterial({ ...paint, ...nearer, opacity: 0.08 })));
      this.attach(node, new LineSegments(edges, new LineBasicMaterial({ ...paint, depthTest: false, opacity: 0.3 })));
      this.attach(node, new LineSegments(edges, new LineBasicMaterial(paint)));
    }
    for (const [name, node] of asset.markers) {
      const isBone = asset.manifest.bones.includes(name);
      const axes = new AxesHelper(radius * AXIS_LENGTH * (isBone ? 0.3 : 1));
      Object.assign(axes.material, { transparent: true, depthTest: false });
      axes.scale.divide(node.getWorldScale(new Vector3()));
      this.attach(node, axes).renderOrder = 1;
      if (!isBone) this.labels.push({ node, label: div('label', name) });
    }
    fill(layer, ...this.labels.map(({ label }) => label));
  }

  private attach(node: Object3D, object: Mesh | LineSegments): Object3D {
    Object.assign(object.material, { fog: false, toneMapped: false });
    node.add(object);
    this.drawn.push(object);
    return object;
  }

  show(shown: boolean): void {
    for (const object of this.drawn) object.visible = shown;
    this.layer.hidden = !shown;
  }

  /** Call it after a frame is drawn. A name that would cover another moves down. */
  placeLabels(camera: Camera): void {
    if (this.layer.hidden) return;
    const { clientWidth, clientHeight } = this.layer;
    const boxes = this.labels.map(({ node, label }) => {
      const { x, y, z } = node.getWorldPosition(new Vector3()).project(camera);
      const width = label.offsetWidth;
      return { label, width, left: ((1 + x) * clientWidth - width) / 2, top: ((1 - y) * clientHeight) / 2 + 6, z };
    });
    boxes.sort((a, b) => a.top - b.top);
    for (const [at, box] of boxes.entries()) {
      const beside = boxes
        .slice(0, at)
        .filter(({ left, width }) => left < box.left + box.width && box.left < left + width);
      while (beside.some(({ top }) => Math.abs(top - box.top) < LABEL_HEIGHT)) box.top += LABEL_HEIGHT / 4;
      box.label.style.translate = `${Math.round(box.left)}px ${Math.round(box.top)}px`;
      box.label.style.visibility = Math.abs(box.z) < 1 ? '' : 'hidden';
    }
  }

  dispose(): void {
    for (const { geometry, material } of this.drawn)
      for (const owned of [geometry, material as Material]) owned.dispose();
  }
}
