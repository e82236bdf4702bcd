using System;

namespace Animscript
{
    /// <summary>A game object, in one runtime. It goes stale when it is removed.</summary>
    public readonly struct Actor : IEquatable<Actor>
    {
        /// <summary>The handle with these <see cref="Bits"/>. Any number is safe to pass.</summary>
        public Actor(ulong bits) => Bits = bits;

        /// <summary>The handle as a number, to store beside a save. Only the default has 0.</summary>
        public ulong Bits { get; }

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(Actor left, Actor right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Actor left, Actor right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Actor other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Actor other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"actor {Bits:x}";
    }

    /// <summary>One run of an anim on an actor. It goes stale when the run ends.</summary>
    public readonly struct Playback : IEquatable<Playback>
    {
        /// <summary>The handle with these <see cref="Bits"/>. Any number is safe to pass.</summary>
        public Playback(ulong bits) => Bits = bits;

        /// <summary>The handle as a number, to store beside a save. Only the default has 0.</summary>
        public ulong Bits { get; }

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(Playback left, Playback right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Playback left, Playback right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Playback other) => Bits == other.Bits;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Playback other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Bits.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => $"playback {Bits:x}";
    }
}
