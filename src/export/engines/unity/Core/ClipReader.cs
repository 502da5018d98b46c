using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Meshkiln.Core
{
    static class ClipReader
    {
        /// <param name="animated">The nodes that have a vertex animation, whose frame the clip also drives.</param>
        public static Clip Read(Glb glb, Json about, List<Node> nodes, Node[] animated)
        {
            var clip = new Clip { Name = about["name"].Text, Seconds = about["seconds"].Float, Frames = about["frames"].Int };
            Validation.CheckName(clip.Name, "");
            var source = glb.Json.List("animations").Find(animation => animation["name"].Text == clip.Name)
                ?? throw new InvalidDataException($"it is damaged: the clip {clip.Name} has no keys");
            clip.Curves = source["channels"].Items.SelectMany(channel => CurvesOf(glb, source, channel, nodes)).ToList();
            var first = about["firstFrame"].Float;
            clip.Curves.AddRange(animated.Select(node => new Curve
            {
                Path = node.Path,
                Property = "material._Frame",
                IsOnRenderer = true,
                Times = new[] { 0, clip.Seconds },
                Values = new[] { first, first + clip.Frames },
            }));
            return clip;
        }

        static IEnumerable<Curve> CurvesOf(Glb glb, Json animation, Json channel, List<Node> nodes)
        {
            var name = glb.Json["nodes"].At(channel["target"]["node"])["name"].Text;
            var node = nodes.Find(each => each.Name == name);
            var sampler = animation["samplers"].At(channel["sampler"]);
            var turns = channel["target"]["path"].Text == "rotation";
            var width = turns ? 4 : 3;
            var times = glb.Floats(sampler["input"], 1);
            var keys = turns ? Mirror.Rotations(glb.Floats(sampler["output"], 4)) : Mirror.Points(glb.Floats(sampler["output"], 3));
            if (node == null || keys.Length != times.Length * width || !Validation.AreFinite(times.Concat(keys)))
                throw new InvalidDataException($"it is damaged: the keys of {name} are not sound");
            return Enumerable.Range(0, width).Select(axis => new Curve
            {
                Path = node.Path,
                Property = (turns ? "m_LocalRotation." : "m_LocalPosition.") + "xyzw"[axis],
                Times = times,
                Values = keys.Where((_, at) => at % width == axis).ToArray(),
            });
        }
    }
}
