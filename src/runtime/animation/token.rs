//! The pieces that the script of an animation is made of.

use std::ops::{BitOr, BitOrAssign};

use super::ease::EaseName;
use crate::value::Component;
use crate::world::{Names, Symbol};

/// A set of words, which may be a whole statement. A start only compares these. They are spelt out
/// for the first animation of each shape.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Token {
    words: u64,
    /// What the words for a name, an ease and a component stand for.
    name: u32,
    ease: u16,
    component: u16,
}

macro_rules! words {
    ($($word:ident $spelling:literal,)*) => {
        /// The words of a token are spelt in this order.
        ///
        /// | in a spelling | stands for |
        /// |---|---|
        /// | `$` | the next value |
        /// | `@` | the item of a `for` |
        /// | `<`, `>` | the braces of a `for`, inside which the values are those of its item |
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(super) enum Word {
            $($word,)*
        }

        impl Word {
            const ALL: &[Self] = &[$(Self::$word),*];

            pub fn spelling(self) -> &'static str {
                match self {
                    $(Self::$word => $spelling,)*
                }
            }
        }
    };
}

words! {
    Realtime "realtime ",
    Open "{\n",
    OpenParallel "parallel {\n",
    OpenLoop "loop {\n",
    OpenCountedLoop "loop $ {\n",
    Close "}",
    OpenFor "for @ in $ <\n",
    OpenParallelFor "for @ in $ stagger 0 <\n",
    CloseFor ">\n",
    Tween "tween ",
    Spring "spring ",
    Wait "wait $",
    OwnProperty "",
    OthersProperty "$.",
    Component ".",
    From " from $",
    To " to $",
    By " by $",
    Delay " delay $",
    Shortest " shortest",
    Over " over $",
    Ease " ease ",
    OneArgument "($)",
    FourArguments "($, $, $, $)",
    Hold " hold",
    Loop " loop",
    CountedLoop " loop $",
    PingPong " pingpong",
    PingPongOnce " pingpong 1",
    CountedPingPong " pingpong $",
    Period " period $",
    Stiffness " stiffness $",
    Damping " damping $",
    Bounce " bounce $",
    End ";\n",
}

impl From<Word> for Token {
    #[inline(always)]
    fn from(word: Word) -> Self {
        Self { words: 1 << word as u32, ..Self::EMPTY }
    }
}

impl<T: Into<Self>> BitOr<T> for Token {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: T) -> Self {
        let other = other.into();
        Self {
            words: self.words | other.words,
            name: self.name | other.name,
            ease: self.ease | other.ease,
            component: self.component | other.component,
        }
    }
}

impl<T: Into<Self>> BitOrAssign<T> for Token {
    #[inline(always)]
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl Token {
    pub const EMPTY: Self = Self { words: 0, name: 0, ease: 0, component: 0 };

    #[inline(always)]
    pub fn ease(ease: EaseName) -> Self {
        Self { ease: ease as u16, ..Word::Ease.into() }
    }

    #[inline(always)]
    pub fn property(word: Word, name: Symbol) -> Self {
        Self { name: name.0, ..word.into() }
    }

    #[inline(always)]
    pub fn component(component: Component) -> Self {
        Self { component: component.0.into(), ..Word::Component.into() }
    }

    pub fn words(self) -> impl Iterator<Item = Word> {
        Word::ALL.iter().copied().filter(move |&word| self.has(word))
    }

    pub fn name(self) -> Option<Symbol> {
        (self.has(Word::OwnProperty) || self.has(Word::OthersProperty)).then_some(Symbol(self.name))
    }

    /// What follows the spelling of one of the words.
    pub fn operand(self, word: Word, names: &Names) -> &str {
        match word {
            Word::Ease => EaseName::SPELLINGS[usize::from(self.ease)],
            Word::Component => Component::LETTERS[usize::from(self.component)],
            Word::OwnProperty | Word::OthersProperty => names.text(Symbol(self.name)),
            _ => "",
        }
    }

    fn has(self, word: Word) -> bool {
        self.words & Self::from(word).words != 0
    }
}
