//! The recorded results that were wrong, and that the language has since corrected.

/// Lets parts of one case differ from the recording. The rest of the case is still compared.
pub struct Correction {
    /// The name of the case.
    pub case: &'static str,
    /// What the language does now, in a sentence. Another test must hold the language to that.
    pub rule: &'static str,
    /// What differs: a property such as `self.x`, the `clips` of samples, or a type of record such
    /// as `print`. The case fails if one of these is as it was recorded.
    pub parts: &'static [&'static str],
}

const GIVEN_UP: &str = "A clip that is given up never gains weight.";

pub const CORRECTIONS: &[Correction] = &[
    Correction {
        case: "faulty-backward-base",
        rule: "A base clip with a negative speed starts at its end.",
        parts: &["clips"],
    },
    Correction { case: "faulty-cancelled-fade", rule: GIVEN_UP, parts: &["clips"] },
    Correction {
        case: "faulty-first-base-fade",
        rule: "A base clip fades only from other clips.",
        parts: &["clips"],
    },
    Correction {
        case: "faulty-instant-loops",
        rule: "Passes that take no time have their marks and their `on loop` hooks.",
        parts: &["emit", "print"],
    },
    Correction {
        case: "faulty-negative-zero",
        rule: "A text never has `-0`.",
        parts: &["emit", "self.label"],
    },
    Correction {
        case: "faulty-playing-called",
        rule: "`playing` is true of an anim that was run, too.",
        parts: &["emit"],
    },
    Correction { case: "faulty-replaced-fade", rule: GIVEN_UP, parts: &["clips"] },
    Correction {
        case: "faulty-unshown-clip",
        rule: "A clip that is replaced in the instant in which it began takes no share.",
        parts: &["clips"],
    },
];
