using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Meshkiln.Core
{
    /// <summary>What must hold before anything is saved. It judges the arrays that Unity will be given, before any are halved.</summary>
    static class Validation
    {
        const string OurShader = "Meshkiln/Surface";
        const double UnitTolerance = 0.005;
        /// <summary>The most that Unity takes in a convex collider.</summary>
        const int MaxHullTriangles = 255;

        static readonly Regex OwnPath = new Regex(@"\A(\.\./)?(materials/MAT_\w+\.mat|textures/TX_\w+\.(png|jpg))\z");

        public static void Check(Asset asset)
        {
            CheckName(asset.Id, "");
            Need(AreFinite(asset.Bounds.Min.Concat(asset.Bounds.Max)) && asset.Size > 0, "its bounds are not sound");
            foreach (var mesh in asset.Meshes) CheckVisual(mesh, asset);
            var nodes = asset.Nodes.ToDictionary(node => node.Name);
            foreach (var name in asset.Nodes.SelectMany(node => node.Bones).Concat(asset.Sockets.Select(socket => socket.Name)))
                Need(nodes.ContainsKey(name), $"{name} is missing");
            foreach (var item in asset.Nodes.Concat<Placed>(asset.Colliders))
            {
                Need(item.Parent == "" || nodes.ContainsKey(item.Parent), $"{item.Name} has no parent");
                Need(AreFinite(item.Position.Concat(item.Scale)) && IsUnit(item.Rotation, 0, 4), $"the pose of {item.Name} is not sound");
            }
            CheckLevels(asset, nodes);
            foreach (var node in asset.Nodes.Where(each => each.Mesh >= 0)) CheckSkin(node, asset.Meshes[node.Mesh]);
            foreach (var collider in asset.Colliders) CheckCollider(collider);
            foreach (var look in asset.Materials.Values)
            {
                foreach (var path in look.Ours.Maps.Values.Concat(look.Stock.Maps.Values).Select(map => map.Path).Concat(new[] { look.Path }))
                    Need(OwnPath.IsMatch(path), $"{path} is no place for a material or a texture");
                foreach (var map in look.Ours.Maps.Values.Concat(look.Stock.Maps.Values))
                    Need(map.Wrap.Length == 2, $"{map.Path} does not say how it wraps");
            }
        }

        /// <summary>Names become those of files.</summary>
        public static void CheckName(string name, string prefix) =>
            Need(Regex.IsMatch(name, $@"\A{prefix}[A-Za-z0-9_]+\z"), $"\"{name}\" is not a name of the form {prefix}letters_and_digits");

        public static bool AreFinite(IEnumerable<float> values) => values.All(value => !float.IsNaN(value) && !float.IsInfinity(value));

        static void Need(bool holds, string cause)
        {
            if (!holds) throw new InvalidDataException(cause);
        }

        static bool IsUnit(float[] values, int start, int length)
        {
            double square = 0;
            for (var at = start; at < start + length; at++) square += values[at] * values[at];
            return Math.Abs(Math.Sqrt(square) - 1) <= UnitTolerance;
        }

        static void CheckLevels(Asset asset, Dictionary<string, Node> nodes)
        {
            Need(asset.Levels.Length == 4, "it does not have four levels");
            var before = 1f;
            foreach (var level in asset.Levels)
            {
                Need(level.ScreenHeight > 0 && level.ScreenHeight < before, $"{level.Name} does not give way after the level before it");
                before = level.ScreenHeight;
                var meshes = level.Nodes.Select(name => nodes.ContainsKey(name) ? nodes[name].Mesh : -1).ToArray();
                Need(meshes.Any() && meshes.All(mesh => mesh >= 0 && mesh < asset.Meshes.Length), $"{level.Name} lacks a mesh");
                var triangles = meshes.Sum(mesh => asset.Meshes[mesh].Indices.Length / 3);
                Need(triangles <= level.Budget, $"{level.Name} has {triangles} triangles, and its budget is {level.Budget}");
            }
            var drawn = asset.Levels.SelectMany(level => level.Nodes).ToList();
            foreach (var node in asset.Nodes) Need(node.Mesh == -1 || drawn.Contains(node.Name), $"{node.Name} is in no level");
        }

        static void CheckCollider(Shape collider)
        {
            CheckName(collider.Name, "COL_");
            Need(new[] { "box", "sphere", "capsule", "convex", "trimesh" }.Contains(collider.Type), $"{collider.Name} is a {collider.Type}");
            if (collider.Hull == null)
            {
                Need(collider.Size?.All(side => side > 0) ?? collider.Radius > 0, $"{collider.Name} has no size");
                return;
            }
            CheckTriangles(collider.Hull);
            Need(collider.Type == "trimesh" || collider.Hull.Indices.Length <= 3 * MaxHullTriangles, $"{collider.Name} has over {MaxHullTriangles} triangles");
        }

        static void CheckTriangles(Geometry mesh)
        {
            foreach (var channel in mesh.Channels)
            {
                Need(channel.Values.Length == channel.Width * mesh.VertexCount, $"{mesh.Name} does not have a {channel.Usage} for each vertex");
                Need(AreFinite(channel.Values as float[] ?? new float[0]), $"{mesh.Name} has a {channel.Usage} that is not finite");
            }
            Need(mesh.SubMeshes.Any(), $"{mesh.Name} has no triangles");
            foreach (var part in mesh.SubMeshes)
            {
                Need(part.IndexCount > 0 && part.IndexCount % 3 == 0, $"{mesh.Name} is not a list of triangles");
                var corners = mesh.Indices.Skip(part.IndexStart).Take(part.IndexCount);
                Need(corners.All(index => index >= part.FirstVertex && index - part.FirstVertex < part.VertexCount), $"{mesh.Name} has an index out of range");
            }
        }

        static void CheckVisual(Geometry mesh, Asset asset)
        {
            CheckName(mesh.Name, "VIS_");
            CheckTriangles(mesh);
            foreach (var part in mesh.SubMeshes) Need(asset.Materials.ContainsKey(part.Material), $"{part.Material} is missing");
            var normals = mesh.Find<float>(Usage.Normal);
            var tangents = mesh.Find<float>(Usage.Tangent);
            var vertices = Enumerable.Range(0, mesh.VertexCount);
            Need(vertices.All(vertex => IsUnit(normals, vertex * 3, 3)), $"{mesh.Name} has a normal that is not of unit length");
            Need(vertices.All(vertex => IsUnit(tangents, vertex * 4, 3) && Math.Abs(tangents[vertex * 4 + 3]) == 1), $"{mesh.Name} has an unsound tangent");
            var positions = mesh.Find<float>(Usage.Position);
            foreach (var offsets in mesh.BlendShapes.SelectMany(shape => new[] { shape.Positions, shape.Normals }))
                Need(offsets.Length == positions.Length && AreFinite(offsets), $"{mesh.Name} has an unsound blend shape");
            // An author's triangles stay as they were made.
            if (mesh.SubMeshes.Any(part => asset.Materials[part.Material].Ours.Shader != OurShader)) return;
            var facing = Enumerable.Range(0, mesh.Indices.Length / 3).Select(triangle => Facing(mesh.Indices, triangle, positions, normals)).ToArray();
            Need(!facing.Any(double.IsNaN), $"{mesh.Name} has a triangle with no area");
            Need(facing.Sum() > 0, $"{mesh.Name} is wound against its normals");
        }

        static void CheckSkin(Node node, Geometry mesh)
        {
            if (mesh.BindPoses == null) return;
            Need(mesh.BindPoses.Length == 16 * node.Bones.Length && AreFinite(mesh.BindPoses), $"{mesh.Name} has unsound bind poses");
            Need(mesh.Find<int>(Usage.BlendIndices).All(joint => joint < node.Bones.Length), $"{mesh.Name} names a bone that is missing");
        }

        /// <summary>The cosine between a triangle's front, as Unity takes it, and its first normal. NaN where it has no area.</summary>
        static double Facing(int[] indices, int triangle, float[] positions, float[] normals)
        {
            var first = indices[triangle * 3] * 3;
            Func<int, int, double> edge = (corner, axis) =>
                (double)positions[indices[triangle * 3 + corner] * 3 + axis % 3] - positions[first + axis % 3];
            double along = 0, square = 0;
            for (var axis = 0; axis < 3; axis++)
            {
                var front = edge(1, axis + 1) * edge(2, axis + 2) - edge(1, axis + 2) * edge(2, axis + 1);
                along += front * normals[first + axis];
                square += front * front;
            }
            return along / Math.Sqrt(square);
        }
    }
}
