using System;
using Animscript.Native;

namespace Animscript
{
    /// <summary>An error or a warning, with its place in the source.</summary>
    public sealed class Diagnostic
    {
        private readonly string summary;

        internal Diagnostic(in RawDiagnostic raw)
        {
            summary = raw.Summary.Read();
            IsError = raw.IsError != 0;
            Code = raw.Code.Read();
            Message = raw.Message.Read();
            Help = raw.Help.Length == 0 ? null : raw.Help.Read();
            Replacement = raw.HasReplacement == 0 ? null : raw.Replacement.Read();
            File = raw.File.Read();
            (Line, Column) = ((int)raw.Line, (int)raw.Column);
            Bytes = (int)raw.Start..(int)raw.End;
        }

        /// <summary>False for a warning.</summary>
        public bool IsError { get; }

        /// <summary>The kind of fault, such as <c>unknown-ease</c>.</summary>
        public string Code { get; }

        /// <summary>What is wrong.</summary>
        public string Message { get; }

        /// <summary>How to put it right.</summary>
        public string? Help { get; }

        /// <summary>What is probably meant in place of <see cref="Bytes"/>.</summary>
        public string? Replacement { get; }

        /// <summary>The file's name, as given to the compiler or by the loader.</summary>
        public string File { get; }

        /// <summary>Counted from 1.</summary>
        public int Line { get; }

        /// <summary>Counted in characters from 1.</summary>
        public int Column { get; }

        /// <summary>The bytes at fault, in the file's UTF-8.</summary>
        public Range Bytes { get; }

        /// <summary>One line: <c>file:line:column: message</c>.</summary>
        public override string ToString() => summary;

        internal static unsafe Diagnostic[] ReadAll(RawDiagnostic** raw, nuint count)
        {
            var diagnostics = new Diagnostic[count];
            for (int i = 0; i < diagnostics.Length; i++) diagnostics[i] = new Diagnostic(*raw[i]);
            return diagnostics;
        }
    }
}
