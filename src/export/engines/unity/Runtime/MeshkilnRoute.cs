using UnityEngine;

namespace Meshkiln
{
    /// <summary>A diver's way through a scene, with the lens and the lamp that it was laid out for.</summary>
    public sealed class MeshkilnRoute : MonoBehaviour
    {
        public Vector3[] positions, targets;
        public float fieldOfView, reach, lampReach;
        [Tooltip("Linear.")] public Vector3 lamp;

        /// <summary>Poses an eye. `progress` is the place of a point, and the share of the way to the next.</summary>
        public void Pose(Transform eye, float progress)
        {
            eye.position = transform.TransformPoint(Along(positions, progress));
            eye.LookAt(transform.TransformPoint(Along(targets, progress)));
        }

        /// <summary>A Catmull-Rom curve.</summary>
        static Vector3 Along(Vector3[] points, float progress)
        {
            System.Func<int, Vector3> near = step => points[Mathf.Clamp((int)progress + step, 0, points.Length - 1)];
            Vector3 a = near(-1), b = near(0), c = near(1), d = near(2);
            var t = progress % 1;
            return b + (c - a + (a * 2 - b * 5 + c * 4 - d + ((b - c) * 3 + d - a) * t) * t) * (t / 2);
        }
    }
}
