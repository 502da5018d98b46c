import { heapScratch } from '../../kernels/scratch.js';
import { Likeness } from '../../likeness/likeness.js';
import { type Box, boxOf, isBaked, type MergedMesh, type Triangles } from '../../model/merged-mesh.js';
import type { Level, Material, Model } from '../../model/model.js';
import { meshAtRest, momentsOf, Poser, type Rig } from '../../model/poser.js';
import { type Draw, drawsOf, materialsOf } from '../../model/walk.js';
import type { Standard } from '../standard.js';
import { type Charts, measureCharts } from './measure/charts.js';
import { colliderTriangles } from './measure/collider-mesh.js';
import { type Deformation, measureDeformation } from './measure/deformation.js';
import { type Edges, findEdges } from './measure/edges.js';
import { drawPage, type Page } from './measure/page.js';
import { measureTexels, type TexelFigures } from './measure/texels.js';
import { renderViews, type View } from './measure/views.js';

/** What an import's LOD0 must look like. With `shapeOnly`, both are drawn in clay. */
export interface LikenessSource {
  readonly rig: Rig;
  readonly shapeOnly: boolean;
}

/** One level under judgement. What several gates need is measured once, when the first asks for it. */
export class Inspection {
  readonly draws: readonly Draw[];
  readonly materials: readonly Material[];
  private readonly measured: {
    mesh?: MergedMesh;
    box?: Box;
    views?: View[];
    solids?: Triangles;
    colliderViews?: View[];
    edges?: Edges;
    charts?: Charts;
    page?: Page;
    texels?: TexelFigures[];
    poser?: Poser;
    deformation?: Deformation;
    ofSource?: Likeness;
    ofItself?: Likeness;
  } = {};

  constructor(
    readonly model: Model,
    readonly standard: Standard,
    readonly bevelled: boolean,
    readonly index: number,
    readonly finer?: Inspection,
    readonly scratch = heapScratch,
    private readonly source?: LikenessSource,
  ) {
    const level: Level | undefined = model.levels[index];
    this.draws = level ? drawsOf(level) : [];
    this.materials = level ? materialsOf(level) : [];
  }

  get lod0(): Inspection {
    return this.finer?.lod0 ?? this;
  }

  get atlasSize(): number {
    return this.model.levels[this.index].atlasSize;
  }

  /** Whether it has its author's materials. */
  get isAuthored(): boolean {
    return this.materials[0]?.page === 'authored';
  }

  /** Draws it beside what it stands for. A saved package has no source, and a plain viewer cannot draw tiles. */
  get likeness(): Likeness | undefined {
    const { source, lod0, model } = this;
    if (lod0 === this) {
      this.measured.ofSource ??= source && new Likeness({ rig: source.rig, level: 0 }, source.shapeOnly);
      return this.measured.ofSource;
    }
    if (lod0.materials[0].page !== 'tiles') lod0.measured.ofItself ??= new Likeness({ rig: model, level: 0 });
    return lod0.measured.ofItself;
  }

  get baked(): boolean {
    return isBaked(this);
  }

  get mesh(): MergedMesh {
    this.measured.mesh ??= meshAtRest(this.model, this.index, this.scratch);
    return this.measured.mesh;
  }

  get box(): Box {
    this.measured.box ??= boxOf(this.mesh);
    return this.measured.box;
  }

  get views(): View[] {
    this.measured.views ??= renderViews(this.mesh, this.edges, this.lod0.box, this.scratch, this.mesh);
    return this.measured.views;
  }

  /** The solid colliders, as one mesh. */
  get solids(): Triangles {
    this.measured.solids ??= colliderTriangles(this.model, solidsOf(this.model));
    return this.measured.solids;
  }

  /** The outlines of the solid colliders, framed as `views` are. */
  get colliderViews(): View[] {
    this.measured.colliderViews ??= renderViews(
      this.solids,
      findEdges(this.solids, this.scratch),
      this.lod0.box,
      this.scratch,
    );
    return this.measured.colliderViews;
  }

  get edges(): Edges {
    this.measured.edges ??= findEdges(this.mesh, this.scratch);
    return this.measured.edges;
  }

  get charts(): Charts {
    this.measured.charts ??= measureCharts(this.mesh, this.atlasSize, this.scratch);
    return this.measured.charts;
  }

  get page(): Page {
    this.measured.page ??= drawPage(this.mesh, this.charts, this.atlasSize, this.scratch);
    return this.measured.page;
  }

  get poser(): Poser {
    this.measured.poser ??= new Poser(this.model, this.index, this.scratch, this.mesh);
    return this.measured.poser;
  }

  /** Over every frame of every clip. */
  get deformation(): Deformation {
    this.measured.deformation ??= measureDeformation(this.poser, momentsOf(this.model), this.scratch);
    return this.measured.deformation;
  }

  /** For each material. */
  get texels(): TexelFigures[] {
    this.measured.texels ??= measureTexels(this.mesh, this.baked ? this.page : undefined, this.scratch);
    return this.measured.texels;
  }
}

export const solidsOf = (model: Model): Model['colliders'] => model.colliders.filter(({ trigger }) => !trigger);
