using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Meshkiln.Core
{
    static class ClipReader
    {
        /// <param name="animated">The nodes that have a vertex animation, whose frame the clip also drives.</param>
        public static Clip Read(Glb glb, Json about, Asset asset, Node[] animated)
        {
            var clip = new Clip { Name = about["name"].Text, Seconds = about["seconds"].Float, Frames = about["frames"].Int };
            Validation.CheckName(clip.Name, "");
            var source = glb.Json.List("animations").Find(animation => animation["name"].Text == clip.Name)
                ?? throw new InvalidDataException($"it is damaged: the clip {clip.Name} has no keys");
            clip.Curves = source["channels"].Items.SelectMany(channel => CurvesOf(glb, source, channel, asset)).ToList();
            var first = about["firstFrame"].Float;
            var rate = clip.Frames / clip.Seconds;
            clip.Curves.AddRange(animated.Select(node => Ramp(clip, node, "_Frame", first, first + clip.Frames)));
            clip.Curves.AddRange(animated.Select(node => Ramp(clip, node, "_FrameRate", rate, rate)));
            return clip;
        }

        static Curve Ramp(Clip clip, Node node, string property, float from, float to) => new Curve
        {
            Path = node.Path,
            Property = $"material.{property}",
            IsOnRenderer = true,
            Times = new[] { 0, clip.Seconds },
            Values = new[] { from, to },
        };

        /// <summary>Unity's name for each number of a key.</summary>
        static string[] PropertiesOf(string path, Node node, Asset asset)
        {
            if (path == "weights")
                return node.Mesh < 0 ? new string[0] : asset.Meshes[node.Mesh].BlendShapes.Select(shape => $"blendShape.{shape.Name}").ToArray();
            var property = path == "rotation" ? "m_LocalRotation" : path == "scale" ? "m_LocalScale" : "m_LocalPosition";
            return (path == "rotation" ? "xyzw" : "xyz").Select(axis => $"{property}.{axis}").ToArray();
        }

        static float[] KeysOf(Glb glb, string path, Json output)
        {
            if (path == "weights") return glb.Floats(output, 1).Select(weight => Reader.WholeShape * weight).ToArray();
            if (path == "rotation") return Mirror.Rotations(glb.Floats(output, 4));
            return path == "scale" ? glb.Floats(output, 3) : Mirror.Points(glb.Floats(output, 3));
        }

        static IEnumerable<Curve> CurvesOf(Glb glb, Json animation, Json channel, Asset asset)
        {
            var name = glb.Json["nodes"].At(channel["target"]["node"])["name"].Text;
            var node = asset.Nodes.Find(each => each.Name == name);
            var sampler = animation["samplers"].At(channel["sampler"]);
            var path = channel["target"]["path"].Text;
            var properties = node == null ? new string[0] : PropertiesOf(path, node, asset);
            var times = glb.Floats(sampler["input"], 1);
            var keys = KeysOf(glb, path, sampler["output"]);
            if (!properties.Any() || keys.Length != times.Length * properties.Length || !Validation.AreFinite(times.Concat(keys)))
                throw new InvalidDataException($"it is damaged: the keys of {name} are not sound");
            return properties.Select((property, axis) => new Curve
            {
                Path = node.Path,
                Property = property,
                IsBlendShape = path == "weights",
                IsStepped = sampler.Find("interpolation")?.Text == "STEP",
                Times = times,
                Values = keys.Where((_, at) => at % properties.Length == axis).ToArray(),
            });
        }
    }
}
