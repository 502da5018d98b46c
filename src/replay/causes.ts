import type { Stage } from '../ecs/ring.js';

const ENGINE_BUG =
  'The stage was given sound input, so unless MESHKILN_FAULT was set, this is a bug in meshkiln: report it with this dump.';
const LOW_DETAIL =
  "decimate runs the archetype's emit again at lower detail: look for a count that falls to 0 or 1 there.";
const ARCHETYPE_STAGES: readonly Stage[] = ['emit', 'decimate'];

const LARGER_BUDGET = 'Give a --class with a larger budget, or a --standard that raises it.';

/** The first row that matches is taken. One with stages holds only for those. */
type Causes = readonly (readonly [codes: RegExp, causes: readonly string[], stages?: readonly Stage[]])[];

/** A mesh has no code to blame. These come before the others. */
const MESH_CAUSES: Causes = [
  [
    /^(non-finite|corrupt-(motion|transform))$/,
    [
      'A vertex, a transform, a bind pose or a key in the file is not finite, or overflows. Export it again.',
      ENGINE_BUG,
    ],
    ['emit'],
  ],
  [/^(non-finite|index-out-of-range)$/, [ENGINE_BUG]],
  [/^bad-input$/, ['The file is damaged, or is past a limit, as the message says.']],
  [/^(empty|empty-level)$/, [`It has more moving parts or materials than the level has triangles. ${LARGER_BUDGET}`]],
  [
    /^(triangle-budget|lod-order)$/,
    [`One of the file's own levels is too heavy, or the mesh could be collapsed no further. ${LARGER_BUDGET}`],
  ],
  [
    /^(keeps-outline|undersize|adds-no-bulk|oversize)$/,
    [`Its thin or loose parts are too many for the level's triangles. ${LARGER_BUDGET}`],
  ],
  [
    /^(collider-.*|corrupt-collider)$/,
    ['No few shapes fit it. Model its colliders, and name them COL_, UBX_, USP_, UCP_ or UCX_.'],
  ],
  [/^arena-full$/, ['The mesh is too dense, or its nodes draw it too often. Reduce it before the bake.']],
  [
    /^timeout$/,
    [
      'The mesh is dense or its maps are large, and --timeout is too short: the timeline shows where the time went.',
      ENGINE_BUG,
    ],
  ],
  [/^exception$/, [ENGINE_BUG], ['emit', 'decimate', 'paint', 'refine', 'assemble', 'validate']],
];

const CAUSES: Causes = [
  [
    /^likeness(-in-motion)?$/,
    [
      `The budget holds too few of its triangles to keep its look. ${LARGER_BUDGET}`,
      'The level was baked again on too small a page: raise --atlas.',
      "The standard's likeness is stricter than this budget allows.",
    ],
  ],
  [
    /^non-finite$/,
    [
      'A division by zero, such as t / (count - 1) with a count of 1, or a zero-length vector that is normalised.',
      'Math.sqrt, Math.acos or power() of a value that rounding has pushed out of range: clamp it.',
      'A parameter or an array item that is undefined, used as a number.',
    ],
    ARCHETYPE_STAGES,
  ],
  [
    /^non-finite$/,
    ["A shape in the plan's collision.shapes has a size or a pose that is not finite.", ENGINE_BUG],
    ['fit'],
  ],
  [/^(non-finite|index-out-of-range)$/, [ENGINE_BUG]],
  [/^(empty|empty-level)$/, ['Every kit.part is behind a test of kit.detail, or a boolean removed the whole shape.']],
  [
    /^see-through$/,
    [
      'A part is inside out: a lathe profile that runs from the top down, a grid with s and t swapped, or a stray flip().',
      'Vertices were mirrored in each(), which does not turn the winding with them. Use mirror().',
      'A shell is open, or has glass in it, and has no inner wall. Cap it, or add a flipped copy inside.',
    ],
  ],
  [
    /^repeated-point$/,
    [
      'Two paths were joined, and both have the point where they meet. Drop one.',
      "A closed path repeats its first point at the end. Leave it out, and give ends: 'loop'.",
    ],
  ],
  [
    /^(triangle-budget|lod-order)$/,
    [
      'The bevel added more than the budget had room for. Emit fewer sharp edges, or declare hidden faces with buried().',
    ],
    ['bevel'],
  ],
  [
    /^(triangle-budget|lod-order)$/,
    [
      'Segment counts are fixed, or too high. Take them from kit.count, and leave minor parts out at low kit.detail.',
      'Every copy and mirror of a part counts toward the budget.',
      "A dense shape wants reduce(), or levels: 'collapse'. A larger asset wants a class with a larger budget.",
    ],
  ],
  [
    /^degenerate$/,
    [
      'A radius or a scale of 0 away from a pole, or two profile points at one place.',
      'The asset is tiny: sizes are in metres, and --size sets that of a mesh.',
    ],
  ],
  [/^extent$/, ['Sizes are in metres. For a mesh in other units, give --size.']],
  [
    /^open-edges$/,
    [
      "A sweep or loft has open ends, or a lathe's profile does not start and end at radius 0. Buried ends must be closed too.",
    ],
  ],
  [
    /^non-manifold-edges$/,
    ['Solids meet along an edge or a face. Overlap them and use union(), or build them as one implicit surface.'],
  ],
  [
    /^floating-pieces$/,
    [
      'What the piece stood on was dropped or collapsed at this level. Drop the two together, or sink the piece deeper.',
    ],
    ['decimate'],
  ],
  [
    /^floating-pieces$/,
    [
      "The part was placed at a fraction of the body's size. Seat it on the real surface with sample(), and sink it a little.",
    ],
  ],
  [
    /^razor-edges$/,
    [
      'The triangle budget left no room for the bevel: the timeline then warns of edges left sharp.',
      'A bevel takes at most a fifth of the shortest edge beside it, so short edges next to a corner leave it sharp.',
      'A generated hard surface was baked with --no-bevel.',
    ],
  ],
  [/^flat-panel$/, ['A long face has nothing on it. Break it with a seam, a rib, a fitting or another material.']],
  [
    /^z-fighting$/,
    ['Two parts end in the same plane, or a plate lies flat on a face. Raise or sink one by a millimetre.'],
  ],
  [
    /^(keeps-outline|undersize)$/,
    ['A part that shapes the outline is left out at this detail, or a thin part collapsed. Keep it, with fewer sides.'],
  ],
  [
    /^(adds-no-bulk|oversize)$/,
    ['A dimension depends on kit.detail. Detail may add density, but must not move the shape.'],
  ],
  [
    /^normals-facing-in$/,
    [
      'The surface folds back on itself: a displacement is larger than the spacing of the vertices, or a tube bends tighter than its radius.',
    ],
  ],
  [/^(non-unit|tangents-wrong|uv-collapsed)$/, ['Slivers, or surface coordinates that do not change across a face.']],
  [
    /^uv-(stretched-.*|even-density)$/,
    ['Long slivers, or copies of a part at different scales, which share one island. Keep quads near square.'],
  ],
  [
    /^uv-tiny-islands$/,
    ['A rim or a cap is too thin to cover 4 texels. Thicken it, or allow a larger page with --atlas or --quality.'],
  ],
  [
    /^(atlas-full|uv-(overlap|gap|border|page-used))$/,
    [
      'There are too many small islands for the page. Give repeated parts as copies, which share theirs, or allow a larger page.',
    ],
  ],
  [/^uv-metres$/, ['A part was scaled after it was made, so its surface coordinates are no longer metres.']],
  [
    /^(sway-at-root|mask-red-spread)$/,
    [
      'Red is constant, or not 0 at the root. On a plant, set vertex.red from the distance along the branch.',
      'On a hard surface, wear comes from the bevels: a shape with no bevelled edge has none.',
    ],
  ],
  [
    /^mask-occlusion-/,
    ["Occlusion rays are too long or too short. Set the plan's occlusionReach to about the size of the hollows."],
  ],
  [
    /^(collider-.*|corrupt-collider)$/,
    [
      "The plan's collision.shapes do not match the mesh, or collision.ignore leaves out a large part.",
      'Many moving parts share the 48 colliders, so that each gets too few.',
    ],
  ],
  [
    /^colour-/,
    ['A colour of the surface or the palette is too near black or white, or the surface has one plain layer.'],
  ],
  [/^normal-/, ["A layer's relief is 0, too strong, or of the wrong sign."]],
  [/^ground-/, ["The tile's trimesh is too coarse or too fine for its ground, or its border is not locked."]],
  [/^texel-density/, ['A tile spans too many metres, or the surface is too large for its page. Stack repeated parts.']],
  [/^tile-seam$/, ["A layer's pattern does not repeat across its tile."]],
  [/^material-slots$/, ['There are too many surfaces. Show wear, dirt and paint as layers of one.']],
  [/^two-sided-solids$/, ['Only glass, plants and fauna may be two-sided. Give the part a thickness.']],
  [
    /^corrupt-transform$/,
    ['A socket, an anchor or a pivot in the plan has a position that is not finite, or a direction of zero length.'],
  ],
  [/^boolean-not-solid$/, ['An operand is open, such as a grid or a tube with open ends, or has a NaN in it.']],
  [
    /^sample-missed$/,
    [
      'The ray starts past the surface, or the shape has changed with the seed or the detail. Aim from outside, at its middle.',
    ],
  ],
  [
    /^(frame-flips|frame-collapse)$/,
    ['A bone turns too far for the width over which its weight fades, or no ring of vertices lies in that width.'],
  ],
  [
    /^loop-ends$/,
    ["A clip's posture at phase 1 is not that at 0: give each wave and each spin a whole number of turns."],
  ],
  [/^corrupt-motion$/, ["A clip's posture, a bone's position or a vertex's weight is not finite."]],
  [/^(bone-count|vat-size)$/, ['The plan has too many bones, or its clips too many frames for so many vertices.']],
  [/^(skin-weights|bind-pose)$/, [ENGINE_BUG]],
  [
    /^(bad-clip|bad-skeleton|unknown-bone)$/,
    ["The plan's bones or the archetype's clips are wrong as the message says."],
  ],
  [/^(bad-shape|unknown-surface|unknown-pivot)$/, ['The kit refused the call that the message describes.']],
  [/^bad-(plan|surface)$/, ['The archetype returned what the message describes.']],
  [
    /^arena-full$/,
    [
      'A count, or the cell of an implicit surface, asks for millions of vertices.',
      'Each method of a shape makes a copy, so a long loop over one large shape fills the arena. Use copies.',
    ],
  ],
  [
    /^timeout$/,
    [
      'A loop in the archetype never ends for this seed, such as a search for a free place.',
      'The machine is overloaded, or --timeout is too short.',
    ],
    ARCHETYPE_STAGES,
  ],
  [
    /^timeout$/,
    ['The machine is overloaded, or --timeout is too short: the timeline shows where the time went.', ENGINE_BUG],
  ],
  [/^worker-died$/, ['The worker ran out of memory, or code called process.exit, or threw outside the bake.']],
  [/^exception$/, ["The archetype's code threw: see the stack."], ARCHETYPE_STAGES],
  [/^exception$/, ["The archetype's clips, or a posture of one, threw: see the stack.", ENGINE_BUG], ['assemble']],
  [/^exception$/, ['The disk is full, or the output folder cannot be written.'], ['write']],
  [/^exception$/, ["A surface's pattern or painter, or an archetype's gate, threw: see the stack.", ENGINE_BUG]],
];

/** What usually causes a failure, the likeliest first. */
export function causesOf(code: string, stage: Stage | undefined, isMesh = false): string[] {
  const [, causes = []] =
    [...(isMesh ? MESH_CAUSES : []), ...CAUSES].find(
      ([codes, , stages]) => codes.test(code) && (stages?.includes(stage ?? 'emit') ?? true),
    ) ?? [];
  const fromArchetype =
    !isMesh && stage === 'decimate' && /^(non-finite|empty|bad-shape|repeated-point|exception|degenerate)$/.test(code);
  return fromArchetype ? [LOW_DETAIL, ...causes] : [...causes];
}
