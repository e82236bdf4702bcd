//! Timelines: an anim laid out in time, and a playhead on it.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::action::Action;
use super::course::Course;
use super::motion::{Motion, Shape, Typing, blend};
use super::track::Layer;
use crate::handle::Actor;
use crate::program::{AnimId, Repeat};
use crate::time::Time;
use crate::value::{Channels, Kind, List, Raw, Value};
use crate::world::ids::{ChainId, PropertyKey, ScriptId};

#[derive(Clone)]
pub(crate) struct Timeline {
    /// The timeline's owner, and the current actor inside the anim.
    pub actor: Actor,
    /// What `self` is inside it.
    pub own: Actor,
    pub script: ScriptId,
    pub anim: AnimId,
    /// The arguments that the anim was laid out with. `None` took the default.
    pub arguments: Arc<[Option<Value>]>,
    pub layout: Arc<Layout>,
    /// Where the playhead rests, or where it was when it last set off or turned.
    pub position: Time,
    /// The direction of the move that is under way, or else of the last one.
    pub reversed: bool,
    pub rest: Rest,
    /// Whether a seek has put the playhead on actions, which happen when it leaves them forward.
    pub is_before_actions: bool,
    pub moving: Option<PlayheadMove>,
    /// That of the move which is under way, unless that is a plain one.
    pub course: Option<Course>,
}

/// A position cannot tell the ends of a timeline apart when it has no length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Rest {
    Start,
    Between,
    End,
}

/// A move of the playhead. It is a playback of its own, with one chain.
#[derive(Clone, Copy)]
pub(crate) struct PlayheadMove {
    pub chain: ChainId,
    /// When the playhead set off or last turned, on that chain's clock.
    pub since: Time,
    /// Where a forward move ends. Only skipping makes this differ from the layout's length.
    pub goal: Time,
}

/// Everything that an anim does, as a function of time.
#[derive(Clone, Default)]
pub(crate) struct Layout {
    /// `Time::NEVER` if the anim is endless.
    pub length: Time,
    /// The values of the anim's parameters, for its own hooks.
    pub parameters: List,
    pub property_histories: Vec<PropertyHistory>,
    pub track_histories: Vec<TrackHistory>,
    /// In order of time.
    pub timed_actions: Vec<TimedAction>,
    pub repeated_actions: Vec<RepeatedAction>,
    /// The first mark of each name, in order of time.
    pub marks: IndexMap<Arc<str>, Time, FxBuildHasher>,
}

/// What becomes of one property.
#[derive(Clone)]
pub(crate) struct PropertyHistory {
    pub property: PropertyKey,
    pub channels: Channels,
    /// In order of time, the first at 0.
    pub keys: Vec<HistoryKey>,
}

/// A property as it was after an instant in which something happened to it.
#[derive(Clone)]
pub(crate) struct HistoryKey {
    pub time: Time,
    pub value: Raw,
    pub text: Option<Arc<str>>,
    pub motions: Vec<Motion>,
}

/// What becomes of one track.
#[derive(Clone)]
pub(crate) struct TrackHistory {
    pub actor: Actor,
    pub track: u32,
    /// The track's layers after each instant that changed them, in order of time.
    pub keys: Vec<(Time, Vec<Layer>)>,
}

#[derive(Clone)]
pub(crate) struct TimedAction {
    pub time: Time,
    pub action: Action,
}

/// An `on loop` hook of an endless tween, which no list of timed actions could hold.
#[derive(Clone)]
pub(crate) struct RepeatedAction {
    pub first: Time,
    pub period: Time,
    /// When the tween was cancelled, or never.
    pub last: Time,
    pub action: Action,
}

impl Timeline {
    /// Where a move will stop.
    pub fn stop(&self, moving: PlayheadMove) -> Time {
        let stop = self.course.as_ref().map(|course| course.stop);
        match self.reversed {
            true => stop.unwrap_or(Time::ZERO).min(self.position),
            false => stop.unwrap_or(Time::NEVER).min(moving.goal).max(self.position),
        }
    }

    /// The playhead's position when its move's clock reads `now`.
    pub fn position_at(&self, now: Time) -> Time {
        let Some(moving) = self.moving else { return self.position };
        let (distance, elapsed) = (self.distance_to(self.stop(moving)), now - moving.since);
        let way = match &self.course {
            Some(course) => course.way_after(distance, elapsed),
            None => elapsed.min(distance),
        };
        if self.reversed { self.position - way } else { self.position + way }
    }

    /// The first time from `now` on at which a move has brought the playhead to `position`.
    pub fn time_of(&self, moving: PlayheadMove, position: Time, now: Time) -> Time {
        let (distance, way) = (self.distance_to(self.stop(moving)), self.distance_to(position));
        match &self.course {
            _ if position == Time::NEVER => Time::NEVER,
            Some(course) => {
                moving.since.after(course.time_to_reach(distance, way, now - moving.since))
            }
            None => moving.since.after(way),
        }
    }

    fn distance_to(&self, position: Time) -> Time {
        (position - self.position).max(self.position - position)
    }
}

impl Layout {
    /// The first time after `position` at which there is something to do.
    pub fn next_action_time(&self, position: Time) -> Time {
        let timed = self
            .timed_actions
            .get(self.timed_actions.partition_point(|timed| timed.time <= position));
        let repeated_actions =
            self.repeated_actions.iter().filter_map(|repeated| repeated.next(position));
        repeated_actions.chain(timed.map(|timed| timed.time)).min().unwrap_or(Time::NEVER)
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> {
        let repeated = self.repeated_actions.iter().map(|repeated| &repeated.action);
        self.timed_actions.iter().map(|timed| &timed.action).chain(repeated)
    }

    pub fn actions_mut(&mut self) -> impl Iterator<Item = &mut Action> {
        let repeated = self.repeated_actions.iter_mut().map(|repeated| &mut repeated.action);
        self.timed_actions.iter_mut().map(|timed| &mut timed.action).chain(repeated)
    }

    /// Where there are timed actions, the repeated actions of that moment are among them.
    pub fn actions_at(&self, position: Time) -> impl Iterator<Item = &Action> {
        let timed_actions = &self.timed_actions
            [self.timed_actions.partition_point(|timed| timed.time < position)..];
        let timed_actions =
            &timed_actions[..timed_actions.partition_point(|timed| timed.time == position)];
        let is_due = move |repeated: &&RepeatedAction| {
            timed_actions.is_empty() && repeated.next(position - Time(1)) == Some(position)
        };
        timed_actions
            .iter()
            .map(|timed| &timed.action)
            .chain(self.repeated_actions.iter().filter(is_due).map(|repeated| &repeated.action))
    }

    /// Where a skip from `position` ends: for an endless layout, when all that is finite has
    /// happened and the slowest tween has ended its pass.
    pub fn skip_goal(&self, position: Time) -> Time {
        if self.length != Time::NEVER {
            return self.length;
        }
        let last_keys = || self.property_histories.iter().filter_map(|history| history.keys.last());
        let finite = last_keys()
            .map(|key| key.time)
            .chain(self.timed_actions.last().map(|timed| timed.time));
        let settled = finite.fold(position, Time::max);
        let wound_down = last_keys().flat_map(|key| &key.motions).map(|motion| {
            let mut timing = motion.timing;
            timing.wind_down(settled);
            // A loop shows its end value only until the moment at which it starts again.
            timing.end() - Time((timing.repeat == Repeat::Loop).into())
        });
        wound_down.fold(settled, Time::max).min(Time::MAX)
    }
}

impl RepeatedAction {
    pub fn next(&self, after: Time) -> Option<Time> {
        Some(self.first.next_beat(self.period, after)).filter(|&time| time <= self.last)
    }
}

impl PropertyHistory {
    pub fn key_at(&self, position: Time) -> Option<&HistoryKey> {
        self.keys.get(self.keys.partition_point(|key| key.time <= position).saturating_sub(1))
    }

    /// What a sample costs, in operations of a formula.
    pub fn work_at(&self, position: Time) -> usize {
        self.key_at(position).map_or(0, |key| 4 * key.motions.len())
    }

    /// The text that is being typed at `position`, and its eased progress.
    pub fn typing_at(&self, position: Time) -> Option<(&Typing, f32)> {
        let motion = self.key_at(position)?.motions.first()?;
        let Shape::Typing(typing) = &motion.shape else { return None };
        Some((typing, motion.eased(position)))
    }

    pub fn text_at(&self, position: Time) -> Option<Arc<str>> {
        match self.typing_at(position) {
            Some((typing, eased)) => Some(typing.shown(eased).into()),
            None => self.key_at(position)?.text.clone(),
        }
    }

    pub fn sample(&self, kind: Kind, position: Time) -> Raw {
        self.key_at(position).map_or([0.0; 4], |key| blend(kind, key.value, &key.motions, position))
    }
}

impl TrackHistory {
    pub fn layers_at(&self, position: Time) -> &[Layer] {
        let reached = self.keys.partition_point(|key| key.0 <= position);
        reached.checked_sub(1).map_or(&[], |last| &self.keys[last].1)
    }
}
