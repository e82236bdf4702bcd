using System;
using System.Collections.Generic;
using Animscript.Native;

namespace Animscript
{
    /// <summary>A compiled <c>.anim</c> file. It serves any number of runtimes and threads.</summary>
    public sealed unsafe class CompiledScript : IDisposable
    {
        private readonly ScriptHandle handle;

        private CompiledScript(ScriptHandle handle, string name)
        {
            (this.handle, Name) = (handle, name);
            Api.animscript_script_warnings(handle, out var warnings, out var count).Check();
            Warnings = Diagnostic.ReadAll(warnings, count);
            Api.animscript_script_anims(handle, out var names, out count).Check();
            AnimNames = Strings.ReadAll(names, count);
        }

        /// <summary>The name that it was compiled under.</summary>
        public string Name { get; }

        /// <summary>What is legal in it but probably wrong, in source order.</summary>
        public IReadOnlyList<Diagnostic> Warnings { get; }

        /// <summary>The anims that it declares or imports.</summary>
        public IReadOnlyList<string> AnimNames { get; }

        internal ScriptHandle Handle => ObjectHandle.Open(handle, Name);

        /// <summary>Compiles a script that stands alone. For any other, use a <see cref="Compiler"/>.</summary>
        /// <exception cref="AnimscriptException">With all that is wrong with the script.</exception>
        public static CompiledScript Compile(string name, string source) => Compile(CompilerHandle.None, name, source);

        /// <summary>The top-level statements, or else the file's only anim.</summary>
        public Anim Main()
        {
            Api.animscript_script_main(Handle, out var name).Check();
            return new Anim(this, name.Read());
        }

        /// <summary>The anim of this name.</summary>
        public Anim Anim(string name)
        {
            Parameters(name, out _);
            return new Anim(this, name);
        }

        /// <summary>Lets go of the script. What is running goes on, but its anims cannot start again.</summary>
        public void Dispose() => handle.Dispose();

        internal static CompiledScript Compile(CompilerHandle compiler, string name, string source) =>
            Compile(compiler, name, Strings.StrictUtf8.GetBytes(Checks.NotNull(source, nameof(source))));

        internal static CompiledScript Compile(CompilerHandle compiler, string name, ReadOnlySpan<byte> source)
        {
            Checks.CheckVersion();
            using var scratch = Scratch.Rent();
            byte* cName = scratch.CText(name, nameof(name));
            fixed (byte* bytes = source)
            {
                Api.animscript_compile(compiler, cName, bytes, (nuint)source.Length, out var script).Check();
                return new CompiledScript(script, name);
            }
        }

        internal RawText* Parameters(string name, out nuint count)
        {
            using var scratch = Scratch.Rent();
            Api.animscript_script_parameters(Handle, scratch.CText(name, nameof(name)), out var names, out count)
                .Check();
            return names;
        }
    }

    /// <summary>An anim that can start on any number of actors, until its script is disposed.</summary>
    public readonly struct Anim
    {
        private readonly CompiledScript? script;

        internal Anim(CompiledScript script, string name) => (this.script, Name) = (script, name);

        /// <summary>Its name in the script.</summary>
        public string Name { get; }

        internal CompiledScript Script =>
            script ?? throw new InvalidOperationException("this anim did not come from a script");

        /// <summary>The names of its parameters, in order.</summary>
        public unsafe string[] GetParameters() => Strings.ReadAll(Script.Parameters(Name, out var count), count);
    }
}
