//! A clip that the game asks for, and the anim that plays it.

use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Error;
use super::arguments::{check_share, checked_time};
use crate::script::{Anim, Script};
use crate::value::Value;
use crate::world::Track;

pub(super) const SCRIPT_NAME: &str = "<clips>";

/// A clip or a blend to play, and how. A plain name converts into one.
///
/// ```
/// # let mut runtime = animscript::Runtime::new();
/// # let hero = runtime.add_actor();
/// runtime.declare_clip(hero, "jump", 1.0)?;
/// runtime.play_clip(hero, animscript::ClipRequest::new("jump").speed(2.0))?;
/// runtime.tick(0.25)?;
/// let shown: Vec<_> = runtime.clips(hero)?.map(|clip| (clip.name, clip.time.as_secs())).collect();
/// assert_eq!(shown, [("jump", 0.5)]);
/// # Ok::<(), animscript::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct ClipRequest<'a> {
    pub(super) name: &'a str,
    speed: f64,
    fade: f64,
    fade_out: Option<f64>,
    pub(super) track: u32,
    passes: Option<u32>,
    hold: bool,
    part: [Option<Place>; 2],
    in_sync: bool,
    weight: Option<f64>,
    mask: Option<&'a str>,
    additive: bool,
}

impl<'a> ClipRequest<'a> {
    /// One pass of the clip, at its own speed, on track 0.
    pub fn new(name: &'a str) -> Self {
        Self {
            name,
            speed: 1.0,
            fade: 0.0,
            fade_out: None,
            track: 0,
            passes: Some(1),
            hold: false,
            part: [None; 2],
            in_sync: false,
            weight: None,
            mask: None,
            additive: false,
        }
    }

    /// Plays it `speed` times as fast, and from the end if that is negative.
    pub fn speed(self, speed: f64) -> Self {
        Self { speed, ..self }
    }

    /// Fades it in, and out again, over `seconds`.
    pub fn fade(self, seconds: f64) -> Self {
        Self { fade: seconds, ..self }
    }

    /// Fades it out over `seconds`, whatever [`fade`](Self::fade) says.
    pub fn fade_out(self, seconds: f64) -> Self {
        Self { fade_out: Some(seconds), ..self }
    }

    /// Starts its first pass `seconds` into the clip.
    pub fn start_at(self, seconds: f64) -> Self {
        Self { part: [Some(Place::Seconds(seconds)), self.part[1]], ..self }
    }

    /// Ends its last pass `seconds` into the clip.
    pub fn end_at(self, seconds: f64) -> Self {
        Self { part: [self.part[0], Some(Place::Seconds(seconds))], ..self }
    }

    /// Like [`start_at`](Self::start_at), with a share of its length from 0 to 1.
    pub fn start_at_progress(self, progress: f64) -> Self {
        Self { part: [Some(Place::Progress(progress)), self.part[1]], ..self }
    }

    /// Like [`end_at`](Self::end_at), with a share of its length from 0 to 1.
    pub fn end_at_progress(self, progress: f64) -> Self {
        Self { part: [self.part[0], Some(Place::Progress(progress))], ..self }
    }

    /// Starts it in step with the heaviest clip on its track, and keeps the two so while it fades in.
    /// It cannot have a start of its own as well.
    pub fn in_sync(self) -> Self {
        Self { in_sync: true, ..self }
    }

    /// Scales its weight by a number from 0 to 1.
    pub fn weight(self, weight: f64) -> Self {
        Self { weight: Some(weight), ..self }
    }

    /// Has it move only `bone` and the bones below that.
    pub fn mask(self, bone: &'a str) -> Self {
        Self { mask: Some(bone), ..self }
    }

    /// Has it add its difference from its own first frame to the pose.
    pub fn additive(self) -> Self {
        Self { additive: true, ..self }
    }

    /// Plays it on another track.
    pub fn track(self, track: u32) -> Self {
        Self { track, ..self }
    }

    /// Plays it `passes` times.
    pub fn passes(self, passes: u32) -> Self {
        Self { passes: Some(passes), ..self }
    }

    /// Plays it until it is stopped, released or taken over.
    pub fn endless(self) -> Self {
        Self { passes: None, ..self }
    }

    /// Keeps its last frame until the next clip, or until the track is released.
    pub fn hold(self) -> Self {
        Self { hold: true, ..self }
    }
}

impl<'a> From<&'a str> for ClipRequest<'a> {
    fn from(name: &'a str) -> Self {
        Self::new(name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Seconds(f64),
    Progress(f64),
}

impl ClipRequest<'_> {
    pub(super) fn check(&self) -> Result<(), Error> {
        checked_time(self.fade, "a fade")?;
        self.fade_out.map(|fade| checked_time(fade, "a fade")).transpose()?;
        Value::from(self.speed).number().map_err(Error::of_call)?;
        self.weight.map(|weight| check_share(weight, "a weight")).transpose()?;
        for place in self.part.into_iter().flatten() {
            match place {
                Place::Seconds(seconds) => checked_time(seconds, "a place in a clip").map(drop)?,
                Place::Progress(progress) => check_share(progress, "a progress")?,
            }
        }
        if self.in_sync && self.part[0].is_some() {
            let message =
                "a clip that is in sync takes its start from the others, so it can have none";
            return Err(Error::Invalid(message.to_owned()));
        }
        if self.track >= Track::COUNT {
            let last = Track::COUNT - 1;
            return Err(Error::Invalid(format!("tracks are numbered from 0 to {last}")));
        }
        Ok(())
    }

    /// The anim that plays this clip after a delay, and its arguments.
    pub(super) fn as_play(&self, name: Value, delay: f64) -> (Anim, SmallVec<[Value; 12]>) {
        let passes = self.passes.map_or(-1.0, f64::from);
        let numbers = [delay, self.speed, self.fade, self.track.into(), passes].map(Value::from);
        let mut args: SmallVec<_> =
            [name].into_iter().chain(numbers).chain([self.hold.into()]).collect();
        let words = Words::of(self);
        if words != Words::default() {
            let place = |place| match place {
                Some(Place::Seconds(seconds)) => seconds,
                Some(Place::Progress(progress)) => progress * 100.0,
                None => 0.0,
            };
            let [from, to] = self.part.map(place);
            let numbers = [self.fade_out.unwrap_or(0.0), from, to, self.weight.unwrap_or(1.0)];
            args.extend(
                numbers.map(Value::from).into_iter().chain([self.mask.unwrap_or("").into()]),
            );
        }
        (words.anim("force"), args)
    }

    /// The anim whose `base` loops this clip, and its arguments.
    pub(super) fn as_base(&self, name: Value) -> (Anim, SmallVec<[Value; 4]>) {
        let Words { has_fade_out, in_sync, .. } = Words::of(self);
        let words = Words { has_fade_out, in_sync, ..Words::default() };
        let mut args = smallvec::smallvec![name, self.speed.into(), self.fade.into()];
        if words != Words::default() {
            args.push(self.fade_out.unwrap_or(0.0).into());
        }
        (words.anim("rest"), args)
    }
}

/// The modifiers that a request needs beyond those of `clips.anim`. Each set has a script of its own,
/// so that a save with plain requests holds no word that the first release lacks.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Words {
    has_fade_out: bool,
    /// What follows the value of `from` and of `to`.
    units: [Option<&'static str>; 2],
    in_sync: bool,
    has_weight: bool,
    has_mask: bool,
    additive: bool,
}

impl Words {
    fn of(request: &ClipRequest<'_>) -> Self {
        let unit = |place| if matches!(place, Place::Progress(_)) { "%" } else { "" };
        Self {
            has_fade_out: request.fade_out.is_some(),
            units: request.part.map(|place| place.map(unit)),
            in_sync: request.in_sync,
            has_weight: request.weight.is_some(),
            has_mask: request.mask.is_some(),
            additive: request.additive,
        }
    }

    fn anim(self, name: &str) -> Anim {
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
    Script::compile(SCRIPT_NAME, source).expect("the tests compile it")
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
