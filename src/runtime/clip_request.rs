//! A clip that the game asks for.

use smallvec::SmallVec;

use super::Error;
use super::arguments::{check_share, checked_time};
use super::clip_scripts::Words;
use crate::script::Anim;
use crate::value::Value;
use crate::world::Track;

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
        let words = self.words();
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
        let Words { has_fade_out, in_sync, .. } = self.words();
        let words = Words { has_fade_out, in_sync, ..Words::default() };
        let mut args = smallvec::smallvec![name, self.speed.into(), self.fade.into()];
        if words != Words::default() {
            args.push(self.fade_out.unwrap_or(0.0).into());
        }
        (words.anim("rest"), args)
    }

    fn words(&self) -> Words {
        let unit = |place| if matches!(place, Place::Progress(_)) { "%" } else { "" };
        Words {
            has_fade_out: self.fade_out.is_some(),
            units: self.part.map(|place| place.map(unit)),
            in_sync: self.in_sync,
            has_weight: self.weight.is_some(),
            has_mask: self.mask.is_some(),
            additive: self.additive,
        }
    }
}
