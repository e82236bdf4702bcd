//! The schema to a world.
//!
//! Nothing in a save is trusted. The links between records are built anew, by the code that builds
//! them at run time, and what that cannot make right is checked.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::data::{
    decode_clip, decode_motion, decode_script, decode_signal, decode_value, decode_values, finite,
    length,
};
use super::{Loaded, SaveError, damaged, ensure, schema};
use crate::clip::{Clip, ClipSet};
use crate::handle::Actor;
use crate::limits::Limits;
use crate::program::CommandId;
use crate::random::Random;
use crate::script::Compiler;
use crate::store::{Arena, Id, Key};
use crate::time::{Rate, Time};
use crate::value::{Channels, Value};
use crate::world::{
    Action, ActorState, Base, Binding, ChainId, Clock, ClockId, Clocks, HistoryKey, Holder,
    HookCall, Layer, Layout, Library, LocalsFrameId, Playhead, PropertyHistory, RepeatedAction,
    Scope, ScriptId, Source, Stored, TimedAction, Timeline, TimelineId, Track, TrackHistory,
    TrackId, Watcher, World, checked_actors,
};

#[derive(Default)]
pub(super) struct Decoder {
    pub world: World,
    pub library: Library,
    pub scripts: Vec<ScriptId>,
    clips: Vec<Arc<Clip>>,
    /// Each holds a use, until all is decoded. With it are its script and how deep it is.
    frames: Vec<(LocalsFrameId, ScriptId, u16)>,
    pub timelines: Vec<TimelineId>,
    pub chains: Vec<ChainId>,
    /// How deep each of them is in its anim.
    pub depths: Vec<u16>,
    pub limits: Limits,
}

/// The depth of what is inside something that is `outer` deep. The interpreter walks outwards
/// without paying, since no script nests its chains or its locals anywhere near as deep as this.
pub(super) fn one_deeper(outer: u16) -> Loaded<u16> {
    ensure(outer < 512, "its statements are nested too deep").map(|()| outer + 1)
}

pub(super) fn whole(
    save: &schema::Save,
    compiler: &Compiler,
    limits: &Limits,
) -> Loaded<(World, Library)> {
    let (mut decoder, state) =
        (Decoder { limits: limits.clone(), ..Decoder::default() }, &save.state);
    save.names.iter().for_each(|name| _ = decoder.world.names.intern(name));
    decoder.scripts(&save.scripts, compiler)?;
    decoder.clocks(state, save.tick_carry)?;
    state.frames.iter().try_for_each(|frame| decoder.frame(frame))?;
    decoder.actors(state)?;
    decoder.properties(&state.properties, &save.watches)?;
    state.timelines.iter().try_for_each(|timeline| decoder.timeline(timeline))?;
    decoder.playbacks_and_chains(state)?;
    decoder.world.agenda.signals =
        state.signals.iter().map(decode_signal).collect::<Loaded<_>>()?;

    let Decoder { mut world, library, frames, .. } = decoder;
    frames.into_iter().for_each(|(frame, ..)| world.frames.release(Some(frame)));
    world.tracks.ids().into_iter().for_each(|track| world.schedule_base(track));
    (world.random, world.started) = (Random(state.random), state.started);
    Ok((world, library))
}

/// What a number in the save refers to.
pub(super) fn entry<T: Clone>(table: &[T], number: u32) -> Loaded<T> {
    table
        .get(number as usize)
        .cloned()
        .ok_or_else(|| damaged("it refers to something that it does not hold"))
}

pub(super) fn arena<Saved, T, Tag>(
    slots: &schema::Slots<Saved>,
    decode: impl FnMut(&Saved) -> Loaded<T>,
) -> Loaded<Arena<T, Tag>> {
    let (free, values) =
        (slots.free.iter().map(|&index| index as usize), slots.taken.iter().map(decode));
    let arena = Arena::from_layout(
        slots.generations.clone(),
        free.collect(),
        values.collect::<Loaded<_>>()?,
    );
    arena.ok_or_else(|| damaged("a table of handles does not add up"))
}

pub(super) fn shared_clock(realtime: bool) -> ClockId {
    if realtime { Clocks::REAL } else { Clocks::GAME }
}

impl Decoder {
    fn scripts(&mut self, scripts: &[schema::Script], compiler: &Compiler) -> Loaded<()> {
        for script in scripts {
            let script = compiler.recompile(&decode_script(script)?).map_err(SaveError::Script)?;
            self.scripts.push(self.library.add(script.program(), &mut self.world.names));
        }
        for (script, &id) in scripts.iter().zip(&self.scripts) {
            let Some(successor) = script.successor else { continue };
            self.library.scripts[id].successor = Some(entry(&self.scripts, successor)?);
            ensure(
                scripts[successor as usize].successor.is_none(),
                "a script's newest version is not",
            )?;
        }
        Ok(())
    }

    fn clocks(&mut self, state: &schema::State, carry: i32) -> Loaded<()> {
        let now = length(state.now)?;
        ensure(now <= Time::MAX && (-5_000..5_000).contains(&carry), "the time is out of range")?;
        self.world.clocks.move_to(now, Time::ZERO);
        self.world.clocks[Clocks::GAME] = self.clock(Clocks::REAL, &state.game_clock)?;
        let game = self.world.clocks[Clocks::GAME].reading_at(now);
        self.world.clocks.move_to(now, game);
        self.world.clocks.carry = carry;
        self.world.properties.keep_in_phase(game);
        Ok(())
    }

    pub fn clock(&self, parent: ClockId, pace: &schema::Pace) -> Loaded<Clock> {
        let (base, anchor) = (length(pace.base)?, length(pace.anchor)?);
        ensure(
            pace.speed >= 0 && anchor <= self.world.clocks.now(parent),
            "a clock runs backward",
        )?;
        let mut clock = Clock::new(parent, base);
        (clock.anchor, clock.speed) = (anchor, Rate(pace.speed));
        Ok(clock)
    }

    pub fn command(&self, script: ScriptId, position: &schema::Position) -> Loaded<CommandId> {
        let program = &self.library[script].program;
        let command =
            program.find_anim(&position.anim).and_then(|anim| program.follow(anim, &position.path));
        command.ok_or_else(|| damaged("it names a statement that its script lacks"))
    }

    fn frame(&mut self, frame: &schema::LocalsFrame) -> Loaded<()> {
        let script = entry(&self.scripts, frame.script)?;
        let (opener, parent) =
            (self.command(script, &frame.opener)?, self.share_frame(frame.parent, script)?);
        let id = self.world.frames.open(
            parent,
            Some(opener),
            decode_values(&frame.values)?.iter().cloned(),
        );
        (self.world.frames[id].began, self.world.frames[id].counter) =
            (Time(frame.began), frame.counter);
        let outer = frame.parent.map_or(0, |parent| self.frames[parent as usize].2);
        self.frames.push((id, script, one_deeper(outer)?));
        Ok(())
    }

    pub fn share_frame(
        &mut self,
        number: Option<u32>,
        script: ScriptId,
    ) -> Loaded<Option<LocalsFrameId>> {
        let Some(number) = number else { return Ok(None) };
        let (frame, opened_by, _) = entry(&self.frames, number)?;
        ensure(opened_by == script, "a script has another's locals")?;
        Ok(self.world.frames.share(Some(frame)))
    }

    pub fn actor(&self, bits: u64) -> Loaded<Id<Actor>> {
        self.world
            .actors
            .resolve(Key::from_bits(bits))
            .ok_or_else(|| damaged("an actor is missing"))
    }

    pub fn track(&self, (actor, number): (u64, u32)) -> Loaded<TrackId> {
        self.world.actors[self.actor(actor)?]
            .track(number)
            .ok_or_else(|| damaged("a track is missing"))
    }

    fn actors(&mut self, state: &schema::State) -> Loaded<()> {
        self.clips = state
            .clips
            .iter()
            .map(|clip| decode_clip(clip).map(Arc::new))
            .collect::<Loaded<_>>()?;
        let set = |numbers: &Vec<u32>| {
            numbers.iter().map(|&number| entry(&self.clips, number)).collect::<Loaded<ClipSet>>()
        };
        let sets: Vec<_> = state
            .clip_sets
            .iter()
            .map(|numbers| set(numbers).map(Arc::new))
            .collect::<Loaded<_>>()?;
        self.world.actors = arena(&state.actors, |_| Ok(ActorState::default()))?;
        for (id, actor) in self.world.actors.ids().into_iter().zip(&state.actors.taken) {
            if let Some(set) = actor.clips {
                self.world.actors[id].add_clips(&entry(&sets, set)?);
            }
            for (name, members, fresh) in &actor.cast {
                let members = checked_actors(decode_value(members)?)
                    .map_err(|problem| damaged(&problem.message))?;
                let name = self.world.names.intern(name);
                self.world.actors[id]
                    .extras_mut()
                    .cast
                    .insert(name, Binding { members, fresh: *fresh });
            }
            actor.tracks.iter().try_for_each(|track| self.add_track(id, track))?;
        }
        Ok(())
    }

    /// What refers to chains is filled in when they are there.
    fn add_track(&mut self, actor: Id<Actor>, saved: &schema::Track) -> Loaded<()> {
        ensure(
            saved.number < Track::COUNT && self.world.actors[actor].track(saved.number).is_none(),
            "a track's number is wrong",
        )?;
        ensure(saved.layers.len() <= Track::MOST_LAYERS, "a track shows too many clips")?;
        let id = self.world.track_or_add(actor, saved.number);
        let base = saved.base.as_ref().map(|base| self.base(id, base)).transpose()?;
        let layers = saved.layers.iter().map(|layer| self.layer(layer)).collect::<Loaded<_>>()?;
        let track = &mut self.world.tracks[id];
        (track.order, track.base, track.layers) = (saved.order, base, layers);
        track.holder = match saved.holder {
            schema::Holder::Base => Holder::Base,
            schema::Holder::Playing => Holder::Vacant { fade: Time::ZERO },
            schema::Holder::Held { fade } | schema::Holder::Kept { fade, .. } => {
                Holder::Held { fade: length(fade)? }
            }
            schema::Holder::Vacant { fade } => Holder::Vacant { fade: length(fade)? },
        };
        if saved.unsettled {
            self.world.agenda.unsettle(&mut self.world.tracks, id);
        }
        Ok(())
    }

    fn base(&mut self, track: TrackId, base: &schema::Base) -> Loaded<Base> {
        let script = entry(&self.scripts, base.script)?;
        let (own, actor) = (Actor::from_bits(base.own), Actor::from_bits(base.actor));
        self.subscribe(Watcher::Base(track), &base.reads)?;
        self.world.accounts.add_base(own);
        let (account, schema::Account { second, steps }) =
            (self.world.accounts.of_bases(own), &base.account);
        (account.second, account.steps) = (account.second, account.steps).max((*second, *steps));
        Ok(Base {
            scope: Scope { script, own, actor, frame: self.share_frame(base.frame, script)? },
            command: self.command(script, &base.position)?,
            clock: shared_clock(base.realtime),
            random: Random(base.random),
            choice: base.choice.as_deref().map(Arc::from),
            variants: base.variants,
            passed: Time(base.passed),
            poll: Time(base.poll),
            due: Time::NEVER,
        })
    }

    pub fn subscribe(&mut self, watcher: Watcher, reads: &[schema::Source]) -> Loaded<()> {
        for source in reads {
            let source = match *source {
                schema::Source::Property(slot) => Source::Property(Id::new(slot as usize)),
                schema::Source::LocalsFrame(number) => {
                    Source::LocalsFrame(entry(&self.frames, number)?.0)
                }
                schema::Source::Actor(slot) => Source::Actor(Id::new(slot as usize)),
            };
            self.world.watchers.insert(source, watcher);
        }
        Ok(())
    }

    fn layer(&self, layer: &schema::Layer) -> Loaded<Layer> {
        Ok(Layer {
            clip: layer.clip.map(|number| entry(&self.clips, number)).transpose()?,
            clock: shared_clock(layer.realtime),
            since: Time(layer.since),
            fade: length(layer.fade)?,
            playhead: match layer.playhead {
                schema::Playhead::Fitted { pass, count, reversed } => {
                    Playhead::Fitted { pass: length(pass)?, count, reversed }
                }
                schema::Playhead::Free { anchor, position, speed } => Playhead::Free {
                    anchor: Time(anchor),
                    position: Time(position),
                    rate: Rate(speed),
                },
            },
        })
    }

    fn properties(
        &mut self,
        properties: &schema::Slots<schema::Property>,
        watches: &[(u32, u32)],
    ) -> Loaded<()> {
        self.world.properties.stored = arena(properties, |saved| {
            let mut stored = Stored::new(saved.kind.into(), finite(saved.value)?);
            (stored.typed, stored.written) = (saved.typed, saved.written);
            Ok(stored)
        })?;
        for (id, saved) in self.world.properties.stored.ids().into_iter().zip(&properties.taken) {
            let (actor, name) = (self.actor(saved.actor)?, self.world.names.intern(&saved.name));
            self.world.actors[actor].properties.push((name, id));
            saved
                .text
                .iter()
                .for_each(|text| self.world.properties.store_text(id, &text.as_str().into()));
        }
        for actor in self.world.actors.ids() {
            let properties = &mut self.world.actors[actor].properties;
            properties.sort_unstable();
            ensure(properties.is_sorted_by(|a, b| a.0 < b.0), "an actor has a property twice")?;
        }
        for &(slot, tag) in watches {
            let id = Id::new(slot as usize);
            ensure(self.world.properties.stored.at(id).is_some(), "a watched property is missing")?;
            self.world.properties.watch(id, Some(tag));
        }
        Ok(())
    }

    fn timeline(&mut self, saved: &schema::Timeline) -> Loaded<()> {
        let (actor, script) = (self.actor(saved.actor)?, entry(&self.scripts, saved.script)?);
        let program = &self.library[script].program;
        let anim = program
            .find_anim(&saved.anim)
            .ok_or_else(|| damaged("it names an anim that its script lacks"))?;
        let argument =
            |given: &Option<schema::Values>| given.as_deref().map(decode_value).transpose();
        let id = self.world.timelines.insert(Timeline {
            actor: Actor::from_bits(saved.actor),
            own: Actor::from_bits(saved.own),
            script,
            anim,
            arguments: saved.arguments.iter().map(argument).collect::<Loaded<_>>()?,
            layout: Arc::new(self.layout(script, saved)?),
            position: length(saved.position)?,
            reversed: saved.reversed,
            rest: saved.rest.into(),
            moving: None,
        });
        let twin =
            self.world.actors[actor].extras_mut().timelines.insert(program.timeline_name(anim), id);
        ensure(twin.is_none(), "an actor has a timeline twice")?;
        for (history, index) in
            saved.track_histories.iter().zip(0..).filter(|(history, _)| history.showing)
        {
            let track = self.track((history.actor, history.track))?;
            self.world.tracks[track].history = Some((id, index));
        }
        self.timelines.push(id);
        Ok(())
    }

    fn layout(&self, script: ScriptId, saved: &schema::Timeline) -> Loaded<Layout> {
        let key = |key: &schema::HistoryKey| {
            let motions = key
                .motions
                .iter()
                .map(|motion| decode_motion(motion, None))
                .collect::<Loaded<_>>()?;
            Ok(HistoryKey {
                time: Time(key.time),
                value: finite(key.value)?,
                text: key.text.as_deref().map(Arc::from),
                motions,
            })
        };
        let history = |history: &schema::PropertyHistory| {
            let (property, channels) =
                (Key::from_bits(history.property), Channels(history.channels) & Channels::ALL);
            Ok(PropertyHistory {
                property,
                channels,
                keys: history.keys.iter().map(key).collect::<Loaded<_>>()?,
            })
        };
        let track = |history: &schema::TrackHistory| {
            let layers = |layers: &Vec<_>| {
                layers.iter().map(|layer| self.layer(layer)).collect::<Loaded<_>>()
            };
            let keys = history
                .keys
                .iter()
                .map(|(time, shown)| Ok((Time(*time), layers(shown)?)))
                .collect::<Loaded<_>>()?;
            ensure(history.track < Track::COUNT, "a track's number is wrong")?;
            Ok(TrackHistory { actor: Actor::from_bits(history.actor), track: history.track, keys })
        };
        let action = |action: &schema::Action| match self.action(action)? {
            Action::Hook(call) if call.script != script => {
                Err(damaged("a timeline has another script's hook"))
            }
            action => Ok(action),
        };
        let repeated = |repeated: &schema::RepeatedAction| {
            Ok(RepeatedAction {
                first: length(repeated.first)?,
                period: length(repeated.period)?,
                last: Time(repeated.last),
                action: action(&repeated.action)?,
            })
        };
        Ok(Layout {
            length: length(saved.length)?,
            parameters: decode_values(&saved.parameters)?,
            property_histories: saved
                .property_histories
                .iter()
                .map(history)
                .collect::<Loaded<_>>()?,
            track_histories: saved.track_histories.iter().map(track).collect::<Loaded<_>>()?,
            timed_actions: saved
                .timed_actions
                .iter()
                .map(|(time, what)| Ok(TimedAction { time: Time(*time), action: action(what)? }))
                .collect::<Loaded<_>>()?,
            repeated_actions: saved.repeated_actions.iter().map(repeated).collect::<Loaded<_>>()?,
        })
    }

    pub fn action(&self, action: &schema::Action) -> Loaded<Action> {
        Ok(match action {
            schema::Action::Hook(hook) => Action::Hook(self.hook(hook)?),
            schema::Action::Emit(event) => Action::Emit(decode_signal(event)?),
            schema::Action::Signal(signal) => Action::Signal(decode_signal(signal)?),
            schema::Action::Clip { actor, track, name } => Action::Clip {
                actor: Actor::from_bits(*actor),
                track: *track,
                name: name.as_str().into(),
            },
        })
    }

    fn hook(&self, hook: &schema::Hook) -> Loaded<HookCall> {
        let script = entry(&self.scripts, hook.script)?;
        let (program, command) =
            (&self.library[script].program, self.command(script, &hook.position)?);
        let code = HookCall::code_in(program, command, hook.index)
            .ok_or_else(|| damaged("it names a hook that its script lacks"))?;
        // By name, since which locals a hook takes is the compiler's business.
        let saved: FxHashMap<_, _> =
            hook.locals.iter().map(|(name, value)| (&**name, value)).collect();
        ensure(code.locals.len() <= saved.len() + 64, "a hook lacks its locals")?;
        let local = |name: &Arc<str>| match saved.get(&**name) {
            Some(value) => decode_value(value),
            None => Ok(Value::Number(0.0)),
        };
        let locals = program.sandbox.locals(code.id).iter().map(local).collect::<Loaded<_>>()?;
        Ok(HookCall {
            script,
            command,
            hook: hook.index,
            locals,
            actor: Actor::from_bits(hook.actor),
            reversed: hook.reversed,
        })
    }
}
