using System;
using System.Collections.Generic;
using System.Linq;

namespace Meshkiln.Core
{
    /// <summary>The names are those of Unity's VertexAttribute, and the order is the one that it demands.</summary>
    public enum Usage { Position, Normal, Tangent, Color, TexCoord0, TexCoord1, TexCoord3, TexCoord4, TexCoord5, TexCoord6, TexCoord7, BlendWeight, BlendIndices }

    /// <summary>The names are those of Unity's VertexAttributeFormat.</summary>
    public enum Format { Float32, Float16, UNorm8, UInt32 }

    /// <summary>One attribute of every vertex.</summary>
    public sealed class Channel
    {
        public Usage Usage;
        public int Width;
        /// <summary>Floats, the bits of 16-bit floats, bytes or integers.</summary>
        public Array Values;

        public Format Format => Values is float[] ? Format.Float32 : Values is ushort[] ? Format.Float16 : Values is byte[] ? Format.UNorm8 : Format.UInt32;
        public int Bytes => Width * (Format == Format.UNorm8 ? 1 : Format == Format.Float16 ? 2 : 4);
        /// <summary>Skinning wants what it moves in the first stream, and its weights in the third.</summary>
        public int Stream => Usage <= Usage.Tangent ? 0 : Usage < Usage.BlendWeight ? 1 : 2;
    }

    public sealed class SubMesh
    {
        public string Material;
        public int IndexStart, IndexCount, FirstVertex, VertexCount;
    }

    /// <summary>Offsets for every vertex.</summary>
    public sealed class BlendShape
    {
        public string Name;
        public float[] Positions, Normals;
    }

    public sealed class Geometry
    {
        public string Name;
        public readonly List<Channel> Channels = new List<Channel>();
        public readonly List<SubMesh> SubMeshes = new List<SubMesh>();
        public readonly List<BlendShape> BlendShapes = new List<BlendShape>();
        public int[] Indices;
        /// <summary>It holds whatever the shader does to the vertices.</summary>
        public Box Bounds;
        /// <summary>A matrix for each bone, by columns; null where it has no skin.</summary>
        public float[] BindPoses;
        /// <summary>A readable mesh has a second copy in a build's memory, and is never compressed.</summary>
        public bool MustStayReadable;

        public int VertexCount => Channels[0].Values.Length / 3;
        public int StreamCount => Channels.Last().Stream + 1;
        public bool HasWideIndices => VertexCount > ushort.MaxValue;

        public T[] Find<T>(Usage usage) => (T[])Channels.Find(channel => channel.Usage == usage)?.Values;

        public void Add(Usage usage, int width, Array values) =>
            Channels.Add(new Channel { Usage = usage, Width = width, Values = values });

        public byte[] VertexBuffer(int stream)
        {
            var channels = Channels.FindAll(channel => channel.Stream == stream);
            var stride = channels.Sum(channel => channel.Bytes);
            var buffer = new byte[stride * VertexCount];
            var offset = 0;
            foreach (var channel in channels)
            {
                var bytes = channel.Bytes;
                for (var vertex = 0; vertex < VertexCount; vertex++)
                    Buffer.BlockCopy(channel.Values, vertex * bytes, buffer, vertex * stride + offset, bytes);
                offset += bytes;
            }
            return buffer;
        }

        public byte[] IndexBuffer()
        {
            var values = HasWideIndices ? (Array)Indices : Indices.Select(index => (ushort)index).ToArray();
            var buffer = new byte[Buffer.ByteLength(values)];
            Buffer.BlockCopy(values, 0, buffer, 0, buffer.Length);
            return buffer;
        }
    }
}
