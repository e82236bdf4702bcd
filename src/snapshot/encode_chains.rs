//! The part of encoding that describes what is running.

use rustc_hash::FxHashMap;

use super::data::encode_values;
use super::encode::{Encoder, account, number, pace};
use super::schema;
use crate::world::{Budget, ChainId, Clocks, Flags, PlaybackId, State, Watcher};

impl Encoder<'_> {
    pub fn playback(
        &mut self,
        id: PlaybackId,
        rank: Option<u32>,
        account_holders: &mut FxHashMap<usize, PlaybackId>,
    ) -> schema::Playback {
        let (world, playback) = (self.world, &self.world.playbacks[id]);
        let holder = match playback.budget {
            Budget::Shared(shared) => *account_holders.entry(shared.index()).or_insert(id),
            Budget::Own(_) => id,
        };
        let clock = &world.clocks[playback.clock];
        schema::Playback {
            script: self.script(playback.script),
            actor: playback.actor.to_bits(),
            rank: rank.unwrap_or(0),
            clock: (!Clocks::is_shared(playback.clock)).then(|| schema::Clock {
                realtime: self.is_realtime(playback.clock),
                pace: pace(clock),
                paused: clock.paused,
                skipping: clock.skipping,
                parked: self.chain_numbers(&clock.parked),
            }),
            began: playback.began.0,
            random: playback.random.0,
            budget: match holder == id {
                true => schema::Budget::Own(account(world.accounts.read(playback.budget))),
                false => schema::Budget::SharedWith(number(holder)),
            },
            arguments: encode_values(
                playback.arguments.iter().flat_map(|&frame| &world.frames[frame].values),
            ),
        }
    }

    pub fn chain(&mut self, id: ChainId) -> schema::Chain {
        let (world, chain, script) =
            (self.world, &self.world.chains[id], self.world.scope_of(id).script);
        let frame = self.frame(script, chain.frame);
        let slot = world.slots.topics(id).next().map(|slot @ (actor, name)| {
            (
                actor.to_bits(),
                self.name(name),
                world.slots.members(slot).take_while(|&other| other != id).count() as u32,
            )
        });
        let on_top = schema::Below::Playback(number(chain.playback));
        schema::Chain {
            below: chain
                .parent
                .map_or(on_top, |parent| schema::Below::Chain(self.chain_number(parent))),
            role: chain.role.into(),
            position: self.position(script, chain.at),
            state: self.chain_state(id),
            due: chain.due.0,
            order: chain.order,
            actor: chain.actor.to_bits(),
            frame,
            quitting: chain.flags.has(Flags::QUIT),
            closed: chain.flags.has(Flags::CLOSED),
            cut_short: chain.flags.has(Flags::CUT_SHORT),
            recheck: chain.flags.has(Flags::RECHECK),
            slot,
            kept_tracks: world.holds.topics(id).map(|track| self.track_name(track)).collect(),
        }
    }

    fn chain_state(&self, id: ChainId) -> schema::ChainState {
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
        match world.chains[id].state {
            State::Arriving => Saved::Arriving,
            State::Starting => Saved::Starting,
            State::Begun => Saved::Begun,
            State::Continuing => Saved::Continuing,
            State::Leaving => Saved::Leaving,
            State::Quitting => Saved::Quitting,
            State::Closing => Saved::Closing,
            State::Queued => Saved::Queued,
            State::Delayed => Saved::Delayed,
            State::Sleeping { .. } => Saved::Sleeping,
            State::Moving(_) => Saved::Moving,
            State::Animating(animation) => {
                let animation = &world.animations[animation];
                let played = animation
                    .tracks
                    .iter()
                    .filter(|&&track| world.layer_played_by(id, track).is_some());
                let tracks = played.map(|&track| self.track_name(track)).collect();
                Saved::Animating {
                    tracks,
                    held: animation.held,
                    start: animation.start.0,
                    period: animation.period.0,
                    end: animation.end.0,
                }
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
                    .map_or((0, 0), |moving| (moving.since.0, moving.goal.0));
                Saved::MovingPlayhead { timeline: self.timeline_number(timeline), since, goal }
            }
        }
    }
}
