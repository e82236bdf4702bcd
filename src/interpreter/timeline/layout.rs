//! Laying an anim out as a timeline: the same interpreter runs it to its end in a scratch world,
//! and a recorder notes what happens.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::copies::Copies;
use super::recorder::Recorder;
use super::request::Order;
use crate::diagnostic::{Code, Fallible, Problem};
use crate::handle::Actor;
use crate::interpreter::costs::SIZE_PER_STEP;
use crate::interpreter::motion::destination::Slot;
use crate::interpreter::{Buffers, Interpreter};
use crate::program::{Obstacle, Op};
use crate::time::Time;
use crate::value::{Channels, Kind, List};
use crate::world::{
    Budget, ChainId, Clocks, Column, ColumnKey, Cue, Layout, PropertyId, Pulse, Reel, Rest, Symbol,
    Timeline, TimelineId, View, World,
};

/// What a layout's run leaves, once the real world is free to be changed again.
struct Recording {
    scratch: World,
    originals: Vec<Actor>,
    columns: IndexMap<PropertyId, (Channels, Vec<ColumnKey>), FxBuildHasher>,
    layout: Layout,
    warnings: Vec<Problem>,
    bytes: usize,
}

/// What it costs to set up a scratch world.
const SETUP_STEPS: usize = 8;

impl Interpreter<'_> {
    /// Lays the anim out from the values as they are, and leaves its timeline at rest at the start.
    pub fn lay_out(&mut self, order: &Order<'_>) -> Fallible<TimelineId> {
        let mut steps = SETUP_STEPS;
        let recording = self.record(order, &mut steps);
        let paid = order.by.map_or(Ok(()), |by| self.charge(by, steps));
        // A layout that is refused has cost as much, but its own error says more.
        let mut recording = recording?;
        paid?;
        if let Some(by) = order.by {
            self.reserve(self.world.chains[by].playback, recording.bytes)?;
        }
        for warning in std::mem::take(&mut recording.warnings) {
            self.report(
                order.by.map(|by| self.world.chains[by].playback),
                order.actor,
                order.script,
                warning,
            );
        }
        let Order { script, anim, own, actor, .. } = *order;
        let timeline = Timeline {
            actor,
            own,
            script,
            anim,
            arguments: order.arguments.into(),
            layout: Arc::new(self.bind_columns(recording)),
            position: Time::ZERO,
            reversed: true,
            rest: Rest::Start,
            sweep: None,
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
    fn record(&mut self, order: &Order<'_>, steps: &mut usize) -> Fallible<Recording> {
        let random = match order.by {
            Some(by) => self.world.playbacks[self.world.chains[by].playback].random.split(),
            None => self.world.random.skipped(self.world.started),
        };
        let mut scratch = World { names: self.world.names.clone(), random, ..World::default() };
        let mut copies = Copies::of(View { world: self.world, library: self.library }, self.limits);
        let [actor, own] = [order.actor, order.own].map(|actor| copies.copy(&mut scratch, actor));
        let arguments = copies.copy_arguments(&mut scratch, order.arguments);
        let own = if scratch.actors.get(own.0).is_some() { own } else { actor };
        let playback = scratch.add_playback(order.script, own, false, Budget::default());
        // Sharing the account with nobody keeps it readable after the playback has ended.
        let budget = scratch.accounts.share(&mut scratch.playbacks[playback].budget);
        let root =
            scratch.add_root(playback, &self.library[order.script].program, order.anim, actor);

        let mut run = Interpreter {
            world: &mut scratch,
            library: self.library,
            limits: self.limits,
            outbox: self.outbox,
            buffers: &mut Buffers::default(),
            game: self.game.as_deref_mut(),
            recorder: Some(Box::new(Recorder::new(copies))),
        };
        let bound = run.bind_parameters(root, order.anim, arguments);
        let frame = run.world.chains[root].frame;
        let parameters: List =
            frame.into_iter().flat_map(|frame| run.world.frames[frame].values.clone()).collect();
        let ended = bound.and_then(|()| run.run_to_the_end(root, budget));

        let Some(recorder) = run.recorder.take() else {
            unreachable!("nothing takes the recorder")
        };
        let Recorder { copies, columns, reels, cues, pulses, problems, bytes, .. } = *recorder;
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
        let reels = reels.into_iter().map(|(id, keys)| Reel {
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
            reels: reels.collect(),
            parameters: parameters.map(|value| value.map_actors(original)),
            columns: Vec::new(),
            cues: cues
                .into_iter()
                .map(|cue| Cue { deed: cue.deed.map_actors(original), ..cue })
                .collect(),
            pulses: pulses
                .into_iter()
                .map(|pulse| Pulse { deed: pulse.deed.map_actors(original), ..pulse })
                .collect(),
        };
        Ok(Recording { scratch, originals, columns, layout, warnings: problems, bytes })
    }

    fn run_to_the_end(&mut self, root: ChainId, mut budget: Budget) -> Fallible {
        self.wake(root);
        self.drain();
        while let Some(recorder) = &mut self.recorder {
            recorder.take_keys(self.world);
            let account = self.world.accounts.of(&mut budget);
            let steps = account.spend((recorder.pulsing.len() / SIZE_PER_STEP) as u32, Time::ZERO);
            if steps as usize + recorder.copies.work / SIZE_PER_STEP
                > self.limits.steps_per_second as usize
            {
                return Err(self.out_of_steps());
            }
            if recorder.bytes > self.limits.memory {
                return Err(self.out_of_memory());
            }
            let Some(due) = self.world.first_due(Clocks::GAME, Time::MAX) else { break };
            // A pulse that meets something else becomes a cue, and so keeps its place in the order.
            for (&chain, pulses) in &recorder.pulsing {
                let next = |&index: &usize| {
                    recorder.pulses[index].next(self.world.clocks.real_now().max(due - Time(1)))
                };
                if pulses.first().and_then(next) == Some(due) {
                    self.world.set_due(chain, due);
                }
            }
            self.next_instant(due);
        }
        Ok(())
    }

    /// Ties what was recorded of each property to the real one.
    fn bind_columns(&mut self, recording: Recording) -> Layout {
        let Recording { scratch, originals, mut columns, mut layout, .. } = recording;
        for ((_, copy), actor) in scratch.actors.iter().zip(originals) {
            for &(name, twin) in &copy.properties {
                let Some((channels, mut keys)) = columns.swap_remove(&twin) else { continue };
                let (name, kind) = (
                    self.world.names.intern(scratch.names.text(name)),
                    scratch.properties[twin].kind,
                );
                let Some(id) =
                    self.claim(Slot { actor, name, component: None, script: None }, kind)
                else {
                    continue;
                };
                if keys.first().is_none_or(|key| key.time > Time::ZERO) {
                    let text = self.view().text(id).cloned();
                    keys.insert(
                        0,
                        ColumnKey {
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
                layout.columns.push(Column {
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
}

/// Refuses a statement whose course cannot be known beforehand.
pub(crate) fn check_reversible(op: &Op) -> Fallible {
    let Some(Obstacle { why, .. }) = op.timeline_obstacle() else { return Ok(()) };
    Err(Problem::new(
        Code::NotReversible,
        format!("this cannot be part of a timeline, since {why}"),
    )
    .help("`forward` and `toggle` lay an anim out beforehand; to play it as it comes, use `run`"))
}
