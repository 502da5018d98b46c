using System;
using System.Linq;
using UnityEngine;

namespace Meshkiln
{
    /// <summary>The light that glowing things cast. A few lamps go to those that are largest as the main camera sees them.</summary>
    public sealed class MeshkilnGlows : MonoBehaviour
    {
        const float StepMetres = 0.5f;

        public int most = 48;
        [Tooltip("How many of them cast shadows. Each draws what stands round it up to six times more.")] public int shadowed;
        [HideInInspector] public Vector3[] places = new Vector3[0], colors = new Vector3[0];
        [HideInInspector] public float[] reaches = new float[0];

        Light[] lamps;
        Vector3 eye = Vector3.positiveInfinity;

        void Start()
        {
            lamps = places.Take(most).Select(_ => new GameObject("Glow").AddComponent<Light>()).ToArray();
            foreach (var lamp in lamps) lamp.transform.SetParent(transform, false);
            foreach (var lamp in lamps.Take(shadowed)) lamp.shadows = LightShadows.Soft;
        }

        void LateUpdate()
        {
            if (Camera.main == null) return;
            var now = transform.InverseTransformPoint(Camera.main.transform.position);
            if (Vector3.Distance(now, eye) < StepMetres) return;
            eye = now;
            var ranks = places.Select((place, at) => (Vector3.Distance(place, eye) + 1) / reaches[at]).ToArray();
            var order = Enumerable.Range(0, places.Length).ToArray();
            Array.Sort(ranks, order);
            for (var at = 0; at < lamps.Length; at++)
            {
                // One that is about to lose its lamp is dim already.
                var share = ranks.Length > lamps.Length ? Mathf.InverseLerp(1, 0.75f, ranks[at] / ranks[lamps.Length]) : 1;
                lamps[at].transform.localPosition = places[order[at]];
                MeshkilnWater.LightLamp(lamps[at], colors[order[at]] * share, reaches[order[at]]);
            }
        }
    }
}
