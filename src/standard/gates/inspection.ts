import { heapScratch } from '../../kernels/scratch.js';
import type { Album } from '../../likeness/album.js';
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

/** What the model does not say. */
export interface Sources {
  /** A user's mesh, archetype or figures, whose best levels are saved even where they do not look right. */
  readonly isUsers?: boolean;
  /** The user's limit on a page's side. */
  readonly atlas?: number;
  /** By slot: the texels a metre of its finest tile. */
  readonly tileDensities?: readonly number[];
  /** Only the bake has this and the next. A saved package is judged without. */
  readonly source?: LikenessSource;
  /** A painted copy of an LOD0 that reads tiles, which only a shader can blend. */
  readonly standIn?: Rig;
  readonly album?: Album;
}

/** What an import's LOD0 must look like. With `shapeOnly`, both are drawn in clay. */
export interface LikenessSource {
  readonly rig: Rig;
  readonly shapeOnly: boolean;
}

/** One level under judgement. What several gates need is measured once, when the first asks for it. */
export class Inspection {
  readonly draws: readonly Draw[];
  readonly materials: readonly Material[];
  private readonly measured: { -readonly [Key in keyof Inspection]?: Inspection[Key] } = {};

  constructor(
    readonly model: Model,
    readonly standard: Standard,
    readonly bevelled: boolean,
    readonly index: number,
    readonly finer?: Inspection,
    readonly scratch = heapScratch,
    readonly sources: Sources = {},
  ) {
    const level: Level | undefined = model.levels[index];
    this.draws = level ? drawsOf(level) : [];
    this.materials = level ? materialsOf(level) : [];
  }

  private keep<Key extends keyof Inspection>(key: Key, value: Inspection[Key]): Inspection[Key] {
    this.measured[key] = value;
    return value;
  }

  get lod0(): Inspection {
    return this.finer?.lod0 ?? this;
  }

  get atlasSize(): number {
    return this.model.levels[this.index].atlasSize;
  }

  /** Whether its page is as large as the user allows. */
  get isCapped(): boolean {
    return this.atlasSize >= (this.sources.atlas ?? Infinity);
  }

  /** Whether it reads a page that was laid out for a nearer level, and judged there. */
  get borrowsPage(): boolean {
    const pageOf = ({ materials: [first] }: Inspection): string =>
      first.page === 'painted' ? first.baseColor.name : '';
    const isRead = (level?: Inspection): boolean =>
      level !== undefined && (pageOf(level) === pageOf(this) || isRead(level.finer));
    return this.baked && isRead(this.finer);
  }

  /** Whether it has its author's materials. */
  get isAuthored(): boolean {
    return this.materials[0]?.page === 'authored';
  }

  /** Draws it beside what it stands for, where that is at hand. */
  get likeness(): Likeness | undefined {
    const { sources, lod0, measured } = this;
    const { source, album } = sources;
    if (lod0 === this)
      return (
        measured.likeness ??
        this.keep('likeness', source && new Likeness({ rig: source.rig, level: 0 }, { ...source, album }))
      );
    if (lod0.materials[0].page !== 'tiles' || !this.baked) return lod0.asReference;
    return lod0.asStandIn;
  }

  get asStandIn(): Likeness | undefined {
    const { standIn, album } = this.sources;
    return (
      this.measured.asStandIn ?? this.keep('asStandIn', standIn && new Likeness({ rig: standIn, level: 0 }, { album }))
    );
  }

  get asReference(): Likeness {
    const { model, index, sources, measured } = this;
    return measured.asReference ?? this.keep('asReference', new Likeness({ rig: model, level: index }, sources));
  }

  get baked(): boolean {
    return isBaked(this);
  }

  get mesh(): MergedMesh {
    return this.measured.mesh ?? this.keep('mesh', meshAtRest(this.model, this.index, this.scratch));
  }

  get box(): Box {
    return this.measured.box ?? this.keep('box', boxOf(this.mesh));
  }

  get views(): View[] {
    return (
      this.measured.views ??
      this.keep('views', renderViews(this.mesh, this.edges, this.lod0.box, this.scratch, this.mesh))
    );
  }

  /** As `views`, for what needs no depths. */
  get outlines(): View[] {
    const { measured, mesh, scratch } = this;
    const drawn = (): View[] => renderViews(mesh, this.edges, this.lod0.box, scratch, mesh, 'outlines');
    return measured.outlines ?? measured.views ?? this.keep('outlines', drawn());
  }

  /** The solid colliders, as one mesh. */
  get solids(): Triangles {
    return this.measured.solids ?? this.keep('solids', colliderTriangles(this.model, solidsOf(this.model)));
  }

  /** The outlines of the solid colliders, framed as `views` are. */
  get colliderViews(): View[] {
    return (
      this.measured.colliderViews ??
      this.keep(
        'colliderViews',
        renderViews(this.solids, findEdges(this.solids, this.scratch), this.lod0.box, this.scratch),
      )
    );
  }

  get edges(): Edges {
    return this.measured.edges ?? this.keep('edges', findEdges(this.mesh, this.scratch));
  }

  get charts(): Charts {
    return this.measured.charts ?? this.keep('charts', measureCharts(this.mesh, this.atlasSize, this.scratch));
  }

  get page(): Page {
    return this.measured.page ?? this.keep('page', drawPage(this.mesh, this.charts, this.atlasSize, this.scratch));
  }

  get poser(): Poser {
    return this.measured.poser ?? this.keep('poser', new Poser(this.model, this.index, this.scratch, this.mesh));
  }

  /** Over every frame of every clip. */
  get deformation(): Deformation {
    return (
      this.measured.deformation ??
      this.keep('deformation', measureDeformation(this.poser, momentsOf(this.model), this.scratch))
    );
  }

  /** For each material. */
  get texels(): TexelFigures[] {
    return (
      this.measured.texels ??
      this.keep('texels', measureTexels(this.mesh, this.baked ? this.page : undefined, this.scratch))
    );
  }
}

export const solidsOf = (model: Model): Model['colliders'] => model.colliders.filter(({ trigger }) => !trigger);
