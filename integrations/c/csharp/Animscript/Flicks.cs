using System;

namespace Animscript
{
    /// <summary>An exact time. Milliseconds and the usual frames are whole numbers of flicks.</summary>
    public readonly struct Flicks : IEquatable<Flicks>
    {
        /// <summary>The flicks in a second.</summary>
        public const long PerSecond = 705_600_000;

        /// <summary>A time of this many flicks.</summary>
        public Flicks(long count) => Count = count;

        /// <summary>The number of flicks.</summary>
        public long Count { get; }

        /// <summary>The time in seconds.</summary>
        public double Seconds => (double)Count / PerSecond;

        /// <summary>Whether they are the same.</summary>
        public static bool operator ==(Flicks left, Flicks right) => left.Equals(right);

        /// <summary>Whether they differ.</summary>
        public static bool operator !=(Flicks left, Flicks right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Flicks other) => Count == other.Count;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Flicks other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => Count.GetHashCode();

        /// <inheritdoc/>
        public override string ToString() => FormattableString.Invariant($"{Seconds} s");

        internal static Flicks? UnlessNegative(long count) => count < 0 ? default(Flicks?) : new Flicks(count);
    }
}
