//! Playbacks and chains, and all that refers to them.

use rustc_hash::FxHashSet;

use super::decoder::{Decoder, arena, entry, one_deeper};
use crate::handle::Actor;
use crate::program::Op;
use crate::random::Random;
use crate::snapshot::data::{decode_values, finite, length};
use crate::snapshot::error::{Loaded, damaged, ensure, within};
use crate::snapshot::motions::decode_motion;
use crate::snapshot::schema;
use crate::store::{Id, Neighbours};
use crate::time::Time;
use crate::world::{
    Account, Budget, ChainId, ChainKey, Clocks, Flags, Formula, Holder, PlaybackId, PlaybackState,
    PlayheadMove, PropertyId, Role, Shape, State, Task, UnpackedFlags, Watcher,
};

impl Decoder {
    pub fn playbacks_and_chains(&mut self, state: &schema::State) -> Loaded<()> {
        self.playbacks(&state.playbacks)?;
        state.chains.iter().try_for_each(|chain| self.chain(chain))?;
        self.link_in_order(&state.chains)?;
        for (id, property) in
            self.world.properties.stored.ids().into_iter().zip(&state.properties.taken)
        {
            // Besides its offsets, each of a property's four channels can have an owner.
            within(property.motions.len() <= self.limits.offsets.saturating_add(4), "offsets")?;
            property.motions.iter().try_for_each(|(chain, motion)| {
                self.motion(id, entry(&self.chains, *chain)?, motion)
            })?;
        }
        for (id, playback) in self.world.playbacks.ids().into_iter().zip(&state.playbacks.taken) {
            if let Some(clock) = &playback.clock {
                self.world.clocks[self.world.playbacks[id].clock].parked =
                    self.chain_keys(&clock.parked)?;
            }
        }
        for (actor, saved) in self.world.actors.ids().into_iter().zip(&state.actors.taken) {
            saved.tracks.iter().try_for_each(|track| self.track_users(actor, track))?;
        }
        self.world.agenda.ready = self.chain_keys(&state.ready)?.into();
        self.tasks(&state.tasks)
    }

    fn chain_keys(&self, numbers: &[u32]) -> Loaded<Vec<ChainKey>> {
        numbers
            .iter()
            .map(|&number| Ok(self.world.chains.key(entry(&self.chains, number)?)))
            .collect()
    }

    fn playback(&self, slot: u32) -> Loaded<PlaybackId> {
        let id = Id::new(slot as usize);
        self.world.playbacks.at(id).map(|_| id).ok_or_else(|| damaged("a playback is missing"))
    }

    fn playbacks(&mut self, playbacks: &schema::Slots<schema::Playback>) -> Loaded<()> {
        self.world.playbacks = arena(playbacks, |saved| {
            let clock = match &saved.clock {
                Some(schema::Clock { realtime, pace, paused, skipping, .. }) => {
                    let home = self.world.home_clock(Actor::from_bits(saved.actor), *realtime);
                    let mut clock = self.clock(home, pace)?;
                    (clock.paused, clock.skipping) = (*paused, *skipping);
                    self.world.clocks.add(clock)
                }
                None => Clocks::GAME,
            };
            Ok(PlaybackState {
                script: entry(&self.scripts, saved.script)?,
                actor: Actor::from_bits(saved.actor),
                root: None,
                clock,
                began: Time(saved.began),
                random: Random(saved.random),
                budget: Budget::default(),
                arguments: None,
                neighbours: Neighbours::alone(Id::new(0)),
            })
        })?;
        let mut by_age: Vec<_> =
            self.world.playbacks.ids().into_iter().zip(&playbacks.taken).collect();
        for &(id, saved) in &by_age {
            self.world.keep_arguments(id, &decode_values(&saved.arguments)?);
            self.world.playbacks[id].budget = match saved.budget {
                schema::Budget::Own(schema::Account { second, steps }) => {
                    Budget::Own(Account { second, steps, chains: 0 })
                }
                schema::Budget::SharedWith(slot) => {
                    let holder = self.playback(slot)?;
                    ensure(holder < id, "a budget is shared before it is there")?;
                    self.world.accounts.share(&mut self.world.playbacks[holder].budget)
                }
            };
        }
        by_age.sort_by_key(|(_, saved)| saved.rank);
        for (id, _) in by_age {
            self.world.playbacks[id].neighbours = Neighbours::alone(id);
            if let Some(actor) = self.world.actors.get_mut(self.world.playbacks[id].actor.0) {
                actor.playbacks = actor.playbacks.push_back(&mut self.world.playbacks, id);
            }
        }
        Ok(())
    }

    fn chain(&mut self, saved: &schema::Chain) -> Loaded<()> {
        let role = Role::from(saved.role);
        let (playback, parent) = match saved.below {
            schema::Below::Playback(slot) => (self.playback(slot)?, None),
            schema::Below::Chain(number) => entry(&self.chains, number)
                .map(|parent| (self.world.chains[parent].playback, Some(parent)))?,
        };
        let is_first = role == Role::Root && self.world.playbacks[playback].root.is_none();
        ensure(
            parent.map_or(is_first, |parent| self.may_have(parent, role)),
            "its chains do not fit together",
        )?;
        let (script, frame) = (self.world.playbacks[playback].script, saved.frame);
        let (at, frame) =
            (self.command(script, &saved.position)?, self.share_frame(frame, script)?);
        let id = self.world.add_chain(playback, Actor::from_bits(saved.actor), role, at);
        match parent {
            // Siblings come in order, whatever their roles.
            Some(parent) => self.world.adopt(parent, id, false),
            None => self.world.playbacks[playback].root = Some(id),
        }
        self.chains.push(id);
        self.depths.push(match saved.below {
            schema::Below::Chain(parent) if !role.is_anim() => {
                one_deeper(self.depths[parent as usize])?
            }
            _ => 0,
        });

        let state = self.chain_state(id, &saved.state, &saved.added)?;
        let chain = &mut self.world.chains[id];
        (chain.state, chain.order, chain.frame) = (state, saved.order, frame);
        chain.flags = Flags::from(UnpackedFlags {
            quit: saved.quitting,
            cut_short: saved.cut_short,
            closed: saved.closed,
            overlapping: saved.added.overlapping,
            linked: saved.slot.is_some() || !saved.kept_tracks.is_empty(),
            reversed: matches!(state, State::MovingPlayhead(id) if self.world.timelines[id].reversed),
            // The agenda sets this below.
            recheck: false,
        });
        ensure(!saved.added.overlapping || role == Role::Fork, "an overlap is not forked")?;
        self.world.note_if_guest(id);
        ensure(saved.slot.is_none() || role.is_anim(), "something other than an anim has a slot")?;
        for &track in &saved.kept_tracks {
            self.world.holds.insert(self.track(track)?, id);
        }
        if saved.recheck {
            self.world.agenda.recheck(&mut self.world.chains, id);
        }
        self.world.set_due(id, Time(saved.due));
        Ok(())
    }

    /// Whether the interpreter could have put one more chain of this role below `parent`.
    fn may_have(&self, parent: ChainId, role: Role) -> bool {
        let sibling =
            self.world.chains[parent].children.first().map(|id| self.world.chains[id].role);
        match (self.world.chains[parent].state, role) {
            _ if role.is_side() => true,
            (State::Joining, Role::Branch | Role::Member) => {
                sibling.is_none_or(|sibling| sibling == role)
            }
            (State::Joining, Role::Call | Role::Inline) => sibling.is_none(),
            (State::Handling { .. } | State::Switching(_), Role::Handler) => sibling.is_none(),
            _ => false,
        }
    }

    fn chain_state(
        &mut self,
        id: ChainId,
        saved: &schema::ChainState,
        added: &schema::ChainAdditions,
    ) -> Loaded<State> {
        use schema::ChainState as Saved;
        // The caller and `link_in_order` see to the others.
        let schema::ChainAdditions {
            has_gaps,
            release,
            is_freezing,
            overlapping: _,
            reads: _,
            clip_reads: _,
        } = *added;
        Ok(match *saved {
            Saved::Arriving => State::Arriving,
            Saved::Starting => State::Starting,
            Saved::Begun => State::Begun,
            Saved::Continuing => State::Continuing,
            Saved::Leaving => State::Leaving,
            Saved::Quitting => State::Quitting,
            Saved::Closing => State::Closing,
            Saved::Queued => State::Queued,
            Saved::Delayed => State::Delayed,
            Saved::Sleeping if is_freezing => {
                if let Some(actor) = self.world.actors.get_mut(self.world.chains[id].actor.0) {
                    let clock = actor.extras_mut().clock.as_mut();
                    clock.ok_or_else(|| damaged("a frozen actor has no clock"))?.freezes += 1;
                }
                State::Freezing
            }
            Saved::Sleeping => State::Sleeping { has_hooks: true },
            // The chain's motion names the property, unless that is gone.
            Saved::Moving => State::Moving(Id::NONE),
            Saved::Animating { ref tracks, held, start, period, end } => {
                let (animation, clock) = (self.world.animations.acquire(), self.world.clock_of(id));
                for &track in tracks {
                    let track = self.track(track)?;
                    let record = &mut self.world.tracks[track];
                    let is_free = matches!(record.holder, Holder::Vacant { .. });
                    let layer = record
                        .layers
                        .last_mut()
                        .filter(|_| is_free)
                        .ok_or_else(|| damaged("a track cannot be playing"))?;
                    (layer.clock, record.holder) = (clock, Holder::Playing(id));
                    self.world.animations[animation].tracks.push(track);
                }
                let record = &mut self.world.animations[animation];
                (record.held, record.start, record.period, record.end) =
                    (held, Time(start), length(period)?, Time(end));
                (record.has_gaps, record.release) = (has_gaps, release.map_or(Time::NEVER, Time));
                State::Animating(animation)
            }
            Saved::Lost => State::Lost,
            Saved::Joining => State::Joining,
            Saved::Lingering => State::Lingering,
            Saved::Listening(_) => State::Listening,
            Saved::Watching(_) => State::Watching,
            Saved::Handling { closed, .. } => State::Handling { closed },
            Saved::Switching { arm, .. } => State::Switching(arm.map(|arm| Id::new(arm as usize))),
            Saved::Awaiting(_) => State::Awaiting,
            Saved::MovingPlayhead { timeline, since, goal } => {
                let (timeline, chain) = (entry(&self.timelines, timeline)?, &self.world.chains[id]);
                let moving = PlayheadMove { chain: id, since: length(since)?, goal: length(goal)? };
                let rival = self.world.timelines[timeline].moving.replace(moving);
                ensure(rival.is_none() && chain.role == Role::Root, "a timeline cannot be moving")?;
                State::MovingPlayhead(timeline)
            }
        })
    }

    /// Those who wait for the same thing are served in the order in which they began to.
    fn link_in_order(&mut self, chains: &[schema::Chain]) -> Loaded<()> {
        use schema::ChainState as Saved;
        let mut chains: Vec<_> = self.chains.iter().copied().zip(chains).collect();
        chains.sort_by_key(|(_, chain)| chain.order);
        for &(id, chain) in &chains {
            match &chain.state {
                Saved::Listening(subscriptions)
                | Saved::Watching(subscriptions)
                | Saved::Handling { subscriptions, .. }
                | Saved::Switching { subscriptions, .. } => {
                    self.subscriptions(id, subscriptions, &chain.added.clip_reads)?
                }
                Saved::Animating { .. } if matches!(self.op_of(id), Op::Follow(_)) => {
                    self.subscribe(Watcher::Chain(id), &chain.added.reads, &chain.added.clip_reads)?
                }
                Saved::Awaiting(timelines) => {
                    for &number in timelines {
                        let timeline = entry(&self.timelines, number)?;
                        ensure(
                            self.world.timelines[timeline].moving.is_some(),
                            "it waits for a timeline at rest",
                        )?;
                        self.world.awaiters.insert(timeline, id);
                    }
                }
                _ => {}
            }
        }
        let mut slots: Vec<_> =
            chains.iter().filter_map(|&(id, chain)| Some((id, chain.slot.as_ref()?))).collect();
        slots.sort_by_key(|(_, (.., rank))| rank);
        for (id, (actor, name, _)) in slots {
            let slot = (Actor::from_bits(*actor), self.world.names.intern(name));
            // Only anims that run one another share a slot, and a timeline that the last one moves.
            let deepest = usize::from(self.limits.call_depth) + 1;
            within(self.world.slots.members(slot).nth(deepest).is_none(), "call_depth")?;
            self.world.slots.insert(slot, id);
        }
        Ok(())
    }

    fn op_of(&self, id: ChainId) -> &Op {
        &self.library[self.world.scope_of(id).script].program[self.world.chains[id].at].op
    }

    fn subscriptions(
        &mut self,
        id: ChainId,
        saved: &schema::Subscriptions,
        clip_reads: &[u32],
    ) -> Loaded<()> {
        for (actor, name) in &saved.signals {
            self.world
                .listeners
                .insert((Actor::from_bits(*actor), self.world.names.intern(name)), id);
        }
        for (arm, arguments) in &saved.mailbox {
            self.world
                .mailboxes
                .entry(id)
                .or_default()
                .push_back((*arm, decode_values(arguments)?));
        }
        self.subscribe(Watcher::Chain(id), &saved.reads, clip_reads)
    }

    /// A chain must know each of its motions, or they would outlive it.
    fn motion(&mut self, property: PropertyId, id: ChainId, saved: &schema::Motion) -> Loaded<()> {
        let chain = self.world.chains[id];
        let live = match (chain.state, &saved.shape) {
            (State::Moving(known), _) if known == Id::NONE => {
                self.world.chains[id].state = State::Moving(property);
                None
            }
            (State::Animating(animation), shape) => {
                self.world.animations[animation].properties.push(property);
                let (scope, command) = (self.world.scope_of(id), chain.at);
                match *shape {
                    schema::Shape::Formula { target, origin } => Some(Shape::Formula(Formula {
                        scope,
                        command,
                        target,
                        origin: finite(origin)?,
                    })),
                    _ => None,
                }
            }
            (State::MovingPlayhead(timeline), &schema::Shape::Timeline { history }) => {
                let saved =
                    self.world.timelines[timeline].layout.property_histories.get(history as usize);
                ensure(
                    saved.is_some_and(|saved| saved.property.id() == property),
                    "a column is wrong",
                )?;
                Some(Shape::Timeline { timeline, history })
            }
            _ => return Err(damaged("a motion does not fit its statement")),
        };
        let mut motion = decode_motion(saved, live)?;
        (motion.chain, motion.clock) = (id, self.world.clock_of(id));
        motion.timing.is_held = motion.timing.start > self.world.now_for(id);
        let may_hold = matches!(self.op_of(id), Op::Tween(tween) if tween.hold.is_some());
        ensure(may_hold || !motion.timing.is_held, "a motion starts in the future")?;
        self.world.properties.add_motion(property, motion);
        Ok(())
    }

    fn track_users(&mut self, actor: Id<Actor>, saved: &schema::Track) -> Loaded<()> {
        let track = self.world.track_or_add(actor, saved.number);
        self.world.tracks[track].queue = self.chain_keys(&saved.queue)?.into();
        for (index, layer) in saved.layers.iter().enumerate() {
            let Some(player) = layer.added.player.map(|slot| self.playback(slot)).transpose()?
            else {
                continue;
            };
            let layer = &mut self.world.tracks[track].layers[index];
            (layer.player, layer.clock) = (Some(player), self.world.playbacks[player].clock);
            self.world.players.insert(track, player);
        }
        if let schema::Holder::Kept { chain, fade } = saved.holder {
            let chain = entry(&self.chains, chain)?;
            ensure(
                self.world.holds.members(track).any(|keeper| keeper == chain),
                "a track is kept by nobody",
            )?;
            self.world.tracks[track].holder = Holder::Kept { chain, fade: Time(fade) };
        }
        Ok(())
    }

    /// Each playback that has ended must be retired once, after its last action.
    fn tasks(&mut self, tasks: &[schema::Task]) -> Loaded<()> {
        let mut retired = FxHashSet::default();
        for task in tasks {
            let (schema::Task::Do(slot, _) | schema::Task::Retire(slot, _)) = task;
            let playback = self.playback(*slot)?;
            ensure(!retired.contains(&playback), "a playback acts after its end")?;
            let task = match task {
                schema::Task::Do(_, action) => Task::Do(playback, self.action(action)?),
                schema::Task::Retire(_, ending) => {
                    retired.insert(playback);
                    Task::Retire(playback, (*ending).into())
                }
            };
            self.world.agenda.tasks.push_back(task);
        }
        let mut playbacks = self.world.playbacks.iter();
        let is_whole = playbacks.all(|(id, playback)| match playback.root {
            Some(_) => !retired.contains(&id) && self.world.actors.get(playback.actor.0).is_some(),
            None => retired.contains(&id),
        });
        ensure(is_whole, "a playback is neither running nor ended")
    }
}
