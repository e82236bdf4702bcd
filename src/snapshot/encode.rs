//! The world to the schema.
//!
//! Records are numbered in the order in which a walk from the handles meets them, so two worlds
//! that will behave alike give the same bytes, whatever their history in memory.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::data::{encode_clip, encode_motion, encode_script, encode_signal, encode_values};
use super::schema;
use crate::clip::{Clip, ClipSet};
use crate::handle::Actor;
use crate::program::CommandId;
use crate::store::{Arena, Id};
use crate::world::{
    Account, Action, ActorState, ChainId, ChainKey, Clock, ClockId, Clocks, Holder, HookCall,
    Layer, LocalsFrameId, Playhead, PropertyId, ScriptId, Source, Symbol, Task, TimelineId,
    TrackId, View, Watcher, World,
};

pub(super) fn state(view: View<'_>) -> schema::State {
    Encoder::new(view).state()
}

pub(super) fn whole(view: View<'_>) -> schema::Save {
    let mut encoder = Encoder::new(view);
    let state = encoder.state();
    let mut scripts = Vec::new();
    while let Some(&id) = encoder.scripts.get(scripts.len()) {
        let newest = encoder.script(view.library.newest(id));
        let successor = Some(newest).filter(|&newest| newest as usize != scripts.len());
        scripts.push(encode_script(&view.library[id].program.sources, successor));
    }
    let watched = view.world.properties.stored.iter().filter(|(_, stored)| stored.watched);
    schema::Save {
        state,
        scripts,
        names: view.world.names.iter().map(|name| name.to_string()).collect(),
        watches: watched.map(|(id, stored)| (number(id), stored.tag)).collect(),
        tick_carry: view.world.clocks.carry,
    }
}

type Numbering<T> = IndexSet<T, FxBuildHasher>;

pub(super) struct Encoder<'a> {
    view: View<'a>,
    pub world: &'a World,
    chains: Numbering<ChainId>,
    timelines: Numbering<TimelineId>,
    scripts: Vec<ScriptId>,
    script_numbers: FxHashMap<ScriptId, u32>,
    frames: Vec<schema::LocalsFrame>,
    frame_numbers: FxHashMap<LocalsFrameId, u32>,
    clips: Numbering<schema::Clip>,
    clip_numbers: FxHashMap<*const Clip, u32>,
    clip_sets: Numbering<Vec<u32>>,
    clip_set_numbers: FxHashMap<*const ClipSet, u32>,
}

pub(super) fn number<Tag>(id: Id<Tag>) -> u32 {
    id.index() as u32
}

fn slots<T, Tag, Saved>(
    arena: &Arena<T, Tag>,
    mut encode: impl FnMut(Id<Tag>) -> Saved,
) -> schema::Slots<Saved> {
    let (generations, free) = arena.layout();
    let taken = arena.iter().map(|(id, _)| encode(id)).collect();
    schema::Slots {
        generations: generations.to_vec(),
        free: free.map(|index| index as u32).collect(),
        taken,
    }
}

pub(super) fn pace(clock: &Clock) -> schema::Pace {
    schema::Pace { base: clock.base.0, anchor: clock.anchor.0, speed: clock.speed.0 }
}

pub(super) fn account(Account { second, steps, .. }: Account) -> schema::Account {
    schema::Account { second, steps }
}

impl<'a> Encoder<'a> {
    fn new(view: View<'a>) -> Self {
        let world = view.world;
        let chains = world.playbacks.iter().flat_map(|(id, _)| world.chains_of(id)).collect();
        let timelines = world.timelines_in_order().into_iter().collect();
        let (scripts, script_numbers, frames, frame_numbers, clips, clip_sets, clip_set_numbers) =
            Default::default();
        Self {
            view,
            world,
            chains,
            timelines,
            scripts,
            script_numbers,
            frames,
            frame_numbers,
            clips,
            clip_numbers: FxHashMap::default(),
            clip_sets,
            clip_set_numbers,
        }
    }

    fn state(&mut self) -> schema::State {
        let world = self.world;
        let actors = || world.actors.iter().map(|(id, actor)| (Actor(world.actors.key(id)), actor));
        let owned = actors().flat_map(|(owner, actor)| {
            actor.properties.iter().map(move |&(name, id)| (id, (owner, name)))
        });
        let owners: FxHashMap<_, _> = owned.collect();
        let ranks: FxHashMap<_, _> = actors()
            .flat_map(|(_, actor)| actor.playbacks.iter(&world.playbacks).zip(0..))
            .collect();
        let mut account_holders = FxHashMap::default();
        let task = |encoder: &mut Self, task: &Task| match task {
            Task::Do(playback, action) => {
                schema::Task::Do(number(*playback), encoder.action(action))
            }
            Task::Retire(playback, ending) => {
                schema::Task::Retire(number(*playback), (*ending).into())
            }
        };
        schema::State {
            now: world.clocks.real_now().0,
            game_clock: pace(&world.clocks[Clocks::GAME]),
            random: world.random.0,
            started: world.started,
            playbacks: slots(&world.playbacks, |id| {
                self.playback(id, ranks.get(&id).copied(), &mut account_holders)
            }),
            chains: self.chains.clone().into_iter().map(|id| self.chain(id)).collect(),
            actors: slots(&world.actors, |id| self.actor(&world.actors[id])),
            properties: slots(&world.properties.stored, |id| self.property(id, owners[&id])),
            timelines: self.timelines.clone().into_iter().map(|id| self.timeline(id)).collect(),
            tasks: world.agenda.tasks.iter().map(|each| task(self, each)).collect(),
            ready: self.chain_numbers(&world.agenda.ready),
            signals: world.agenda.signals.iter().map(encode_signal).collect(),
            // These fill up while the rest is encoded.
            clips: self.clips.drain(..).collect(),
            clip_sets: self.clip_sets.drain(..).collect(),
            frames: std::mem::take(&mut self.frames),
        }
    }

    /// Two compilations of the same sources are one script, as they are after a load.
    pub fn script(&mut self, id: ScriptId) -> u32 {
        let (library, scripts) = (self.view.library, &mut self.scripts);
        *self.script_numbers.entry(id).or_insert_with(|| {
            let versions = |id| [id, library.newest(id)].map(|id| &library[id].program.sources);
            let is_twin = |&other: &ScriptId| versions(other) == versions(id);
            scripts.iter().position(is_twin).unwrap_or_else(|| {
                scripts.push(id);
                scripts.len() - 1
            }) as u32
        })
    }

    pub fn position(&self, script: ScriptId, command: CommandId) -> schema::Position {
        let program = &self.view.library[script].program;
        let (anim, path) = program.path(command);
        schema::Position { anim: program.anim_name(anim).to_string(), path }
    }

    pub fn name(&self, symbol: Symbol) -> String {
        self.world.names.text(symbol).to_string()
    }

    pub fn chain_number(&self, id: ChainId) -> u32 {
        self.chains.get_index_of(&id).expect("every chain is in a playback's tree") as u32
    }

    pub fn chain_numbers<'k>(&self, keys: impl IntoIterator<Item = &'k ChainKey>) -> Vec<u32> {
        keys.into_iter()
            .filter_map(|&key| self.world.chains.resolve(key))
            .map(|id| self.chain_number(id))
            .collect()
    }

    pub fn timeline_number(&self, id: TimelineId) -> u32 {
        self.timelines.get_index_of(&id).expect("every timeline is an actor's") as u32
    }

    pub fn track_name(&self, id: TrackId) -> (u64, u32) {
        (self.world.tracks[id].actor.to_bits(), self.world.tracks[id].number)
    }

    pub fn is_realtime(&self, clock: ClockId) -> bool {
        self.world.clocks.shared_by(clock) == Clocks::REAL
    }

    pub fn frame(&mut self, script: ScriptId, innermost: Option<LocalsFrameId>) -> Option<u32> {
        let frames = &self.world.frames;
        let outwards = std::iter::successors(innermost, |&id| frames[id].parent);
        let unseen: Vec<_> =
            outwards.take_while(|id| !self.frame_numbers.contains_key(id)).collect();
        for id in unseen.into_iter().rev() {
            let frame = schema::LocalsFrame {
                parent: frames[id].parent.map(|parent| self.frame_numbers[&parent]),
                script: self.script(script),
                opener: self.position(
                    script,
                    frames[id].opener.expect("only a playback's arguments have none"),
                ),
                began: frames[id].began.0,
                counter: frames[id].counter,
                values: encode_values(&frames[id].values),
            };
            self.frame_numbers.insert(id, self.frames.len() as u32);
            self.frames.push(frame);
        }
        innermost.map(|id| self.frame_numbers[&id])
    }

    /// The watcher's frame must have been encoded, since a condition may read the locals in that.
    pub fn reads(&self, watcher: Watcher) -> Vec<schema::Source> {
        let source = |source| match source {
            Source::Property(id) => Some(schema::Source::Property(number(id))),
            Source::LocalsFrame(id) => {
                self.frame_numbers.get(&id).copied().map(schema::Source::LocalsFrame)
            }
            Source::Actor(id) => Some(schema::Source::Actor(number(id))),
        };
        self.world.watchers.topics(watcher).filter_map(source).collect()
    }

    fn clip(&mut self, clip: &Arc<Clip>) -> u32 {
        let number = self.clip_numbers.entry(Arc::as_ptr(clip));
        *number.or_insert_with(|| self.clips.insert_full(encode_clip(clip)).0 as u32)
    }

    fn clip_set(&mut self, set: &Arc<ClipSet>) -> u32 {
        if let Some(&known) = self.clip_set_numbers.get(&Arc::as_ptr(set)) {
            return known;
        }
        let clips = set.iter().map(|clip| self.clip(clip)).collect();
        *self
            .clip_set_numbers
            .entry(Arc::as_ptr(set))
            .or_insert(self.clip_sets.insert_full(clips).0 as u32)
    }

    fn actor(&mut self, actor: &ActorState) -> schema::Actor {
        schema::Actor {
            clips: actor.clips().map(|set| self.clip_set(set)),
            tracks: actor.tracks().iter().map(|&(_, id)| self.track(id)).collect(),
            cast: actor
                .cast()
                .map(|(&name, known)| {
                    (self.name(name), encode_values([&known.members]), known.fresh)
                })
                .collect(),
        }
    }

    fn track(&mut self, id: TrackId) -> schema::Track {
        let track = &self.world.tracks[id];
        schema::Track {
            number: track.number,
            order: track.order,
            layers: track.layers.iter().map(|layer| self.layer(layer)).collect(),
            holder: match track.holder {
                Holder::Base => schema::Holder::Base,
                Holder::Playing(_) => schema::Holder::Playing,
                Holder::Kept { chain, fade } => {
                    schema::Holder::Kept { chain: self.chain_number(chain), fade: fade.0 }
                }
                Holder::Held { fade } => schema::Holder::Held { fade: fade.0 },
                Holder::Vacant { fade } => schema::Holder::Vacant { fade: fade.0 },
            },
            base: track.base.as_ref().map(|base| schema::Base {
                script: self.script(base.scope.script),
                position: self.position(base.scope.script, base.command),
                own: base.scope.own.to_bits(),
                actor: base.scope.actor.to_bits(),
                frame: self.frame(base.scope.script, base.scope.frame),
                realtime: self.is_realtime(base.clock),
                random: base.random.0,
                account: account(self.world.accounts.read_bases(base.scope.own)),
                choice: base.choice.as_deref().map(str::to_owned),
                variants: base.variants,
                passed: base.passed.0,
                poll: base.poll.0,
                reads: self.reads(Watcher::Base(id)),
            }),
            queue: self.chain_numbers(&track.queue),
            unsettled: track.unsettled,
        }
    }

    fn layer(&mut self, layer: &Layer) -> schema::Layer {
        schema::Layer {
            clip: layer.clip.as_ref().map(|clip| self.clip(clip)),
            realtime: self.is_realtime(layer.clock),
            since: layer.since.0,
            fade: layer.fade.0,
            playhead: match layer.playhead {
                Playhead::Fitted { pass, count, reversed } => {
                    schema::Playhead::Fitted { pass: pass.0, count, reversed }
                }
                Playhead::Free { anchor, position, rate } => {
                    schema::Playhead::Free { anchor: anchor.0, position: position.0, speed: rate.0 }
                }
            },
        }
    }

    fn property(&self, id: PropertyId, (actor, name): (Actor, Symbol)) -> schema::Property {
        let (properties, clocks) = (&self.world.properties, &self.world.clocks);
        // The lanes move the start of an endless tween up at times that depend on the ticks.
        let motions = properties.motions(id).into_iter().map(|motion| {
            (
                self.chain_number(motion.chain),
                encode_motion(&motion, motion.timing.rephased(clocks.now(motion.clock))),
            )
        });
        schema::Property {
            actor: actor.to_bits(),
            name: self.name(name),
            kind: properties[id].kind.into(),
            typed: properties[id].typed,
            written: properties[id].written,
            value: properties[id].value,
            text: properties.text(id).map(|text| text.to_string()),
            motions: motions.collect(),
        }
    }

    fn timeline(&mut self, id: TimelineId) -> schema::Timeline {
        let (world, timeline) = (self.world, &self.world.timelines[id]);
        let layout = &timeline.layout;
        let property_histories = layout.property_histories.iter().map(|history| {
            let keys = history.keys.iter().map(|key| schema::HistoryKey {
                time: key.time.0,
                value: key.value,
                text: key.text.as_deref().map(str::to_owned),
                motions: key
                    .motions
                    .iter()
                    .map(|motion| encode_motion(motion, motion.timing))
                    .collect(),
            });
            schema::PropertyHistory {
                property: history.property.to_bits(),
                channels: history.channels.0,
                keys: keys.collect(),
            }
        });
        let track_histories = layout.track_histories.iter().zip(0..).map(|(history, index)| {
            let track =
                world.actors.get(history.actor.0).and_then(|actor| actor.track(history.track));
            let keys = history.keys.iter().map(|(time, layers)| {
                (time.0, layers.iter().map(|layer| self.layer(layer)).collect())
            });
            let showing =
                track.is_some_and(|track| world.tracks[track].history == Some((id, index)));
            schema::TrackHistory {
                actor: history.actor.to_bits(),
                track: history.track,
                showing,
                keys: keys.collect(),
            }
        });
        schema::Timeline {
            track_histories: track_histories.collect(),
            property_histories: property_histories.collect(),
            actor: timeline.actor.to_bits(),
            own: timeline.own.to_bits(),
            script: self.script(timeline.script),
            anim: self.view.library[timeline.script].program.anim_name(timeline.anim).to_string(),
            arguments: timeline
                .arguments
                .iter()
                .map(|given| given.as_ref().map(|value| encode_values([value])))
                .collect(),
            position: timeline.position.0,
            reversed: timeline.reversed,
            rest: timeline.rest.into(),
            length: layout.length.0,
            parameters: encode_values(layout.parameters.iter()),
            timed_actions: layout
                .timed_actions
                .iter()
                .map(|timed| (timed.time.0, self.action(&timed.action)))
                .collect(),
            repeated_actions: (layout.repeated_actions.iter())
                .map(|repeated| schema::RepeatedAction {
                    first: repeated.first.0,
                    period: repeated.period.0,
                    last: repeated.last.0,
                    action: self.action(&repeated.action),
                })
                .collect(),
        }
    }

    fn action(&mut self, action: &Action) -> schema::Action {
        match action {
            Action::Hook(call) => schema::Action::Hook(self.hook(call)),
            Action::Emit(event) => schema::Action::Emit(encode_signal(event)),
            Action::Signal(signal) => schema::Action::Signal(encode_signal(signal)),
            Action::Clip { actor, track, name } => schema::Action::Clip {
                actor: actor.to_bits(),
                track: *track,
                name: name.to_string(),
            },
        }
    }

    fn hook(&mut self, call: &HookCall) -> schema::Hook {
        let program = &self.view.library[call.script].program;
        let names = call.code(program).map_or(&[][..], |code| program.sandbox.locals(code));
        schema::Hook {
            script: self.script(call.script),
            position: self.position(call.script, call.command),
            index: call.hook,
            locals: names
                .iter()
                .zip(&call.locals)
                .map(|(name, value)| (name.to_string(), encode_values([value])))
                .collect(),
            actor: call.actor.to_bits(),
            reversed: call.reversed,
        }
    }
}
