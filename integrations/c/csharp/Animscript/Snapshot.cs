using System;
using Animscript.Native;

namespace Animscript
{
    /// <summary>A runtime's state at one moment, in memory.</summary>
    public sealed class Snapshot : IDisposable
    {
        private readonly SnapshotHandle handle;

        internal Snapshot(SnapshotHandle handle) => this.handle = handle;

        internal SnapshotHandle Handle => ObjectHandle.Open(handle, nameof(Snapshot));

        /// <summary>Frees the copy.</summary>
        public void Dispose() => handle.Dispose();
    }
}
