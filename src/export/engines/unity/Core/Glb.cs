using System;
using System.IO;
using System.Linq;
using System.Text;

namespace Meshkiln.Core
{
    /// <summary>As much of a GLB as `meshkiln export` writes: one buffer, and no accessor that is sparse or interleaved.</summary>
    sealed class Glb
    {
        public const int Byte = 5121, UShort = 5123, UInt = 5125, Float = 5126;
        const int JsonStart = 20, ChunkHeader = 8;

        public readonly Json Json;
        readonly byte[] bytes;
        readonly int binaryStart;

        public Glb(byte[] bytes)
        {
            this.bytes = bytes;
            if (bytes.Length < JsonStart || Encoding.ASCII.GetString(bytes, 0, 4) != "glTF")
                throw new InvalidDataException("it is not a file of `meshkiln export`; if Git LFS holds it, pull it");
            var jsonLength = BitConverter.ToInt32(bytes, 12);
            if (BitConverter.ToInt32(bytes, 8) != bytes.Length || jsonLength < 0 || jsonLength > bytes.Length - JsonStart)
                throw new InvalidDataException("it is cut off or damaged: its length is wrong");
            Json = Json.Parse(Encoding.UTF8.GetString(bytes, JsonStart, jsonLength));
            binaryStart = JsonStart + jsonLength + ChunkHeader;
        }

        public float[] Floats(Json index, int width) => Read<float>(index, Float, width, 4);
        public int[] Indices(Json index) => Read<int>(index, UInt, 1, 4);
        public byte[] Bytes(Json index, int width) => Read<byte>(index, Byte, width, 1);

        public int[] Joints(Json index) => Json["accessors"].At(index)["componentType"].Int == UShort
            ? Read<ushort>(index, UShort, 4, 2).Select(joint => (int)joint).ToArray()
            : Bytes(index, 4).Select(joint => (int)joint).ToArray();

        T[] Read<T>(Json index, int componentType, int width, int componentBytes)
        {
            var accessor = Json["accessors"].At(index);
            var view = Json["bufferViews"].At(accessor["bufferView"]);
            var start = (long)binaryStart + (view.Find("byteOffset")?.Int ?? 0) + (accessor.Find("byteOffset")?.Int ?? 0);
            var length = (long)accessor["count"].Int * width * componentBytes;
            var type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : $"VEC{width}";
            var isPacked = (view.Find("byteStride")?.Int ?? width * componentBytes) == width * componentBytes;
            if (accessor["componentType"].Int != componentType || accessor["type"].Text != type || !isPacked)
                throw new InvalidDataException($"it is damaged: accessor {index.Int} has the wrong layout");
            if (start < binaryStart || length < 0 || start + length > bytes.Length)
                throw new InvalidDataException($"it is damaged: accessor {index.Int} lies outside the file");
            var values = new T[length / componentBytes];
            Buffer.BlockCopy(bytes, (int)start, values, 0, (int)length);
            return values;
        }
    }
}
