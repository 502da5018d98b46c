using System.Linq;

namespace Meshkiln.Core
{
    /// <summary>From glTF's right-handed space to Unity's left-handed one, by negating x. Each takes a list of values.</summary>
    static class Mirror
    {
        public static float[] Points(float[] values) => Signed(values, -1, 1, 1);

        public static float[] Rotations(float[] values) => Signed(values, 1, -1, -1, 1);

        /// <summary>The mirror reverses a cross product, so the handedness changes too.</summary>
        public static float[] Tangents(float[] values) => Signed(values, -1, 1, 1, -1);

        public static float[] Matrices(float[] values) => Signed(values, 1, -1, -1, -1, -1, 1, 1, 1, -1, 1, 1, 1, -1, 1, 1, 1);

        /// <summary>Unity's v grows upward.</summary>
        public static float[] Uvs(float[] values) => values.Select((value, at) => at % 2 == 0 ? value : 1 - value).ToArray();

        public static int[] Triangles(int[] corners)
        {
            var turned = (int[])corners.Clone();
            for (var at = 0; at + 2 < corners.Length; at += 3)
            {
                turned[at + 1] = corners[at + 2];
                turned[at + 2] = corners[at + 1];
            }
            return turned;
        }

        static float[] Signed(float[] values, params int[] signs) =>
            values.Select((value, at) => value * signs[at % signs.Length]).ToArray();
    }
}
