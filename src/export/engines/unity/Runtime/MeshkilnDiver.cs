using UnityEngine;

namespace Meshkiln
{
    /// <summary>Flies a route with a lamp, and starts again at its end.</summary>
    [RequireComponent(typeof(Camera))]
    public sealed class MeshkilnDiver : MonoBehaviour
    {
        public MeshkilnRoute route;
        [Tooltip("A route's points are about 3 m apart.")] public float pointsPerSecond = 0.6f;

        float progress;

        void Start()
        {
            var lens = GetComponent<Camera>();
            lens.fieldOfView = route.fieldOfView;
            lens.farClipPlane = route.reach;
            var lamp = new GameObject("Lamp").AddComponent<Light>();
            lamp.transform.SetParent(transform, false);
            lamp.transform.localPosition = new Vector3(0.75f, 0.55f, 0);
            MeshkilnWater.LightLamp(lamp, route.lamp, route.lampReach);
        }

        void Update()
        {
            progress = (progress + Time.deltaTime * pointsPerSecond) % Mathf.Max(1, route.positions.Length - 1);
            route.Pose(transform, progress);
        }
    }
}
