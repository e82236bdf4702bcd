//! Laying an anim out as a timeline: the same interpreter runs it to its end in a scratch world,
//! and a recorder notes what happens.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::copies::Copies;
use super::recorder::Recorder;
use super::request::TimelineRequest;
use crate::diagnostic::{Code, Fallible, Problem};
use crate::handle::Actor;
use crate::interpreter::motion::destination::Destination;
use crate::interpreter::{Buffers, Interpreter};
use crate::limits::SIZE_PER_STEP;
use crate::program::{Obstacle, Op};
use crate::time::Time;
use crate::value::{Channels, Kind, List};
use crate::world::{
    Budget, ChainId, Clocks, HistoryKey, Layout, PropertyHistory, PropertyId, RepeatedAction, Rest,
    Symbol, TimedAction, Timeline, TimelineId, TrackHistory, View, World,
};

/// What a layout's run leaves, once the real world is free to be changed again.
struct Recording {
    scratch: World,
    originals: Vec<Actor>,
    property_histories: IndexMap<PropertyId, (Channels, Vec<HistoryKey>), FxBuildHasher>,
    layout: Layout,
    warnings: Vec<Problem>,
    bytes: usize,
}

/// What it costs to set up a scratch world.
const SETUP_STEPS: usize = 8;

impl Interpreter<'_> {
    /// Lays the anim out from the values as they are, and leaves its timeline at rest at the start.
    pub fn lay_out(&mut self, request: &TimelineRequest<'_>) -> Fallible<TimelineId> {
        let mut steps = SETUP_STEPS;
        let recording = self.record(request, &mut steps);
        let paid = request.by.map_or(Ok(()), |by| self.charge(by, steps));
        // A layout that is refused has cost as much, but its own error says more.
        let mut recording = recording?;
        paid?;
        if let Some(by) = request.by {
            self.reserve(self.world.chains[by].playback, recording.bytes)?;
        }
        for warning in std::mem::take(&mut recording.warnings) {
            self.report(
                request.by.map(|by| self.world.chains[by].playback),
                request.actor,
                request.script,
                warning,
            );
        }
        let TimelineRequest { script, anim, own, actor, .. } = *request;
        let timeline = Timeline {
            actor,
            own,
            script,
            anim,
            arguments: request.arguments.into(),
            layout: Arc::new(self.bind_histories(recording)),
            position: Time::ZERO,
            reversed: true,
            rest: Rest::Start,
            is_before_actions: false,
            moving: None,
            course: None,
        };
        let program = &self.library[script].program;
        if let Some(id) = self.view().timeline(actor, program, anim) {
            self.leave_tracks(id);
            self.world.timelines[id] = timeline;
            return Ok(id);
        }
        let id = self.world.timelines.insert(timeline);
        self.world.actors[actor.0.id()]
            .extras_mut()
            .timelines
            .insert(program.timeline_name(anim), id);
        Ok(id)
    }

    /// Adds to `steps` whether it fails or not.
    fn record(&mut self, request: &TimelineRequest<'_>, steps: &mut usize) -> Fallible<Recording> {
        let random = match request.by {
            Some(by) => self.world.playbacks[self.world.chains[by].playback].random.split(),
            None => self.world.random.skipped(self.world.started),
        };
        let mut copies = Copies::of(View { world: self.world, library: self.library }, self.limits);
        let mut scratch = World { random, ..copies.scratch_world() };
        let [actor, own] =
            [request.actor, request.own].map(|actor| copies.copy(&mut scratch, actor));
        let arguments = copies.copy_arguments(&mut scratch, request.arguments);
        let own = if scratch.actors.get(own.0).is_some() { own } else { actor };
        let playback = scratch.add_playback(request.script, own, false, Budget::default());
        // Sharing the account with nobody keeps it readable after the playback has ended.
        let budget = scratch.accounts.share(&mut scratch.playbacks[playback].budget);
        let root =
            scratch.add_root(playback, &self.library[request.script].program, request.anim, actor);

        let mut run = Interpreter {
            world: &mut scratch,
            library: self.library,
            limits: self.limits,
            outbox: self.outbox,
            buffers: &mut Buffers::default(),
            game: self.game.as_deref_mut(),
            recorder: Some(Box::new(Recorder::new(copies))),
        };
        let bound = run.bind_parameters(root, request.anim, arguments);
        let frame = run.world.chains[root].frame;
        let parameters: List =
            frame.into_iter().flat_map(|frame| run.world.frames[frame].values.clone()).collect();
        let ended = bound.and_then(|()| run.run_to_the_end(root, budget));

        let Some(recorder) = run.recorder.take() else {
            unreachable!("nothing takes the recorder")
        };
        let Recorder {
            copies,
            property_histories,
            track_histories,
            timed_actions,
            repeated_actions,
            marks,
            problems,
            bytes,
            ..
        } = *recorder;
        let Copies { originals, work, .. } = copies;
        *steps += scratch.accounts.read(budget).steps as usize + work / SIZE_PER_STEP;
        // A hook that makes up a name has the table of all names copied.
        if scratch.names.len() > self.world.names.len() {
            *steps += scratch.names.len() / 4;
        }
        if let Some(error) = problems.iter().find(|problem| !problem.code.is_warning()) {
            return Err(error.clone());
        }
        ended?;
        let originals = Vec::from_iter(originals);
        let original =
            &mut |copy: Actor| originals.get(copy.0.id().index()).copied().unwrap_or(copy);
        let track_histories = track_histories.into_iter().map(|(id, keys)| TrackHistory {
            actor: original(scratch.tracks[id].actor),
            track: scratch.tracks[id].number,
            keys,
        });
        let layout = Layout {
            length: if scratch.playbacks.is_empty() {
                scratch.clocks.real_now()
            } else {
                Time::NEVER
            },
            track_histories: track_histories.collect(),
            parameters: parameters.map(|value| value.map_actors(original)),
            property_histories: Vec::new(),
            marks,
            timed_actions: timed_actions
                .into_iter()
                .map(|timed| TimedAction { action: timed.action.map_actors(original), ..timed })
                .collect(),
            repeated_actions: repeated_actions
                .into_iter()
                .map(|repeated| RepeatedAction {
                    action: repeated.action.map_actors(original),
                    ..repeated
                })
                .collect(),
        };
        Ok(Recording { scratch, originals, property_histories, layout, warnings: problems, bytes })
    }

    fn run_to_the_end(&mut self, root: ChainId, mut budget: Budget) -> Fallible {
        self.wake(root);
        self.drain();
        while let Some(recorder) = &mut self.recorder {
            recorder.take_keys(self.world);
            let account = self.world.accounts.of(&mut budget);
            let steps =
                account.spend((recorder.repeating.len() / SIZE_PER_STEP) as u32, Time::ZERO);
            if steps as usize + recorder.copies.work / SIZE_PER_STEP > self.limits.steps_at_once() {
                return Err(self.out_of_steps());
            }
            if recorder.bytes > self.limits.memory {
                return Err(self.out_of_memory());
            }
            let Some(due) = self.world.first_due(Clocks::GAME, Time::MAX) else { break };
            // A repeat that meets something else is recorded as a timed action, and so keeps its
            // place in the order.
            for (&chain, repeated_actions) in &recorder.repeating {
                let next = |&index: &usize| {
                    recorder.repeated_actions[index]
                        .next(self.world.clocks.real_now().max(due - Time(1)))
                };
                if repeated_actions.first().and_then(next) == Some(due) {
                    self.world.set_due(chain, due);
                }
            }
            self.next_instant(due);
        }
        Ok(())
    }

    /// Ties what was recorded of each property to the real one, in the order in which the anim has
    /// come to each of an actor's.
    fn bind_histories(&mut self, recording: Recording) -> Layout {
        let Recording { scratch, originals, mut property_histories, mut layout, .. } = recording;
        for ((_, copy), actor) in scratch.actors.iter().zip(originals) {
            let recorded =
                |&(name, twin)| Some((property_histories.get_index_of(&twin)?, name, twin));
            let mut in_order: Vec<_> = copy.properties.iter().filter_map(recorded).collect();
            in_order.sort_unstable();
            for (index, name, twin) in in_order {
                let (channels, mut keys) = std::mem::take(&mut property_histories[index]);
                let (name, kind) = (
                    self.world.names.intern(scratch.names.text(name)),
                    scratch.properties[twin].kind,
                );
                let Some(id) =
                    self.claim(Destination { actor, name, component: None, script: None }, kind)
                else {
                    continue;
                };
                if keys.first().is_none_or(|key| key.time > Time::ZERO) {
                    let text = self.view().text(id);
                    keys.insert(
                        0,
                        HistoryKey {
                            time: Time::ZERO,
                            value: self.view().value(id),
                            text,
                            motions: Vec::new(),
                        },
                    );
                }
                if kind == Kind::Text {
                    keys.iter_mut().for_each(|key| _ = key.text.get_or_insert_default());
                }
                layout.property_histories.push(PropertyHistory {
                    property: self.world.properties.stored.key(id),
                    channels,
                    keys,
                });
            }
        }
        layout
    }

    /// While a timeline is laid out, copies the actor or the group that `own` knows by `name`.
    pub fn bring_into_layout(&mut self, own: Actor, name: Symbol) {
        if let Some(recorder) = &mut self.recorder {
            recorder.copies.bring(self.world, own, name);
        }
    }

    /// The same for a property. Returns how many of the actor's the layout has no copy of.
    #[inline]
    pub fn bring_property_into_layout(&mut self, actor: Actor, name: Symbol) -> usize {
        let Some(recorder) = &mut self.recorder else { return 0 };
        recorder.copies.bring_property(self.world, actor, name)
    }
}

/// Refuses a statement whose course cannot be known beforehand.
pub(crate) fn check_reversible(op: &Op) -> Fallible {
    op.timeline_obstacle().map_or(Ok(()), |obstacle| Err(not_reversible(obstacle)))
}

pub(crate) fn not_reversible(Obstacle { why, .. }: Obstacle) -> Problem {
    Problem::new(Code::NotReversible, format!("this cannot be part of a timeline, since {why}"))
        .help(
            "`forward` and `toggle` lay an anim out beforehand; to play it as it comes, use `run`",
        )
}
