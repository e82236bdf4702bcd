using Animscript.Native;

namespace Animscript
{
    /// <summary>What a script has spent.</summary>
    public readonly struct ScriptSteps
    {
        internal ScriptSteps(in RawScriptSteps raw) => (Script, Steps) = (raw.Script.Read(), raw.Steps);

        /// <summary>
        /// Its name. Tweens from code count as <c>&lt;code&gt;</c>, and the game's own clip calls as
        /// <c>&lt;clips&gt;</c>.
        /// </summary>
        public string Script { get; }

        /// <summary>The steps of all its playbacks.</summary>
        public ulong Steps { get; }
    }

    public sealed unsafe partial class Runtime
    {
        /// <summary>Reads a limit.</summary>
        public ulong GetLimit(Limit limit) => Checked(Api.animscript_limit(handle, limit, out ulong value), value);

        /// <summary>Changes a limit. Snapshots and saves leave the limits alone.</summary>
        public void SetLimit(Limit limit, ulong value) => Api.animscript_set_limit(handle, limit, value).Check();

        /// <summary>Sets all limits to those for a stranger's scripts.</summary>
        public void SetLimitsForMods() => Api.animscript_set_limits_for_mods(handle).Check();

        /// <summary>Takes the steps that each script has spent since the last call, the dearest first.</summary>
        /// <remarks>Call it right after a tick: a script that has ended may be forgotten with its count.</remarks>
        public ScriptSteps[] DrainSteps()
        {
            Api.animscript_drain_steps(handle, out var raw, out var count).Check();
            var spent = new ScriptSteps[count];
            for (int i = 0; i < spent.Length; i++) spent[i] = new ScriptSteps(*raw[i]);
            return spent;
        }
    }
}
