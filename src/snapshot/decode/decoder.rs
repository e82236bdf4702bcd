//! What all parts of decoding share: the world so far, and what the numbers in a save refer to.

use std::sync::Arc;

use crate::clip::Clip;
use crate::handle::Actor;
use crate::limits::Limits;
use crate::program::CommandId;
use crate::script::Compiler;
use crate::snapshot::data::{decode_values, length};
use crate::snapshot::error::{Loaded, damaged, ensure};
use crate::snapshot::sources::decode_script;
use crate::snapshot::{SaveError, schema};
use crate::store::{Arena, Id, Key};
use crate::time::{Rate, Time};
use crate::world::{
    ChainId, Clock, ClockId, Clocks, Library, LocalsFrameId, ScriptId, Source, TimelineId, TrackId,
    Watcher, World,
};

#[derive(Default)]
pub(super) struct Decoder {
    pub world: World,
    pub library: Library,
    pub scripts: Vec<ScriptId>,
    pub clips: Vec<Arc<Clip>>,
    /// Each holds a use, until all is decoded. With it are its script and how deep it is.
    pub frames: Vec<(LocalsFrameId, ScriptId, u16)>,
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

impl Decoder {
    pub fn scripts(&mut self, scripts: &[schema::Script], compiler: &Compiler) -> Loaded<()> {
        for script in scripts {
            let script = compiler.recompile(&decode_script(script)?).map_err(SaveError::Script)?;
            self.scripts.push(self.library.add(script.program(), &mut self.world.names));
        }
        for (script, &id) in scripts.iter().zip(&self.scripts) {
            let Some(successor) = script.successor else { continue };
            let newest = entry(&self.scripts, successor)?;
            // A reload finds the earlier versions by their name, and must reach all of them.
            let [name, new_name] = [id, newest].map(|id| self.library[id].program.file_name());
            ensure(
                name == new_name && scripts[successor as usize].successor.is_none(),
                "a script's newest version is not",
            )?;
            self.library.scripts[id].successor = Some(newest);
        }
        Ok(())
    }

    pub fn clocks(&mut self, state: &schema::State, carry: i32) -> Loaded<()> {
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

    /// Completes the tables of handles, which can then tell a removed actor from one to come.
    pub fn finish_handles(&mut self, first_generations: [u32; 3]) -> Loaded<()> {
        let World { actors, properties, playbacks, .. } = &mut self.world;
        [actors.first_generation, properties.stored.first_generation, playbacks.first_generation] =
            first_generations;
        // An actor that came to have the handle would lose its own playbacks when this one goes.
        let has_existed = |Actor(key)| actors.get(key).is_some() || actors.once_held(key);
        ensure(
            playbacks.iter().all(|(_, playback)| has_existed(playback.actor)),
            "a playback's actor is yet to be added",
        )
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
        let script = &self.library[script];
        let anim = script.program.find_anim(&position.anim);
        let command = anim.and_then(|anim| script.positions().follow(anim, &position.path));
        command.ok_or_else(|| damaged("it names a statement that its script lacks"))
    }

    pub fn frame(&mut self, frame: &schema::LocalsFrame) -> Loaded<()> {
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

    pub fn subscribe(
        &mut self,
        watcher: Watcher,
        reads: &[schema::Source],
        clip_reads: &[u32],
    ) -> Loaded<()> {
        for (source, index) in reads.iter().zip(0..) {
            let source = match *source {
                schema::Source::Property(slot) => Source::Property(Id::new(slot as usize)),
                schema::Source::LocalsFrame(number) => {
                    Source::LocalsFrame(entry(&self.frames, number)?.0)
                }
                schema::Source::Actor(slot) if clip_reads.binary_search(&index).is_ok() => {
                    Source::Clips(Id::new(slot as usize))
                }
                schema::Source::Actor(slot) => Source::Actor(Id::new(slot as usize)),
            };
            self.world.watchers.insert(source, watcher);
        }
        Ok(())
    }
}
