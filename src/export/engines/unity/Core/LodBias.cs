namespace Meshkiln.Core
{
    /// <summary>A manifest's distances assume a LOD bias of 1. Unity multiplies each by that of the quality level.</summary>
    public sealed class LodBias
    {
        readonly float corrected;

        /// <param name="corrected">The bias at which levels are to switch where the manifest says.</param>
        public LodBias(float corrected) { this.corrected = corrected; }

        /// <summary>The size is divided, since the levels' shares of the screen could not be multiplied past 1.</summary>
        public float GroupSizeOf(Asset asset) => asset.Size / corrected;

        /// <summary>What a scene sets while it plays, for its corrected groups to switch as its lane says.</summary>
        public float WhilePlaying(Layout layout) => layout.LodBias * corrected;
    }
}
