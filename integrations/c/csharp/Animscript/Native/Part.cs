using System;

namespace Animscript.Native
{
    /// <summary>A tween, a spring or a group, with what cannot be kept in native form.</summary>
    internal unsafe struct Part
    {
        // Above the library's own limit, which has the better message.
        private const int MaxDepth = 48;

        public RawAnimation Raw;
        public string? Name;
        public Value Goal;
        public Value? Start;
        public PartList? Parts;

        public static Part Of(AnimationKind kind, RawProperty property, Value goal, double seconds) =>
            new Part { Raw = { Kind = kind, Property = property, Seconds = seconds }, Goal = goal };

        public static Part Of(AnimationKind kind, Actor actor, string name, Value goal, double seconds) =>
            new Part
            {
                Raw = { Kind = kind, Actor = actor, Seconds = seconds },
                Name = Checks.NotNull(name, nameof(name)),
                Goal = goal,
            };

        public static Part Of(AnimationKind kind, PartList? parts, double seconds = 0) =>
            new Part { Raw = { Kind = kind, Seconds = seconds }, Parts = parts };

        /// <summary>To the library, a field of 0 is one that was not set.</summary>
        public static double Positive(double number, string name) =>
            number > 0 ? number : throw new ArgumentOutOfRangeException(name, number, "this must be above 0");

        public readonly RawAnimation* ToRaw(Scratch scratch, int depth = 0)
        {
            if (depth > MaxDepth) throw new ArgumentException("these tweens are nested too deep");
            RawAnimation* raw = scratch.Take<RawAnimation>(1);
            *raw = Raw;
            (raw->Size, raw->Goal) = (sizeof(RawAnimation), Goal.ToRaw(scratch));
            if (Name != null) raw->Name = scratch.CText(Name, "name");
            if (Start is Value start)
            {
                raw->Start = scratch.Take<RawValue>(1);
                *raw->Start = start.ToRaw(scratch);
            }
            if (Parts == null) return raw;
            raw->Parts = scratch.Take<IntPtr>(Parts.Count);
            raw->Count = (nuint)Parts.Count;
            for (PartList? list = Parts; list != null; list = list.Earlier)
            {
                raw->Parts[list.Count - 1] = (IntPtr)list.Last.ToRaw(scratch, depth + 1);
            }
            return raw;
        }
    }

    /// <summary>The parts of a group, or null for none. It shares the earlier ones, so a join copies none.</summary>
    internal sealed class PartList
    {
        public readonly PartList? Earlier;
        public readonly Part Last;
        public readonly int Count;

        public PartList(PartList? earlier, in Part last) =>
            (Earlier, Last, Count) = (earlier, last, (earlier?.Count ?? 0) + 1);
    }
}
