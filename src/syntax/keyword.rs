//! The words that start a statement or a modifier.

pub(super) const STATEMENTS: &[&str] = &[
    "tween", "wait", "set", "play", "emit", "let", "run", "signal", "shake", "punch", "spring",
    "release", "base", "forward", "reverse", "toggle", "reset", "break", "return", "skip",
    "import", "prop", "curve", "mark", "anim", "if", "parallel", "loop", "for", "when", "race",
    "with", "choose", "states", "default", "rhai", "clip", "actor", "fork", "at", "weight",
];

pub(super) fn is_statement_word(word: &str) -> bool {
    STATEMENTS.iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

macro_rules! keywords {
    ($($variant:ident $spelling:literal $($operand:literal)?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Keyword {
            $($variant,)*
        }

        impl Keyword {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn spelling(self) -> &'static str {
                match self {
                    $(Self::$variant => $spelling,)*
                }
            }

            /// What must follow it, if anything must.
            pub(super) fn operand(self) -> Option<&'static str> {
                match self {
                    $(Self::$variant => None$(.or(Some($operand)))?,)*
                }
            }
        }
    };
}

keywords! {
    To "to" "a value",
    Over "over" "a time",
    Ease "ease" "an ease",
    From "from" "a value",
    By "by" "a value",
    Via "via" "a list of points",
    Speed "speed" "a speed",
    Delay "delay" "a time",
    Curve "curve" "a curve",
    In "in" "`srgb` or `oklab`",
    Rate "rate" "a number",
    Stiffness "stiffness" "a number",
    Damping "damping" "a number",
    Fade "fade" "a time",
    Track "track" "a track number",
    Timeout "timeout" "a time",
    Stagger "stagger" "a time",
    Slot "slot" "a name",
    If "if" "a condition",
    Loop "loop",
    PingPong "pingpong",
    Random "random",
    Steeper "steeper",
    Shortest "shortest",
    Round "round",
    Additive "additive",
    Hold "hold",
    Queued "queued",
    Final "final",
    Realtime "realtime",
}

impl Keyword {
    pub(super) fn parse(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|keyword| keyword.spelling().eq_ignore_ascii_case(word))
    }

    /// Whether it belongs to one property of a tween, and not to the whole statement.
    pub(super) fn is_part_of_way(self) -> bool {
        matches!(self, Self::From | Self::Via | Self::To | Self::By)
    }
}
