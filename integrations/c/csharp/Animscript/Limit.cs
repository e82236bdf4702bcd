namespace Animscript
{
    /// <summary>A bound on what scripts may use. Later releases may add more.</summary>
    public enum Limit
    {
        /// <summary>The work that a playback may do in one second.</summary>
        StepsPerSecond = 0,
        /// <summary>The chains that a playback may have at once.</summary>
        Chains = 1,
        /// <summary>How deep anims may run one another.</summary>
        CallDepth = 2,
        /// <summary>The items in a list, and the bytes in a text.</summary>
        ValueSize = 3,
        /// <summary>The properties of one actor.</summary>
        Properties = 4,
        /// <summary>The signals that may wait for one queued handler.</summary>
        QueuedSignals = 5,
        /// <summary>The Rhai operations in one hook.</summary>
        RhaiOperations = 6,
        /// <summary>The events that are kept until they are drained.</summary>
        Events = 7,
        /// <summary>The bytes that a playback may hold.</summary>
        Memory = 8,
        /// <summary>The actors beyond which declarations make no more.</summary>
        Actors = 9,
        /// <summary>The names beyond which hooks cannot invent properties.</summary>
        Names = 10,
        /// <summary>The shakes, punches and additive tweens on one property.</summary>
        Offsets = 11,
        /// <summary>For a compiler: the bytes of a script and of the code that it imports.</summary>
        SourceSize = 12,
        /// <summary>For a compiler: the bytes of the assets that a script imports.</summary>
        AssetSize = 13,
        /// <summary>For a compiler: the imports of a script.</summary>
        Imports = 14,
        /// <summary>For a compiler: the clips and sprite frames of a script.</summary>
        Clips = 15,
        /// <summary>For a compiler: the members of a declared group.</summary>
        GroupSize = 16,
        /// <summary>The work that all scripts together may do in a sixtieth of a second.</summary>
        StepsPerFrame = 17,
        /// <summary>The work of reading a playback's formulas once.</summary>
        FormulaSteps = 18,
    }
}
