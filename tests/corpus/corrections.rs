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

pub const CORRECTIONS: &[Correction] = &[];
