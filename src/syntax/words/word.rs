//! What every table says about a word.

/// A word of the language, as a person is shown it.
pub struct Word {
    /// The word alone.
    pub spelling: &'static str,
    /// The word and what follows it, in the notation of the manual.
    pub usage: &'static str,
    /// What belongs straight after the word.
    pub next: Expected,
    /// A sentence or two of Markdown.
    pub help: &'static str,
}

impl Word {
    /// `usage` starts with the spelling.
    pub(crate) const fn new(usage: &'static str, next: Expected, help: &'static str) -> Self {
        let mut length = 0;
        while length < usage.len() && usage.as_bytes()[length].is_ascii_alphanumeric() {
            length += 1;
        }
        Self { spelling: usage.split_at(length).0, usage, next, help }
    }
}

/// What belongs at a place in a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    /// The start of a statement.
    Statement,
    /// A modifier or the statement's end, since what stands before is complete.
    Modifier,
    /// An expression.
    Value,
    /// An expression that may be left out.
    Count,
    /// A property to write.
    Property,
    /// The name of a clip.
    Clip,
    /// The name of an anim.
    Anim,
    /// An ease or a declared curve.
    Ease,
    /// The name of a signal.
    Signal,
    /// The name of an event.
    Event,
    /// An actor or a group.
    Actor,
    /// The name of an anim's slot.
    SlotName,
    /// The path of a file, in quotes.
    Path,
    /// The word after a hook's `on`.
    Moment,
    /// The name of a colour space.
    ColorSpace,
    /// A name that is being declared.
    NewName,
}

/// Declares an enum with a variant for each row.
///
/// A row is the variant, its [`Word`]'s usage, next and help, and the table's own details if it
/// has any.
macro_rules! table {
    (
        $(#[$doc:meta])*
        $name:ident: $details:ty {
            $($variant:ident $usage:literal $next:ident $help:literal $(, $detail:expr)?;)*
        }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $(#[doc = $help] $variant,)*
        }

        impl $name {
            /// In the order of the table.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            const ROWS: &[(Word, $details)] =
                &[$((Word::new($usage, Expected::$next, $help), { $($detail)? }),)*];

            /// The first word that is spelt like `text`, in any case.
            pub fn parse(text: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|word| word.spelling().eq_ignore_ascii_case(text))
            }

            /// The usage and the help.
            pub fn word(self) -> &'static Word {
                &Self::ROWS[self as usize].0
            }

            /// The word alone, in lower case.
            pub fn spelling(self) -> &'static str {
                self.word().spelling
            }
        }
    };
}

pub(super) use table;
