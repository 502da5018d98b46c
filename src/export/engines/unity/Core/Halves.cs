using System;
using System.Linq;

namespace Meshkiln.Core
{
    /// <summary>
    /// A build may round the UV channels of an unreadable mesh to 16-bit floats. So what our shader reads from them is
    /// stored in 16 bits already, and a number that needs more is two, which mkJoinHalves in Input.hlsl adds.
    /// </summary>
    static class Halves
    {
        /// <summary>Each whole number up to this is exact in 16 bits.</summary>
        const int WholeNumbers = 2048;
        const int FractionBits = 10, LeastExponent = -14;
        const double Largest = 65504;

        static readonly Usage[] Streams = { Usage.TexCoord3, Usage.TexCoord5, Usage.TexCoord6 };

        public static Usage OfStream(int stream) => Streams[stream];

        /// <summary>Whether rounding could move one of a mesh's remaining coordinates by more than 1/2048.</summary>
        public static bool WouldSpoil(Geometry mesh) => mesh.Channels
            .Where(channel => channel.Usage == Usage.TexCoord0 || channel.Usage == Usage.TexCoord1)
            .Any(channel => (channel.Values as float[])?.Any(value => Math.Abs(value) > 2) ?? false);

        public static void Pack(Geometry mesh)
        {
            var streams = Streams.Select(mesh.Find<float>).ToArray();
            float[] motion = streams[0], pattern = streams[1], broad = streams[2];
            if (motion == null) return;
            var rests = pattern == null ? new float[motion.Length] : RestsOf(pattern);
            for (var at = 0; at < motion.Length; at += 4)
            {
                rests[at + 3] = (int)motion[at + 1] / WholeNumbers;
                motion[at + 1] %= WholeNumbers;
            }
            Put(mesh, Usage.TexCoord3, motion);
            Put(mesh, Usage.TexCoord7, rests);
            if (pattern != null) Put(mesh, Usage.TexCoord5, pattern);
            if (broad == null) return;
            Put(mesh, Usage.TexCoord6, broad);
            // Unity puts a skin's last positions here, in the motion vectors' pass, which has no use for these.
            Put(mesh, Usage.TexCoord4, RestsOf(broad));
            // A mesh with layers has its coordinates in metres.
            var uvs = mesh.Find<float>(Usage.TexCoord0);
            var uvRests = RestsOf(uvs);
            Put(mesh, Usage.TexCoord0, Enumerable.Range(0, 2 * uvs.Length).Select(at => (at % 4 < 2 ? uvs : uvRests)[at / 4 * 2 + at % 2]).ToArray());
        }

        static void Put(Geometry mesh, Usage usage, float[] values)
        {
            mesh.Channels.RemoveAll(channel => channel.Usage == usage);
            mesh.Add(usage, 4, values.Select(BitsOf).ToArray());
            mesh.Channels.Sort((one, other) => one.Usage - other.Usage);
        }

        static float[] RestsOf(float[] values) => values.Select(value => (float)(value - ValueOf(BitsOf(value)))).ToArray();

        static ushort BitsOf(float value)
        {
            var size = Math.Min(Math.Abs((double)value), Largest);
            var exponent = Math.Max(LeastExponent, (int)(BitConverter.DoubleToInt64Bits(size) >> 52) - 1023);
            var steps = (int)Math.Round(size * Math.Pow(2, FractionBits - exponent));
            // The leading one of `steps` carries into the exponent's bits.
            return (ushort)((value < 0 ? 0x8000 : 0) + ((exponent - LeastExponent) << FractionBits) + steps);
        }

        static double ValueOf(ushort bits)
        {
            var size = bits & 0x7fff;
            var above = Math.Max(0, (size >> FractionBits) - 1);
            return (bits == size ? 1 : -1) * (size - (above << FractionBits)) * Math.Pow(2, above + LeastExponent - FractionBits);
        }
    }
}
