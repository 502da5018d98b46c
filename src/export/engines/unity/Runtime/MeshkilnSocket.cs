using UnityEngine;

namespace Meshkiln
{
    /// <summary>A typed socket. It faces along its transform's forward.</summary>
    public sealed class MeshkilnSocket : MonoBehaviour
    {
        public string type;

        [Tooltip("The types that it may be joined to.")]
        public string[] mates;

        [Tooltip("Built to be joined: it lacks the trim and the inner faces of an exposed one.")]
        public bool hidden;
    }
}
