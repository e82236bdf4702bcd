using System;
using System.Collections.Generic;

namespace Animscript
{
    /// <summary>Why a call was refused.</summary>
    public enum Status
    {
        /// <summary>It was not.</summary>
        Ok = 0,
        /// <summary>A pointer is null.</summary>
        NullPointer = 1,
        /// <summary>An actor has been removed, or a playback has ended.</summary>
        StaleHandle = 2,
        /// <summary>A text is not UTF-8.</summary>
        BadUtf8 = 3,
        /// <summary>An argument is out of range, not finite, or one too many or too few.</summary>
        Invalid = 4,
        /// <summary>A property is of another type than the call needs.</summary>
        WrongType = 5,
        /// <summary>A name means nothing.</summary>
        NotFound = 6,
        /// <summary>A script does not compile, or something in it is in the way.</summary>
        Script = 7,
        /// <summary>A save cannot be loaded.</summary>
        BadSave = 8,
        /// <summary>The runtime is in another call: that of a function of the game's, or another thread's.</summary>
        Busy = 9,
        /// <summary>The library has a bug. If a runtime was in use, it can now only be disposed.</summary>
        Internal = 10,
    }

    /// <summary>A call was refused, and has changed nothing.</summary>
    public sealed class AnimscriptException : Exception
    {
        internal AnimscriptException(Status status, string message, IReadOnlyList<Diagnostic> diagnostics)
            : base(message) => (Status, Diagnostics) = (status, diagnostics);

        /// <summary>The kind of fault.</summary>
        public Status Status { get; }

        /// <summary>If a script was the cause, its errors and warnings in source order.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }
    }
}
