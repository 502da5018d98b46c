using System.Linq;
using Meshkiln.Core;
using UnityEditor;
using UnityEditor.Animations;
using UnityEngine;

namespace Meshkiln.Editor
{
    static class Clips
    {
        /// <summary>Saves each clip, and a controller with a state for each. States that are there already are kept.</summary>
        public static AnimatorController Save(Asset asset, Folder folder)
        {
            var path = folder.Prepare($"clips/GEN_{asset.Id}.controller");
            var controller = AssetDatabase.LoadAssetAtPath<AnimatorController>(path);
            if (controller == null) controller = AnimatorController.CreateAnimatorControllerAtPath(path);
            foreach (var source in asset.Clips)
            {
                var clip = folder.Save($"clips/{source.Name}.anim", () => new AnimationClip(), each => Fill(each, source));
                if (!controller.animationClips.Contains(clip)) controller.AddMotion(clip);
            }
            return controller;
        }

        static void Fill(AnimationClip clip, Clip source)
        {
            clip.ClearCurves();
            clip.name = source.Name;
            if (source.Seconds > 0) clip.frameRate = source.Frames / source.Seconds;
            AnimationUtility.SetEditorCurves(clip, source.Curves.Select(BindingOf).ToArray(), source.Curves.Select(CurveOf).ToArray());
            var settings = AnimationUtility.GetAnimationClipSettings(clip);
            settings.loopTime = true;
            AnimationUtility.SetAnimationClipSettings(clip, settings);
        }

        static EditorCurveBinding BindingOf(Curve curve) =>
            EditorCurveBinding.FloatCurve(curve.Path, OwnerOf(curve), curve.Property);

        static System.Type OwnerOf(Curve curve) =>
            curve.IsBlendShape ? typeof(SkinnedMeshRenderer) : curve.IsOnRenderer ? typeof(MeshRenderer) : typeof(Transform);

        static AnimationCurve CurveOf(Curve curve) =>
            new AnimationCurve(curve.Times.Select((time, key) => new Keyframe(time, curve.Values[key], curve.Slope(key - 1), curve.Slope(key))).ToArray());
    }
}
