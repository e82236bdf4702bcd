//! The scripts that play the clips which the game asks for.

use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::script::{Anim, Script};

pub(super) const CLIP_SCRIPT: &str = "<clips>";

/// The modifiers that a request needs beyond those of `clips.anim`. Each set has a script of its own,
/// so that a save with plain requests holds no word that the first release lacks.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Words {
    pub has_fade_out: bool,
    /// What follows the value of `from` and of `to`.
    pub units: [Option<&'static str>; 2],
    pub in_sync: bool,
    pub has_weight: bool,
    pub has_mask: bool,
    pub additive: bool,
}

impl Words {
    /// `name` is `force` or `rest`.
    pub fn anim(self, name: &str) -> Anim {
        static PLAIN: LazyLock<Script> = LazyLock::new(|| compile(include_str!("clips.anim")));
        static OTHERS: LazyLock<Mutex<FxHashMap<Words, Script>>> = LazyLock::new(Mutex::default);
        let anim = match self == Self::default() {
            true => PLAIN.anim(name),
            false => {
                let mut others = OTHERS.lock().unwrap_or_else(PoisonError::into_inner);
                others.entry(self).or_insert_with(|| compile(&self.source())).anim(name)
            }
        };
        anim.expect("the script declares it")
    }

    fn source(self) -> String {
        let Self { has_fade_out, units: [from, to], in_sync, has_weight, has_mask, additive } =
            self;
        let only_if = |has, word| if has { word } else { "" };
        let fade = if has_fade_out { "(fade, fade_out)" } else { "fade" };
        let base = format!("(name){} speed speed fade {fade}", only_if(in_sync, " in sync"));
        let play = [
            &base,
            &from.map(|unit| format!(" from (start){unit}")).unwrap_or_default(),
            &to.map(|unit| format!(" to (end){unit}")).unwrap_or_default(),
            only_if(has_weight, " weight weight"),
            only_if(has_mask, " mask mask"),
            only_if(additive, " additive"),
        ]
        .concat();
        format!(
            "anim force(name, delay, speed, fade, track, passes, hold, fade_out, start, end, weight, mask) {{
    wait delay
    if passes < 0 {{ play {play} track track loop }}
    else if hold {{ play {play} track track loop passes hold }}
    else {{ play {play} track track loop passes }}
}}
anim rest(name, speed, fade, fade_out) {{ base {base} }}
"
        )
    }
}

fn compile(source: &str) -> Script {
    Script::compile(CLIP_SCRIPT, source).expect("the tests compile it")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_set_of_words_compiles() {
        let units = [None, Some(""), Some("%")];
        for (flags, places) in (0..32).zip((0..9).cycle()).chain((0..9).map(|places| (29, places)))
        {
            let [has_fade_out, in_sync, has_weight, has_mask, additive] =
                [1, 2, 4, 8, 16].map(|bit| flags & bit != 0);
            let units = [units[places / 3].filter(|_| !in_sync), units[places % 3]];
            let words = Words { has_fade_out, units, in_sync, has_weight, has_mask, additive };
            assert_eq!(
                ["force", "rest"].map(|name| words.anim(name).name().to_owned()),
                ["force", "rest"]
            );
        }
    }
}
