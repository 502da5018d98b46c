using System.Collections.Generic;
using System.Linq;

// All that a .meshkiln file holds, in Unity's space and ready for its API. Nothing in this assembly needs Unity to run.
namespace Meshkiln.Core
{
    public sealed class Asset
    {
        public string Id;
        /// <summary>It holds every sway and every frame.</summary>
        public Box Bounds;
        /// <summary>Metres. The levels' shares of the screen are shares of this.</summary>
        public float Size;
        /// <summary>Parents come before their children.</summary>
        public List<Node> Nodes;
        public Geometry[] Meshes;
        public Level[] Levels;
        public Shape[] Colliders;
        public Socket[] Sockets;
        public Clip[] Clips;
        public Dictionary<string, Look> Materials;
    }

    public sealed class Box
    {
        public float[] Min, Max;
    }

    public class Placed
    {
        public string Name;
        /// <summary>A node's name; empty under the root.</summary>
        public string Parent;
        public float[] Position, Rotation, Scale;
    }

    public sealed class Node : Placed
    {
        /// <summary>From the root, as a clip names it.</summary>
        public string Path;
        /// <summary>Its place in the asset's meshes, or -1.</summary>
        public int Mesh;
        /// <summary>The names of its skin's nodes; empty where it has none.</summary>
        public string[] Bones;
        /// <summary>Of its mesh's blend shapes at rest, from 0 to 100.</summary>
        public float[] Weights;
    }

    public sealed class Level
    {
        public string Name;
        public string[] Nodes;
        public int Budget;
        public float ScreenHeight, FadeWidth;
    }

    public sealed class Shape : Placed
    {
        /// <summary>box, sphere, capsule, convex or trimesh.</summary>
        public string Type;
        public string Layer;
        public bool IsTrigger;
        public float[] Size;
        public float Radius;
        /// <summary>From tip to tip, along y.</summary>
        public float Height;
        public Geometry Hull;
    }

    public sealed class Socket
    {
        public string Name, Type;
        public string[] Mates;
        public bool IsHidden;
    }

    public sealed class Clip
    {
        public string Name;
        public float Seconds;
        public int Frames;
        public List<Curve> Curves;
    }

    /// <summary>One number, which goes straight from key to key, or holds until the next.</summary>
    public sealed class Curve
    {
        public string Path, Property;
        public bool IsOnRenderer, IsBlendShape, IsStepped;
        public float[] Times, Values;

        /// <summary>From one key to the next; 0 beyond the ends. Unity takes an infinite one for a step.</summary>
        public float Slope(int key) =>
            key < 0 || key + 1 >= Times.Length ? 0
            : IsStepped ? float.PositiveInfinity
            : (Values[key + 1] - Values[key]) / (Times[key + 1] - Times[key]);
    }

    public sealed class Look
    {
        /// <summary>From the file's folder.</summary>
        public string Path;
        public int Queue;
        /// <summary>Five vectors for each layer.</summary>
        public float[] Layers;
        public Setup Ours, Stock;
    }

    public sealed class Setup
    {
        public string Shader;
        public string[] Keywords;
        public float Tiling;
        public Dictionary<string, float> Floats;
        public Dictionary<string, float[]> Vectors;
        public Dictionary<string, Map> Maps;

        /// <summary>Its shader moves vertices, so it needs motion vectors even where its object stands still.</summary>
        public bool Moves => Keywords.Contains("MK_VAT") || (Floats.ContainsKey("_Sways") && Floats["_Sways"] > 0);
    }

    public sealed class Map
    {
        /// <summary>From the file's folder.</summary>
        public string Path;
        /// <summary>color, cutout, normal, data, fine or exact.</summary>
        public string Kind;
        /// <summary>Above 0 on a texture array.</summary>
        public int Slices;
        /// <summary>Along u and v: repeat, clamp or mirror.</summary>
        public string[] Wrap;
        public bool IsNearest;

        public bool IsSrgb => Kind == "color" || Kind == "cutout";
        public bool IsExact => Kind == "exact";
    }
}
