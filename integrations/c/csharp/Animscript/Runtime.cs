using System;
using Animscript.Native;

namespace Animscript
{
    /// <summary>Actors, and the animations that run on them. It serves one thread at a time.</summary>
    /// <remarks>
    /// Only a tick runs scripts: what other calls set off happens first thing in the next one. A call
    /// that is refused throws an <see cref="AnimscriptException"/>, and has changed nothing.
    /// </remarks>
    public sealed unsafe partial class Runtime : IDisposable
    {
        private readonly RuntimeHandle handle;

        /// <summary>An empty runtime. The same seed and calls give the same values and events everywhere.</summary>
        public Runtime(ulong seed = 0)
        {
            Checks.CheckVersion();
            Api.animscript_runtime_new(seed, out handle).Check();
        }

        /// <summary>How much unscaled time has passed.</summary>
        public Flicks Now => new Flicks(Checked(Api.animscript_now(handle, out long now), now));

        /// <summary>When a tick next has something to do besides moving values on, if it ever will.</summary>
        public Flicks? NextDue => Flicks.UnlessNegative(Checked(Api.animscript_next_due(handle, out long due), due));

        /// <summary>Whether every playback has ended and run its last hooks.</summary>
        public bool IsIdle => Checked(Api.animscript_is_idle(handle, out byte idle), idle) != 0;

        /// <summary>The pace of everything but <c>realtime</c> anims.</summary>
        public double TimeScale
        {
            get => Checked(Api.animscript_time_scale(handle, out double scale), scale);
            set => Api.animscript_set_time_scale(handle, value).Check();
        }

        internal RuntimeHandle Handle => handle;

        /// <summary>Moves time on, and runs all that falls due. A script that fails only gives events.</summary>
        public void Tick(double seconds) => FinishTick(Api.animscript_tick(handle, seconds));

        /// <inheritdoc cref="Tick(double)"/>
        public void Tick(float seconds) => Tick(Api.animscript_widen(seconds));

        /// <inheritdoc cref="Tick(double)"/>
        public void Tick(Flicks time) => FinishTick(Api.animscript_tick_flicks(handle, time.Count));

        /// <summary>Puts a script in the place of every earlier one of the same name, while they run.</summary>
        public void Reload(CompiledScript script) =>
            Api.animscript_reload(handle, Checks.NotNull(script, nameof(script)).Handle).Check();

        /// <summary>A copy of the state, to roll back to. Events that are waiting are no part of it.</summary>
        public Snapshot TakeSnapshot() => new Snapshot(Checked(Api.animscript_snapshot(handle, out var copy), copy));

        /// <summary>Goes back to a snapshot. The handles of that moment are valid again.</summary>
        public void Restore(Snapshot snapshot) =>
            Api.animscript_restore(handle, Checks.NotNull(snapshot, nameof(snapshot)).Handle).Check();

        /// <summary>A hash of the state that is the same on every machine, and at any frame rate.</summary>
        public ulong Checksum() => Checked(Api.animscript_checksum(handle, out ulong checksum), checksum);

        /// <summary>The state as bytes that every later release can load. They hold the scripts too.</summary>
        public byte[] Save()
        {
            Api.animscript_save(handle, out byte* bytes, out var length).Check();
            return ToArray(bytes, length);
        }

        /// <summary>Replaces the state with a saved one. The compiler has the functions that it calls.</summary>
        public void Load(ReadOnlySpan<byte> save, Compiler? compiler = null)
        {
            fixed (byte* bytes = save)
            {
                Api.animscript_load(handle, compiler?.Handle ?? CompilerHandle.None, bytes, (nuint)save.Length).Check();
            }
        }

        /// <summary>Frees the runtime and all that is in it.</summary>
        public void Dispose() => handle.Dispose();

        private static void FinishTick(Status status)
        {
            status.Check();
            Ends.Run();
        }

        private static T Checked<T>(Status status, T output)
        {
            status.Check();
            return output;
        }

        private static T[] ToArray<T>(T* items, nuint count) where T : unmanaged =>
            new ReadOnlySpan<T>(items, checked((int)count)).ToArray();

        /// <summary>The start of a buffer that is used again and again, and grows when it must.</summary>
        private static Span<T> Reuse<T>(ref T[]? buffer, nuint count)
        {
            int length = checked((int)count);
            if (buffer == null || buffer.Length < length) buffer = new T[Math.Max(length, 2 * (buffer?.Length ?? 4))];
            return buffer.AsSpan(0, length);
        }
    }
}
