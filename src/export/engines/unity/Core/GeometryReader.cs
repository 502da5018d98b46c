using System;
using System.IO;
using System.Linq;

namespace Meshkiln.Core
{
    /// <summary>Joins a glTF mesh's primitives into one mesh, with a submesh for each.</summary>
    static class GeometryReader
    {
        const int ShaderStreams = 3;

        /// <param name="skin">That of the nodes that draw it, or null.</param>
        public static Geometry Read(Glb glb, Json mesh, Json skin)
        {
            var geometry = new Geometry { Name = mesh["name"].Text };
            var primitives = mesh["primitives"].Items;
            var attributes = primitives.Select(primitive => primitive["attributes"]).ToArray();
            var counts = attributes.Select(each => glb.Json["accessors"].At(each["POSITION"])["count"].Int).ToArray();
            Func<string, int, float[]> floats = (name, width) => attributes.SelectMany(each => glb.Floats(each[name], width)).ToArray();

            geometry.Add(Usage.Position, 3, Mirror.Points(floats("POSITION", 3)));
            geometry.Add(Usage.Normal, 3, Mirror.Points(floats("NORMAL", 3)));
            geometry.Add(Usage.Tangent, 4, Mirror.Tangents(floats("TANGENT", 4)));
            geometry.Add(Usage.Color, 4, attributes.SelectMany(each => glb.Bytes(each["COLOR_0"], 4)).ToArray());
            geometry.Add(Usage.TexCoord0, 2, Mirror.Uvs(floats("TEXCOORD_0", 2)));
            geometry.Add(Usage.TexCoord1, 2, Mirror.Uvs(floats("TEXCOORD_1", 2)));
            // Unity keeps the third set for realtime lightmaps.
            for (var stream = 0; stream < ShaderStreams; stream++)
            {
                var set = 2 + 2 * stream;
                if (attributes.Any(each => each.Find($"TEXCOORD_{set}") != null))
                    geometry.Add(Halves.OfStream(stream), 4, attributes.SelectMany((each, at) => Stream(glb, each, set, counts[at])).ToArray());
            }
            if (attributes.Any(each => each.Find("JOINTS_0") != null))
            {
                if (skin == null) throw new InvalidDataException("it is damaged: a mesh has joints, and there is no skin");
                AddSkin(geometry, floats("WEIGHTS_0", 4), attributes.SelectMany(each => glb.Joints(each["JOINTS_0"])).ToArray());
                geometry.BindPoses = Mirror.Matrices(glb.Floats(skin["inverseBindMatrices"], 16));
            }
            Func<int, string, float[]> offsets = (target, name) => Mirror.Points(primitives
                .SelectMany(each => each.List("targets").Skip(target).Take(1)).SelectMany(each => glb.Floats(each[name], 3)).ToArray());
            geometry.BlendShapes.AddRange((mesh.Find("extras")?["targetNames"].Texts ?? new string[0]).Select((name, at) =>
                new BlendShape { Name = name, Positions = offsets(at, "POSITION"), Normals = offsets(at, "NORMAL") }));

            var corners = primitives.Select(primitive => Mirror.Triangles(glb.Indices(primitive["indices"]))).ToArray();
            geometry.SubMeshes.AddRange(primitives.Select((primitive, at) => new SubMesh
            {
                Material = glb.Json["materials"].At(primitive["material"])["name"].Text,
                IndexStart = corners.Take(at).Sum(each => each.Length),
                IndexCount = corners[at].Length,
                FirstVertex = counts.Take(at).Sum(),
                VertexCount = counts[at],
            }));
            geometry.Indices = corners.SelectMany((each, at) => each.Select(index => index + geometry.SubMeshes[at].FirstVertex)).ToArray();
            geometry.Bounds = BoundsOf(geometry);
            return geometry;
        }

        public static Geometry Hull(Json collider)
        {
            // Physics reads a collider's mesh again where its object is mirrored or skewed.
            var hull = new Geometry { Name = collider["name"].Text, Indices = Mirror.Triangles(collider["indices"].Ints), MustStayReadable = true };
            hull.Add(Usage.Position, 3, Mirror.Points(collider["positions"].Floats));
            hull.SubMeshes.Add(new SubMesh { IndexCount = hull.Indices.Length, VertexCount = hull.VertexCount });
            hull.Bounds = BoundsOf(hull);
            return hull;
        }

        /// <summary>Two sets of coordinates, joined. The shader reads them in glTF's space, so they are not mirrored.</summary>
        static float[] Stream(Glb glb, Json attributes, int set, int count)
        {
            var joined = new float[count * 4];
            if (attributes.Find($"TEXCOORD_{set}") == null) return joined;
            for (var half = 0; half < 2; half++)
            {
                var values = glb.Floats(attributes[$"TEXCOORD_{set + half}"], 2);
                if (values.Length != count * 2) throw new InvalidDataException("it is damaged: a stream has the wrong length");
                for (var at = 0; at < values.Length; at++) joined[at / 2 * 4 + half * 2 + at % 2] = values[at];
            }
            return joined;
        }

        /// <summary>Lower skin qualities keep a vertex's first weights, so the heaviest go first.</summary>
        static void AddSkin(Geometry geometry, float[] weights, int[] joints)
        {
            if (weights.Length != joints.Length) throw new InvalidDataException("it is damaged: a skin's weights do not match its joints");
            var order = Enumerable.Range(0, weights.Length).OrderBy(at => at / 4).ThenByDescending(at => weights[at]).ToArray();
            geometry.Add(Usage.BlendWeight, 4, order.Select(at => weights[at]).ToArray());
            geometry.Add(Usage.BlendIndices, 4, order.Select(at => joints[at]).ToArray());
        }

        static Box BoundsOf(Geometry geometry)
        {
            var positions = geometry.Find<float>(Usage.Position);
            var sway = geometry.Find<float>(Usage.TexCoord3)?.Where((_, at) => at % 4 == 0).DefaultIfEmpty().Max() ?? 0;
            var reach = sway + geometry.BlendShapes.Sum(shape => shape.Positions.DefaultIfEmpty().Max(offset => Math.Abs(offset)));
            var axes = Enumerable.Range(0, 3).Select(axis => positions.Where((_, at) => at % 3 == axis).DefaultIfEmpty()).ToArray();
            return new Box
            {
                Min = axes.Select(values => values.Min() - reach).ToArray(),
                Max = axes.Select(values => values.Max() + reach).ToArray(),
            };
        }
    }
}
