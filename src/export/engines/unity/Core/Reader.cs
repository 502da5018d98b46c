using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Meshkiln.Core
{
    public static class Reader
    {
        const int LatestFormat = 2;
        /// <summary>Unity's weight for the whole of a blend shape.</summary>
        public const float WholeShape = 100;

        /// <summary>Throws an InvalidDataException, with the cause, where the file is not one that may be saved.</summary>
        public static Asset Read(byte[] bytes)
        {
            var glb = new Glb(bytes);
            var about = glb.Json.Find("extras")?.Find("meshkiln");
            var format = about?.Find("format")?.Int ?? 0;
            if (format < 1 || format > LatestFormat)
                throw new InvalidDataException("another version of meshkiln wrote it; export it again");
            var nodes = glb.Json["nodes"];
            var asset = new Asset
            {
                Id = about["id"].Text,
                Bounds = BoundsOf(Mirror.Points(Vector(about["boundsMin"], 3)), Mirror.Points(Vector(about["boundsMax"], 3))),
                Size = about["size"].Float,
                Nodes = new List<Node>(),
                Meshes = glb.Json.List("meshes").Select((mesh, at) =>
                    GeometryReader.Read(glb, mesh, SkinOf(glb, nodes.Items.Find(node => node.Find("mesh")?.Int == at)))).ToArray(),
                Levels = LevelsOf(about),
                Colliders = about["colliders"].Items.Select(ShapeOf).ToArray(),
                Sockets = about["sockets"].Items.Select(SocketOf).ToArray(),
                Materials = about["materials"].Fields.ToDictionary(field => field.Key, field => LookOf(field.Value)),
            };
            foreach (var top in glb.Json["scenes"].At(glb.Json["scene"])["nodes"].Items) AddNode(asset.Nodes, glb, top, null);
            foreach (var node in asset.Nodes)
                node.Weights = about.Find("morphs")?.Find(node.Name)?.Floats.Select(weight => WholeShape * weight).ToArray() ?? new float[0];
            Validation.Check(asset);
            foreach (var mesh in asset.Meshes)
            {
                Halves.Pack(mesh);
                mesh.MustStayReadable = mesh.BindPoses == null && Halves.WouldSpoil(mesh);
            }
            var animated = about["levels"].Items.Where(level => level["hasVat"].Flag).SelectMany(level => level["nodes"].Texts)
                .Select(name => asset.Nodes.Find(node => node.Name == name)).ToArray();
            // A vertex animation is on a level's one node, which stands at the root.
            foreach (var node in animated) asset.Meshes[node.Mesh].Bounds = asset.Bounds;
            asset.Clips = about["clips"].Items.Select(clip => ClipReader.Read(glb, clip, asset, animated)).ToArray();
            return asset;
        }

        static Json SkinOf(Glb glb, Json node) => node?.Find("skin") == null ? null : glb.Json["skins"].At(node["skin"]);

        static float[] Vector(Json values, int length) =>
            values.Items.Count == length ? values.Floats : throw new InvalidDataException("it is damaged: a vector has the wrong length");

        static Box BoundsOf(float[] one, float[] other) =>
            new Box { Min = one.Zip(other, Math.Min).ToArray(), Max = one.Zip(other, Math.Max).ToArray() };

        static T Place<T>(T item, Json source, string parent) where T : Placed
        {
            item.Name = source["name"].Text;
            item.Parent = parent;
            item.Position = source.Find("translation") == null ? new float[3] : Mirror.Points(Vector(source["translation"], 3));
            item.Rotation = source.Find("rotation") == null ? new float[] { 0, 0, 0, 1 } : Mirror.Rotations(Vector(source["rotation"], 4));
            item.Scale = source.Find("scale") == null ? new float[] { 1, 1, 1 } : Vector(source["scale"], 3);
            return item;
        }

        static void AddNode(List<Node> known, Glb glb, Json index, Node parent)
        {
            var nodes = glb.Json["nodes"];
            var source = nodes.At(index);
            var node = Place(new Node(), source, parent?.Name ?? "");
            if (known.Exists(other => other.Name == node.Name)) throw new InvalidDataException($"two nodes are named {node.Name}");
            node.Path = parent == null ? node.Name : $"{parent.Path}/{node.Name}";
            node.Bones = SkinOf(glb, source)?["joints"].Items.Select(joint => nodes.At(joint)["name"].Text).ToArray() ?? new string[0];
            node.Mesh = source.Find("mesh")?.Int ?? -1;
            known.Add(node);
            foreach (var child in source.List("children")) AddNode(known, glb, child, node);
        }

        /// <summary>Unity has no hysteresis. Each level fades out over a band of that width, which ends at its distance.</summary>
        static Level[] LevelsOf(Json about)
        {
            var fillsScreenAt = about["size"].Float / (2 * (float)Math.Tan(about["fieldOfView"].Float * Math.PI / 360));
            var sources = about["levels"].Items;
            return sources.Select((source, at) =>
            {
                var distance = source["distance"].Float;
                var height = fillsScreenAt / distance;
                var before = at == 0 ? 1 : fillsScreenAt / sources[at - 1]["distance"].Float;
                var fadeStart = fillsScreenAt / Math.Max(distance - source["hysteresis"].Float, fillsScreenAt / before);
                return new Level
                {
                    Name = source["name"].Text,
                    Nodes = source["nodes"].Texts,
                    Budget = source["budget"].Int,
                    ScreenHeight = height,
                    FadeWidth = (fadeStart - height) / (before - height),
                };
            }).ToArray();
        }

        static Shape ShapeOf(Json source)
        {
            var shape = Place(new Shape(), source, source["parent"].Text);
            shape.Type = source["type"].Text;
            shape.Layer = source["layer"].Text;
            shape.IsTrigger = source["trigger"].Flag;
            if (shape.Type == "box") shape.Size = Vector(source["size"], 3);
            else if (shape.Type == "convex" || shape.Type == "trimesh") shape.Hull = GeometryReader.Hull(source);
            else shape.Radius = source["radius"].Float;
            if (shape.Type == "capsule") shape.Height = source["height"].Float + 2 * shape.Radius;
            return shape;
        }

        static Socket SocketOf(Json source) =>
            new Socket { Name = source["name"].Text, Type = source["type"].Text, Mates = source["mates"].Texts, IsHidden = source["hidden"].Flag };

        static Look LookOf(Json source) => new Look
        {
            Path = source["path"].Text,
            Queue = source["queue"].Int,
            Layers = source["layers"].Floats,
            Ours = SetupOf(source["ours"]),
            Stock = SetupOf(source["stock"]),
        };

        static Setup SetupOf(Json source) => new Setup
        {
            Shader = source["shader"].Text,
            Keywords = source["keywords"].Texts,
            Tiling = source["tiling"].Float,
            Floats = source["floats"].Fields.ToDictionary(field => field.Key, field => field.Value.Float),
            Vectors = source["vectors"].Fields.ToDictionary(field => field.Key, field => Vector(field.Value, 4)),
            Maps = source["maps"].Fields.ToDictionary(field => field.Key, field => MapOf(field.Value)),
        };

        static Map MapOf(Json source) => new Map
        {
            Path = source["path"].Text,
            Kind = source["kind"].Text,
            Slices = source["slices"].Int,
            Wrap = source.Find("wrap")?.Texts ?? new[] { "repeat", "repeat" },
            IsNearest = source.Find("nearest")?.Flag ?? false,
        };
    }
}
