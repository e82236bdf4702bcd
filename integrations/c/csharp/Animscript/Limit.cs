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
        /// <summary>The names beyond which hooks cannot invent properties.</summary>
        Properties = 4,
        /// <summary>The signals that may wait for one queued handler.</summary>
        QueuedSignals = 5,
        /// <summary>The Rhai operations in one hook.</summary>
        RhaiOperations = 6,
        /// <summary>The events that are kept until they are drained.</summary>
        Events = 7,
    }
}
