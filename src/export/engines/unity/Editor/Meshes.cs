using System;
using System.Linq;
using Meshkiln.Core;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;

namespace Meshkiln.Editor
{
    static class Meshes
    {
        public static Vector3 Vector(float[] values) => new Vector3(values[0], values[1], values[2]);

        public static Bounds BoundsOf(Box box) =>
            new Bounds((Vector(box.Min) + Vector(box.Max)) / 2, Vector(box.Max) - Vector(box.Min));

        public static Mesh Save(Geometry geometry, Folder folder) =>
            folder.Save($"meshes/{geometry.Name}.mesh", () => new Mesh(), mesh => Fill(mesh, geometry));

        /// <summary>Nothing is recalculated: the normals, tangents and bounds are the baker's.</summary>
        static void Fill(Mesh mesh, Geometry geometry)
        {
            SetReadable(mesh, true);
            var bounds = BoundsOf(geometry.Bounds);
            var all = Mesh.AllocateWritableMeshData(1);
            var data = all[0];
            data.SetVertexBufferParams(geometry.VertexCount, geometry.Channels.Select(Describe).ToArray());
            for (var stream = 0; stream < geometry.StreamCount; stream++)
                data.GetVertexData<byte>(stream).CopyFrom(geometry.VertexBuffer(stream));
            data.SetIndexBufferParams(geometry.Indices.Length, geometry.HasWideIndices ? IndexFormat.UInt32 : IndexFormat.UInt16);
            data.GetIndexData<byte>().CopyFrom(geometry.IndexBuffer());
            data.subMeshCount = geometry.SubMeshes.Count;
            for (var at = 0; at < geometry.SubMeshes.Count; at++)
            {
                var part = geometry.SubMeshes[at];
                var range = new SubMeshDescriptor(part.IndexStart, part.IndexCount)
                {
                    firstVertex = part.FirstVertex,
                    vertexCount = part.VertexCount,
                    bounds = bounds,
                };
                data.SetSubMesh(at, range, MeshUpdateFlags.DontRecalculateBounds);
            }
            mesh.ClearBlendShapes();
            mesh.Clear(false);
            Mesh.ApplyAndDisposeWritableMeshData(all, mesh, MeshUpdateFlags.DontRecalculateBounds);
            mesh.name = geometry.Name;
            mesh.bounds = bounds;
            mesh.bindposes = Matrices(geometry.BindPoses ?? new float[0]);
            foreach (var shape in geometry.BlendShapes)
                mesh.AddBlendShapeFrame(shape.Name, Reader.WholeShape, Vectors(shape.Positions), Vectors(shape.Normals), null);
            mesh.RecalculateUVDistributionMetrics();
            SetReadable(mesh, geometry.MustStayReadable || Settings.instance.KeepsMeshesReadable);
        }

        /// <summary>UploadMeshData cannot be undone for the next import, so the saved flag is set.</summary>
        static void SetReadable(Mesh mesh, bool isReadable)
        {
            var saved = new SerializedObject(mesh);
            saved.FindProperty("m_IsReadable").boolValue = isReadable;
            saved.ApplyModifiedPropertiesWithoutUndo();
        }

        static Vector3[] Vectors(float[] values) =>
            Enumerable.Range(0, values.Length / 3).Select(at => new Vector3(values[at * 3], values[at * 3 + 1], values[at * 3 + 2])).ToArray();

        static VertexAttributeDescriptor Describe(Channel channel) =>
            new VertexAttributeDescriptor(Named<VertexAttribute>(channel.Usage), Named<VertexAttributeFormat>(channel.Format), channel.Width, channel.Stream);

        static T Named<T>(Enum ours) => (T)Enum.Parse(typeof(T), ours.ToString());

        static Matrix4x4[] Matrices(float[] values)
        {
            var matrices = new Matrix4x4[values.Length / 16];
            for (var at = 0; at < values.Length; at++) matrices[at / 16][at % 16] = values[at];
            return matrices;
        }
    }
}
