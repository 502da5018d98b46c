using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Meshkiln.Core
{
    /// <summary>A .meshkilnscene file, in Unity's space. Colours are linear.</summary>
    public sealed class Layout
    {
        const int LatestFormat = 1;
        const int PoseFloats = 8;

        public sealed class Kind
        {
            public string Id;
            /// <summary>Whether its Animator runs from the start.</summary>
            public bool Plays;
            /// <summary>In its own space. Null where it casts no light.</summary>
            public float[] GlowPosition, GlowColor;
            public float GlowReach;
        }

        public sealed class Placement
        {
            /// <summary>Its place among the kinds.</summary>
            public int Kind;
            public float[] Position, Rotation;
            public float Scale;
        }

        public sealed class Cell
        {
            public string Name;
            public Placement[] Placements;
        }

        public sealed class View
        {
            public string Name;
            public float[] Position, Target;
        }

        public string Id;
        public float FieldOfView, Reach, LodBias, LampReach;
        public float[] Sun, Lamp, Current;
        /// <summary>By name: the vectors of Water.hlsl.</summary>
        public Dictionary<string, float[]> Vectors;
        public Kind[] Kinds;
        public Cell[] Cells;
        public View[] Route, Views;

        /// <summary>Throws an InvalidDataException, with the cause, where the text is not one that may be saved.</summary>
        public static Layout Read(string text)
        {
            var json = Json.Parse(text);
            var format = json.Find("format")?.Int ?? 0;
            if (format < 1 || format > LatestFormat)
                throw new InvalidDataException("another version of meshkiln wrote it; export it again");
            var water = json["water"];
            var layout = new Layout
            {
                Id = NameOf(json["id"]),
                FieldOfView = json["fieldOfView"].Float,
                Reach = json["reach"].Float,
                LodBias = json["lodBias"].Float,
                LampReach = water["lampReach"].Float,
                Sun = Floats(water["sun"], 3),
                Lamp = Floats(water["lamp"], 3),
                Current = Point(water["current"]),
                Vectors = json["vectors"].Fields.ToDictionary(field => field.Key, field => Floats(field.Value, 4)),
                Kinds = json["assets"].Items.Select(KindOf).ToArray(),
                Cells = json["cells"].Items.Select(cell => CellOf(cell, json["assets"])).ToArray(),
                Route = json["route"].Items.Select(ViewOf).ToArray(),
                Views = json["views"].Items.Select(ViewOf).ToArray(),
            };
            layout.Vectors["_WaterToSun"][0] = -json["vectors"]["_WaterToSun"].Floats[0];
            return layout;
        }

        static Kind KindOf(Json asset)
        {
            var kind = new Kind { Id = NameOf(asset["id"]), Plays = asset["clip"].Text != "" };
            var glow = asset.Find("glow");
            if (glow == null) return kind;
            kind.GlowPosition = Point(glow["position"]);
            kind.GlowColor = Floats(glow["color"], 3);
            kind.GlowReach = glow["reach"].Float;
            return kind;
        }

        static Cell CellOf(Json cell, Json assets)
        {
            var placed = cell["placed"].Items;
            var poses = Floats(cell["poses"], PoseFloats * placed.Count);
            Func<int, int, float[]> slice = (first, count) => new ArraySegment<float>(poses, first, count).ToArray();
            var placements = placed.Select((kind, at) => new Placement
            {
                Kind = assets.Items.IndexOf(assets.At(kind)),
                Position = Mirror.Points(slice(PoseFloats * at, 3)),
                Rotation = Mirror.Rotations(slice(PoseFloats * at + 3, 4)),
                Scale = poses[PoseFloats * at + 7],
            });
            return new Cell { Name = cell["name"].Text, Placements = placements.ToArray() };
        }

        static View ViewOf(Json camera) =>
            new View { Name = camera["name"].Text, Position = Point(camera["position"]), Target = Point(camera["target"]) };

        static float[] Point(Json list) => Mirror.Points(Floats(list, 3));

        static float[] Floats(Json list, int count) =>
            list.Items.Count == count ? list.Floats : throw new InvalidDataException($"it is damaged: a list does not hold {count} numbers");

        /// <summary>It goes into a path.</summary>
        static string NameOf(Json id) =>
            Regex.IsMatch(id.Text, @"^\w+$") ? id.Text : throw new InvalidDataException($"it is damaged: {id.Text} is no id");
    }
}
