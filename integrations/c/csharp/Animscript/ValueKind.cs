namespace Animscript
{
    /// <summary>What a <see cref="Value"/> is.</summary>
    public enum ValueKind
    {
        /// <summary>A number.</summary>
        Number = 0,
        /// <summary>A vector of two components.</summary>
        Vec2 = 1,
        /// <summary>A vector of three components.</summary>
        Vec3 = 2,
        /// <summary>A vector of four components.</summary>
        Vec4 = 3,
        /// <summary>A colour without alpha. Written to a property, it leaves the alpha alone.</summary>
        Rgb = 4,
        /// <summary>A colour with alpha.</summary>
        Rgba = 5,
        /// <summary>A rotation.</summary>
        Quat = 6,
        /// <summary>True or false.</summary>
        Bool = 7,
        /// <summary>A text.</summary>
        Text = 8,
        /// <summary>A list, or a group of actors.</summary>
        List = 9,
        /// <summary>The numbers from X up to Y, which is left out.</summary>
        Range = 10,
        /// <summary>An actor.</summary>
        Actor = 11,
    }
}
