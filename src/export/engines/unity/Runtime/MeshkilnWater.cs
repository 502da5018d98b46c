using UnityEngine;
using UnityEngine.Rendering;

namespace Meshkiln
{
    /// <summary>
    /// A scene's water, fog and ambient light. Unity keeps those outside any prefab, so this sets them as it starts,
    /// and a later export reaches a scene that was saved before it.
    /// </summary>
    [ExecuteAlways]
    public sealed class MeshkilnWater : MonoBehaviour
    {
        [Tooltip("Toward the sun; and the visibility in metres.")] public Vector4 toSun;
        [Tooltip("The light from above; and the strength of caustics.")] public Vector4 above;
        [Tooltip("The colour of the haze; and the metres between caustics.")] public Vector4 around;
        [Tooltip("The light from the ground; and the strength of shafts.")] public Vector4 below;
        [Tooltip("What a metre takes of each colour; and the metres past which nothing is drawn.")] public Vector4 absorption;
        [Tooltip("At length 1 a plant sways as far as its manifest allows.")] public Vector3 current;
        [Tooltip("Takes the place of the quality level's while the game runs.")] public float lodBias = 1;
        public Material sky;
        public Light sun;

        float lodBiasBefore;

        /// <summary>A linear colour as Unity's lights and settings take it.</summary>
        public static Color ColorOf(Vector3 light) => new Color(light.x, light.y, light.z).gamma;

        /// <summary>Gives a light a linear colour, which may be brighter than white.</summary>
        public static void Tint(Light light, Vector3 color)
        {
            light.intensity = Mathf.Max(color.x, color.y, color.z, 1e-6f);
            light.color = ColorOf(color / light.intensity);
        }

        /// <summary>URP's light falls with the square of distance. This matches the scene's pictures at a quarter of the reach.</summary>
        public static void LightLamp(Light lamp, Vector3 color, float reach)
        {
            lamp.type = LightType.Point;
            lamp.range = reach;
            Tint(lamp, color * (0.03f * reach * reach));
        }

        void OnEnable()
        {
            lodBiasBefore = QualitySettings.lodBias;
            if (Application.IsPlaying(gameObject)) QualitySettings.lodBias = lodBias;
        }

        // Each frame, since another scene's water clears them as it goes.
        void Update()
        {
            Shader.SetGlobalVector("_WaterToSun", toSun);
            Shader.SetGlobalVector("_WaterAbove", above);
            Shader.SetGlobalVector("_WaterAround", around);
            Shader.SetGlobalVector("_WaterBelow", below);
            Shader.SetGlobalVector("_WaterAbsorption", absorption);
            Shader.SetGlobalVector("_WaterCurrent", current);
        }

        // These belong to the active scene, which is not yet this one while it is being loaded.
        void Start()
        {
            if (gameObject.scene != UnityEngine.SceneManagement.SceneManager.GetActiveScene()) return;
            RenderSettings.skybox = sky;
            RenderSettings.sun = sun;
            RenderSettings.ambientMode = AmbientMode.Trilight;
            RenderSettings.ambientSkyColor = ColorOf(above);
            RenderSettings.ambientEquatorColor = ColorOf((Vector3)(above + around + below) * 0.36f);
            RenderSettings.ambientGroundColor = ColorOf(below);
            // Our shader has its own haze. This is the nearest to it, for any other.
            RenderSettings.fog = true;
            RenderSettings.fogMode = FogMode.ExponentialSquared;
            RenderSettings.fogColor = ColorOf(around);
            RenderSettings.fogDensity = 1 / toSun.w;
        }

        void OnDisable()
        {
            Shader.SetGlobalVector("_WaterToSun", Vector4.zero);
            if (Application.IsPlaying(gameObject)) QualitySettings.lodBias = lodBiasBefore;
        }
    }
}
