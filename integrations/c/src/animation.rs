//! Tweens from code.

use std::mem::MaybeUninit;

use animscript::{Animation as Built, Spring, Tween, Value as Core};
use strum_macros::FromRepr;

use crate::ease::Ease;
use crate::floats::{FromValue, for_type};
use crate::handle::{Actor, Playback};
use crate::input::{CText, apply, array, null, offer, variant};
use crate::properties::Property;
use crate::runtime::{Runtime, with};
use crate::status::{Outcome, Status};
use crate::value::Value;

/// An animation that holds itself must not overflow the stack, nor one that shares its parts
/// take for ever. The library's own limits are lower.
const MAX_DEPTH: u32 = 64;
const MAX_PARTS: u32 = 1 << 20;

/// What an animation does.
#[repr(u32)]
#[derive(Clone, Copy, PartialEq, FromRepr)]
pub enum AnimationKind {
    /// Tweens the property to `goal` in `seconds`. A text is typed on.
    To = 0,
    /// Tweens the property by `goal` in `seconds`.
    By = 1,
    /// Springs the property to `goal`.
    Spring = 2,
    /// Lets `seconds` pass.
    Wait = 3,
    /// Runs each of `parts` when the one before has ended.
    Sequence = 4,
    /// Runs `parts` at once, or each `seconds` later than the one before.
    Parallel = 5,
}

/// A tween, a spring, a wait or a group of them. Make one with `ANIMSCRIPT_ANIMATION`, or zero it
/// and set `size`. A field that is left at 0 has no effect, and one that does not fit the `kind` or
/// the `ease` must be left so. Later releases may add fields.
#[repr(C)]
pub struct Animation {
    /// `sizeof(AnimscriptAnimation)`, which tells the library which fields there are.
    size: u32,
    kind: MaybeUninit<AnimationKind>,
    /// What a tween or a spring moves, unless it has a `name`.
    property: Property,
    /// Whose properties the names in this and its parts mean. On a whole animation it is also whom
    /// the playback belongs to, which is otherwise the first actor that comes up.
    actor: Actor,
    goal: Value,
    seconds: f64,
    /// The seconds to wait first.
    delay: f64,
    ease_arguments: [f64; 4],
    /// A spring's feel: these two, or the next two.
    period: f64,
    bounce: f64,
    stiffness: f64,
    damping: f64,
    ease: MaybeUninit<Ease>,
    /// How often it runs, or -1 for ever.
    loops: i32,
    /// Anything but 0 is true, as for the next three. Has a tween retrace its way.
    pingpong: u32,
    /// Has a tween show its start during any delay or stagger.
    hold: u32,
    /// Treats the number as degrees, and turns by 180 at most.
    shortest: u32,
    /// Has the whole playback ignore the time scale.
    realtime: u32,
    /// Such as `alpha` or `position.x`. A property that the actor lacks is added.
    name: CText,
    /// Where a tween or a spring starts, in place of the property's value.
    start: *const Value,
    parts: *const *const Animation,
    count: usize,
}

/// Starts an animation, as a playback like any other. `playback` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn animscript_animate(
    runtime: *mut Runtime,
    animation: *const Animation,
    playback: Option<&mut Playback>,
) -> Status {
    with(runtime, |runtime| {
        // SAFETY: The header's rules.
        let animation = unsafe { build(animation, MAX_DEPTH, &mut { MAX_PARTS }) }?;
        offer(playback, runtime.animate(animation)?.into());
        Ok(())
    })
}

/// # Safety
/// `animation` is null, or points to as many bytes as its first field says.
unsafe fn build(
    animation: *const Animation,
    depth_left: u32,
    parts_left: &mut u32,
) -> Outcome<Built> {
    if animation.is_null() {
        return Err(null("animation"));
    }
    // SAFETY: Every version of the struct starts with its size.
    let (size, known) = (unsafe { animation.cast::<u32>().read() }, size_of::<Animation>());
    if size as usize != known {
        return Err(Status::Invalid.because(format!(
            "the `size` of this animation is {size}, not {known}: it was not set, or the header \
             is newer than the library"
        )));
    }
    if depth_left == 0 || *parts_left == 0 {
        return Err(
            Status::Invalid.because("this animation is nested too deep or has too many parts")
        );
    }
    *parts_left -= 1;
    // SAFETY: Its size says that all the fields are there, and the header's rules hold for them.
    let (it, parts) =
        unsafe { (&*animation, array((*animation).parts, (*animation).count, "parts")?) };
    // SAFETY: The header's rules.
    let parts = parts.iter().map(|&part| unsafe { build(part, depth_left - 1, parts_left) });
    it.build(parts.collect::<Outcome<_>>()?)
}

/// Only the caller can make an `Animation`, and it vouches for the fields.
impl Animation {
    fn build(&self, parts: Vec<Built>) -> Outcome<Built> {
        // SAFETY: The header's rules.
        let (kind, ease, goal) = unsafe {
            let kind = variant(&self.kind, AnimationKind::from_repr, "kind")?;
            (kind, variant(&self.ease, Ease::from_repr, "ease")?, self.goal.read()?)
        };
        self.check_fields(kind, ease, &goal)?;
        let built = match kind {
            AnimationKind::To | AnimationKind::By | AnimationKind::Spring => {
                self.movement(kind, ease, goal)?
            }
            AnimationKind::Wait => Built::wait(self.seconds),
            AnimationKind::Sequence => Built::sequence(parts),
            AnimationKind::Parallel if self.seconds == 0.0 => Built::parallel(parts),
            AnimationKind::Parallel => Built::stagger(self.seconds, parts),
        };
        let is_tween = matches!(kind, AnimationKind::To | AnimationKind::By);
        let built =
            apply(built, !is_tween && self.loops > 0, |it| it.loops(self.loops.unsigned_abs()));
        let built = apply(built, !is_tween && self.loops == -1, Built::endless);
        let built = apply(built, self.delay != 0.0, |it| it.delay(self.delay));
        let built = apply(built, self.realtime != 0, Built::realtime);
        Ok(self.actor.unless_none().into_iter().fold(built, Built::on))
    }

    /// A field that does not fit the kind or the ease would otherwise be ignored without a word.
    fn check_fields(&self, kind: AnimationKind, ease: Ease, goal: &Core) -> Outcome {
        use AnimationKind::{By, Parallel, Sequence, Spring, To, Wait};
        let has_feel = [self.period, self.bounce, self.stiffness, self.damping] != [0.0; 4];
        let fields: [(_, _, &[_]); _] = [
            ("a `name`", !self.name.is_null(), &[To, By, Spring]),
            ("a `property`", !self.property.is_none(), &[To, By, Spring]),
            ("a `goal`", *goal != Core::Number(0.0), &[To, By, Spring]),
            ("`seconds`", self.seconds != 0.0, &[To, By, Wait, Parallel]),
            ("an `ease`", ease != Ease::Linear, &[To, By]),
            ("`pingpong` or `hold`", self.pingpong | self.hold != 0, &[To, By]),
            (
                "`start` or `shortest`",
                !self.start.is_null() || self.shortest != 0,
                &[To, By, Spring],
            ),
            ("a spring's feel", has_feel, &[Spring]),
            ("`parts`", self.count > 0, &[Sequence, Parallel]),
        ];
        if let Some((field, ..)) =
            fields.iter().find(|(_, is_set, fit)| *is_set && !fit.contains(&kind))
        {
            return Err(
                Status::Invalid.because(format!("an animation of this `kind` cannot have {field}"))
            );
        }
        let arity = ease.arity();
        if self.ease_arguments[arity..].iter().any(|&argument| argument != 0.0) {
            return Err(Status::Invalid.because(format!(
                "this `ease` takes {arity} of the `ease_arguments`, so the rest must be 0"
            )));
        }
        if self.loops < -1 {
            return Err(
                Status::Invalid.because(format!("an animation cannot have {} loops", self.loops))
            );
        }
        Ok(())
    }

    fn movement(&self, kind: AnimationKind, ease: Ease, goal: Core) -> Outcome<Built> {
        // SAFETY: The header's rules.
        let start = unsafe { self.start.as_ref().map(|it| it.read()).transpose() }?;
        let seconds = self.seconds;
        if let Some(name) = self.name.read_optional("name")?.map(str::to_owned) {
            return match kind {
                AnimationKind::To => self.tween(Tween::to(name, goal, seconds), start, ease),
                AnimationKind::By => self.tween(Tween::by(name, goal, seconds), start, ease),
                _ => Ok(self.spring(Spring::to(name, goal), start)),
            };
        }
        let property_type = self.property.checked_type()?;
        for_type!(property_type, |T| {
            let typed = |value: Core| T::from_value(&value);
            let (property, goal) = (self.property.typed::<T>(), typed(goal)?);
            let start = start.map(typed).transpose()?;
            match kind {
                AnimationKind::To => self.tween(property.to(goal, seconds), start, ease),
                AnimationKind::By => self.tween(property.by(goal, seconds), start, ease),
                _ => Ok(self.spring(property.spring_to(goal), start)),
            }
        })
    }

    fn tween<T: Into<Core>>(
        &self,
        tween: Tween<T>,
        start: Option<T>,
        ease: Ease,
    ) -> Outcome<Built> {
        let tween = start.into_iter().fold(tween, Tween::<T>::from);
        let tween = apply(tween, self.loops > 0, |it| it.loops(self.loops.unsigned_abs()));
        let tween = apply(tween, self.loops == -1, Tween::endless);
        let tween = apply(tween, self.pingpong != 0, Tween::pingpong);
        let tween = apply(tween, self.hold != 0, Tween::hold);
        let tween = apply(tween, self.shortest != 0, Tween::shortest);
        Ok(tween.ease(ease.with(self.ease_arguments)?).into())
    }

    fn spring<T: Into<Core>>(&self, spring: Spring<T>, start: Option<T>) -> Built {
        let Self { period, bounce, stiffness, damping, shortest, .. } = *self;
        let spring = start.into_iter().fold(spring, Spring::<T>::from);
        let spring = apply(spring, period != 0.0, |it| it.period(period));
        let spring = apply(spring, bounce != 0.0, |it| it.bounce(bounce));
        let spring = apply(spring, stiffness != 0.0, |it| it.stiffness(stiffness));
        let spring = apply(spring, damping != 0.0, |it| it.damping(damping));
        apply(spring, shortest != 0, Spring::shortest).into()
    }
}
