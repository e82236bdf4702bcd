using System;
using System.Runtime.InteropServices;

// The structs of animscript.h. Only native code writes most of their fields.
#pragma warning disable CS0649

namespace Animscript.Native
{
    internal unsafe struct RawText
    {
        public byte* Data;
        public nuint Length;
    }

    internal unsafe struct RawList
    {
        // Values. As a typed pointer, it would make a circle that some runtimes cannot lay out.
        public void* Items;
        public nuint Count;
    }

    [StructLayout(LayoutKind.Explicit, Size = 40)]
    internal struct RawValue
    {
        [FieldOffset(0)] public ValueKind Kind;
        [FieldOffset(8)] public double X;
        [FieldOffset(16)] public double Y;
        [FieldOffset(24)] public double Z;
        [FieldOffset(32)] public double W;
        [FieldOffset(8)] public uint Truth;
        [FieldOffset(8)] public RawText Text;
        [FieldOffset(8)] public RawList List;
        [FieldOffset(8)] public Actor Actor;
    }

    internal struct RawDiagnostic
    {
        public RawText Summary, Code, Message, Help, Replacement, File;
        public nuint Line, Column, Start, End;
        public byte IsError, HasReplacement;
    }

    internal struct RawScriptSteps
    {
        public ulong Steps;
        public RawText Script;
    }

    internal struct RawCastMember
    {
        public Actor Actor;
        public long Index;
        public RawText Name;
        public Actor Parent;
    }

    internal struct RawProperty
    {
        public ulong Bits;
        public PropertyType Type;
        public uint Padding;
    }

    internal struct RawTypedText
    {
        public RawText Whole, Shown;
        public nuint Clusters;
    }

    internal struct RawClip
    {
        public long Time, Length, Frame;
        public int Track;
        public float Weight;
        public RawText Name, Mask;
        public byte Additive;
    }

    internal struct RawPlayedClip
    {
        public long Start, Distance, Length;
        public int Track;
        public float Weight;
        public RawText Name, Mask;
        public byte Additive;
    }

    internal unsafe struct RawClipOptions
    {
        public int Size, Track;
        public double Speed, Fade;
        public int Passes, Hold;
        public double Start, End, Weight, FadeOut;
        public int StartIsProgress, EndIsProgress, InSync, Additive;
        public byte* Mask;
    }

    internal enum AnimationKind
    {
        To = 0,
        By = 1,
        Spring = 2,
        Wait = 3,
        Sequence = 4,
        Parallel = 5,
    }

    internal unsafe struct RawAnimation
    {
        // These mean nothing without their arguments, so the public enum leaves them out.
        public const Easing Bezier = (Easing)36, Steps = (Easing)37;

        public int Size;
        public AnimationKind Kind;
        public RawProperty Property;
        public Actor Actor;
        public RawValue Goal;
        public double Seconds, Delay, X1, Y1, X2, Y2, Period, Bounce, Stiffness, Damping;
        public Easing Ease;
        public int Loops, PingPong, Hold, Shortest, Realtime;
        public byte* Name;
        public RawValue* Start;
        // Addresses of animations, untyped as in RawList.
        public IntPtr* Parts;
        public nuint Count;
    }

    internal unsafe struct RawEvent
    {
        public EventKind Kind;
        public int Track;
        public long Time;
        public Actor Actor;
        public Playback Playback;
        public long Dropped;
        public RawText Text;
        public RawList Args;
        public RawDiagnostic* Diagnostic;
    }

    internal unsafe struct RawTimeline
    {
        public Actor Actor;
        public IntPtr Script;
        public byte* Anim;
        public RawList Args;
    }

    internal struct RawMark
    {
        public long Position;
        public RawText Name;
    }

    internal struct RawTimelineState
    {
        public long Position, Length;
        public double Progress;
        public Playback Playback;
        public byte IsReversing;
    }
}
