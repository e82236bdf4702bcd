using System;
using Animscript.Native;
using static Animscript.Native.Checks;

namespace Animscript
{
    /// <summary>A function that scripts can call. It gives a value, or null for nothing.</summary>
    public delegate Value? GameFunction(ReadOnlySpan<Value> args);

    /// <summary>A function that scripts can call for its effect.</summary>
    public delegate void GameAction(ReadOnlySpan<Value> args);

    /// <summary>The file that <c>import "path"</c> means in the file <paramref name="importer"/>, or null.</summary>
    public delegate LoadedFile? Loader(string importer, string path);

    /// <summary>What a <see cref="Loader"/> has found.</summary>
    public sealed class LoadedFile
    {
        /// <summary>A file. Give it the same name whichever path led to it.</summary>
        public LoadedFile(string name, ReadOnlyMemory<byte> bytes) =>
            (Name, Bytes) = (NotNull(name, nameof(name)), bytes);

        /// <summary>A file of text.</summary>
        public LoadedFile(string name, string text) : this(name, Strings.StrictUtf8.GetBytes(text)) { }

        /// <summary>What diagnostics call it.</summary>
        public string Name { get; }

        /// <summary>Its content.</summary>
        public ReadOnlyMemory<byte> Bytes { get; }
    }

    /// <summary>Compiles scripts that import files or call the game's functions.</summary>
    /// <remarks>An exception in a callback is reported at the import or the call in the script.</remarks>
    public sealed unsafe class Compiler : IDisposable
    {
        private readonly CompilerHandle handle;

        /// <summary>A compiler with no loader and no functions.</summary>
        public Compiler()
        {
            CheckVersion();
            Api.animscript_compiler_new(out handle).Check();
        }

        internal CompilerHandle Handle => ObjectHandle.Open(handle, nameof(Compiler));

        /// <summary>Says where imported files come from.</summary>
        public Compiler SetLoader(Loader loader)
        {
            NotNull(loader, nameof(loader));
            Api.animscript_compiler_set_loader(Handle, Callbacks.Load, Callbacks.Keep(loader), Callbacks.Release)
                .Check();
            return this;
        }

        /// <summary>Changes a limit for the scripts that are compiled from now on.</summary>
        public Compiler SetLimit(Limit limit, ulong value)
        {
            Api.animscript_compiler_set_limit(Handle, limit, value).Check();
            return this;
        }

        /// <summary>Sets all limits to those for a stranger's scripts.</summary>
        public Compiler SetLimitsForMods()
        {
            Api.animscript_compiler_set_limits_for_mods(Handle).Check();
            return this;
        }

        /// <summary>
        /// Lets the scripts that are compiled from now on call a function with <paramref name="arity"/>
        /// arguments, up to 255. The function cannot use the runtime that calls it.
        /// </summary>
        public Compiler AddFunction(string name, int arity, GameFunction function)
        {
            NotNull(function, nameof(function));
            if (arity < 0) throw new ArgumentOutOfRangeException(nameof(arity));
            using var scratch = Scratch.Rent();
            byte* cName = scratch.CText(name, nameof(name));
            Api.animscript_compiler_add_function(
                Handle, cName, (uint)arity, Callbacks.Call, Callbacks.Keep(function), Callbacks.Release).Check();
            return this;
        }

        /// <summary>Like <see cref="AddFunction"/>, for one that gives nothing.</summary>
        public Compiler AddAction(string name, int arity, GameAction action)
        {
            NotNull(action, nameof(action));
            return AddFunction(name, arity, args =>
            {
                action(args);
                return null;
            });
        }

        /// <summary>Compiles a script. Diagnostics, the loader and reloading know it by its name.</summary>
        /// <exception cref="AnimscriptException">With all that is wrong with the script.</exception>
        public CompiledScript Compile(string name, string source) => CompiledScript.Compile(Handle, name, source);

        /// <summary>Compiles a script from the bytes of its file.</summary>
        public CompiledScript Compile(string name, ReadOnlySpan<byte> source) =>
            CompiledScript.Compile(Handle, name, source);

        /// <summary>Lets go of the compiler. Its scripts keep their functions.</summary>
        public void Dispose() => handle.Dispose();
    }
}
