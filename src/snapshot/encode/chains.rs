//! Playbacks, with their clocks, chains and locals.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::encoder::{Encoder, number};
use crate::snapshot::data::encode_values;
use crate::snapshot::schema;
use crate::time::Time;
use crate::world::{
    Animation, Budget, Chain, ChainId, Clock, ClockId, Clocks, LocalsFrame, LocalsFrameId,
    PlaybackId, PlaybackState, PlayheadMove, ScriptId, State, UnpackedFlags, Watcher,
};

impl Encoder<'_> {
    pub fn playback(
        &mut self,
        id: PlaybackId,
        rank: u32,
        account_holders: &mut FxHashMap<usize, PlaybackId>,
    ) -> schema::Playback {
        let world = self.world;
        // The root names its playback, and `rank` stands for the neighbours.
        let PlaybackState {
            script,
            actor,
            clock,
            began,
            random,
            budget,
            arguments,
            root: _,
            neighbours: _,
        } = world.playbacks[id];
        let holder = match budget {
            Budget::Shared(shared) => *account_holders.entry(shared.index()).or_insert(id),
            Budget::Own(_) => id,
        };
        schema::Playback {
            script: self.script(script),
            actor: actor.to_bits(),
            rank,
            clock: (!Clocks::is_shared(clock)).then(|| self.clock(clock)),
            began: began.0,
            random: random.0,
            budget: match holder == id {
                true => schema::Budget::Own(self.account(world.accounts.read(budget))),
                false => schema::Budget::SharedWith(number(holder)),
            },
            arguments: encode_values(
                arguments.iter().flat_map(|&frame| &world.frames[frame].values),
            ),
        }
    }

    pub fn clock(&self, id: ClockId) -> schema::Clock {
        let Clock {
            base,
            anchor,
            speed,
            paused,
            skipping,
            ref parked,
            // `realtime` stands for the parent, and the others last no longer than an instant or a timer.
            parent: _,
            pinned: _,
            alarm: _,
            disturbed: _,
        } = self.world.clocks[id];
        schema::Clock {
            realtime: self.world.clocks.is_realtime(id),
            pace: schema::Pace { base: base.0, anchor: anchor.0, speed: speed.0 },
            paused,
            skipping,
            parked: self.chain_numbers(parked),
        }
    }

    /// Saves a frame of locals and those around it, unless they are saved already.
    pub fn frame(&mut self, script: ScriptId, innermost: Option<LocalsFrameId>) -> Option<u32> {
        let (frames, innermost) = (&self.world.frames, innermost?);
        let outwards = std::iter::successors(Some(innermost), |&id| frames[id].parent);
        let unseen: SmallVec<[_; 8]> =
            outwards.take_while(|id| !self.frame_numbers.contains_key(id)).collect();
        for id in unseen.into_iter().rev() {
            // The users are counted again as they are loaded.
            let LocalsFrame { parent, opener, began, counter, ref values, users: _ } = frames[id];
            let opener = opener.expect("only a playback's arguments have none");
            let frame = schema::LocalsFrame {
                parent: parent.map(|parent| self.frame_numbers[&parent]),
                script: self.script(script),
                opener: self.position(script, opener),
                began: began.0,
                counter,
                values: encode_values(values),
            };
            self.frame_numbers.insert(id, self.frames.len() as u32);
            self.frames.push(frame);
        }
        Some(self.frame_numbers[&innermost])
    }

    pub fn chain(&mut self, id: ChainId) -> schema::Chain {
        let (world, script) = (self.world, self.world.scope_of(id).script);
        let Chain {
            at,
            state,
            due,
            order,
            playback,
            actor,
            frame,
            parent,
            role,
            flags,
            // Each chain names its parent, and they are saved in order.
            children: _,
            sides: _,
            neighbours: _,
        } = world.chains[id];
        // The other two follow from the slot, the actor, the kept tracks and the timeline.
        let UnpackedFlags { quit, recheck, closed, cut_short, overlapping, linked: _, reversed: _ } =
            flags.unpack();
        let frame = self.frame(script, frame);
        let slot = world.slots.topics(id).next().map(|slot @ (actor, name)| {
            let earlier = world.slots.members(slot).take_while(|&other| other != id);
            (actor.to_bits(), self.name(name), earlier.count() as u32)
        });
        let is_freezing = state == State::Freezing;
        let mut added = schema::ChainAdditions { overlapping, is_freezing, ..Default::default() };
        if let State::Animating(_) | State::Watching | State::Switching(_) = state {
            added.clip_reads = self.clip_reads(Watcher::Chain(id));
        }
        let state = self.chain_state(id, state, &mut added);
        schema::Chain {
            added,
            below: match parent {
                Some(parent) => schema::Below::Chain(self.chain_number(parent)),
                None => schema::Below::Playback(number(playback)),
            },
            role: role.into(),
            position: self.position(script, at),
            state,
            due: due.0,
            order,
            actor: actor.to_bits(),
            frame,
            quitting: quit,
            closed,
            cut_short,
            recheck,
            slot,
            kept_tracks: world.holds.topics(id).map(|track| self.track_name(track)).collect(),
        }
    }

    fn chain_state(
        &self,
        id: ChainId,
        state: State,
        added: &mut schema::ChainAdditions,
    ) -> schema::ChainState {
        use schema::ChainState as Saved;
        let world = self.world;
        let subscriptions = || schema::Subscriptions {
            signals: world
                .listeners
                .topics(id)
                .map(|(actor, name)| (actor.to_bits(), self.name(name)))
                .collect(),
            reads: self.reads(Watcher::Chain(id)),
            mailbox: world
                .mailboxes
                .get(&id)
                .into_iter()
                .flatten()
                .map(|(arm, values)| (*arm, encode_values(values.iter())))
                .collect(),
        };
        match state {
            State::Arriving => Saved::Arriving,
            State::Starting => Saved::Starting,
            State::Begun => Saved::Begun,
            State::Continuing => Saved::Continuing,
            State::Leaving => Saved::Leaving,
            State::Quitting => Saved::Quitting,
            State::Closing => Saved::Closing,
            State::Queued => Saved::Queued,
            State::Delayed => Saved::Delayed,
            State::Sleeping { has_hooks: _ } | State::Freezing => Saved::Sleeping,
            State::Moving(_) => Saved::Moving,
            State::Animating(animation) => {
                // Each motion names its chain.
                let Animation {
                    ref tracks,
                    held,
                    start,
                    period,
                    end,
                    has_gaps,
                    release,
                    properties: _,
                    is_plain: _,
                } = world.animations[animation];
                (added.has_gaps, added.release) =
                    (has_gaps, (release != Time::NEVER).then_some(release.0));
                added.reads = self.reads(Watcher::Chain(id));
                let played =
                    tracks.iter().filter(|&&track| world.layer_played_by(id, track).is_some());
                let tracks = played.map(|&track| self.track_name(track)).collect();
                Saved::Animating { tracks, held, start: start.0, period: period.0, end: end.0 }
            }
            State::Lost => Saved::Lost,
            State::Joining => Saved::Joining,
            State::Lingering => Saved::Lingering,
            State::Listening => Saved::Listening(subscriptions()),
            State::Watching => Saved::Watching(subscriptions()),
            State::Handling { closed } => {
                Saved::Handling { closed, subscriptions: subscriptions() }
            }
            State::Switching(arm) => {
                Saved::Switching { arm: arm.map(number), subscriptions: subscriptions() }
            }
            State::Awaiting => Saved::Awaiting(
                world.awaiters.topics(id).map(|id| self.timeline_number(id)).collect(),
            ),
            State::MovingPlayhead(timeline) => {
                let (since, goal) = world.timelines[timeline]
                    .moving
                    .map_or((0, 0), |PlayheadMove { since, goal, chain: _ }| (since.0, goal.0));
                Saved::MovingPlayhead { timeline: self.timeline_number(timeline), since, goal }
            }
        }
    }
}
