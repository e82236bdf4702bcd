//! Starting a plain `tween` or `wait`.

use smallvec::SmallVec;

use super::context::ShortcutContext;
use super::operands::LocalsContext;
use crate::interpreter::motion::shaping::moved_by;
use crate::program::{Plain, PlainStep, PlainTarget};
use crate::time::Time;
use crate::value::Raw;
use crate::world::{
    Chain, ChainId, Clocks, LaneTween, LoadedScript, PropertyId, Source, State, Stored, Timer,
    TimerOwner, Timing, World,
};

/// What the targets of a statement have in common.
#[derive(Clone, Copy)]
struct Statement<'a> {
    chain: ChainId,
    script: &'a LoadedScript,
    plain: &'a Plain,
    timing: Timing,
}

impl World {
    #[inline(never)]
    pub(super) fn begin_plain(
        &mut self,
        id: ChainId,
        script: &LoadedScript,
        step: &PlainStep,
        context: &ShortcutContext,
    ) -> Option<()> {
        let plain @ &Plain { repeat, count, .. } = &script.program.plain[step.plain as usize];
        let account = self.accounts.read(self.playbacks[self.chains[id].playback].budget);
        let spent = context.afford(account, step.steps)?;
        let length = self.locals_of(id).length(&plain.length)?;
        (length > Time::ZERO).then_some(())?;
        let timing = Timing { repeat, count, ..Timing::once(self.clocks.game_now(), length) };
        let statement = Statement { chain: id, script, plain, timing };
        let state = match &plain.targets[..] {
            [] => State::Sleeping { has_hooks: false },
            [only] => self.move_one(statement, only)?,
            _ => self.move_several(statement)?,
        };
        let chain = &mut self.chains[id];
        *self.accounts.of(&mut self.playbacks[chain.playback].budget) = spent;
        script.steps.add(step.steps);
        (chain.at, chain.state) = (step.command, state);
        self.clocks.set_timer(Clocks::GAME, chain.wait(id, &mut self.started, timing.end()));
        Some(())
    }

    /// The property may be taken over from another plain tween.
    #[inline(always)]
    fn move_one(&mut self, statement: Statement, target: &PlainTarget) -> Option<State> {
        let property = self.property_for(statement, target)?;
        if self.properties[property].is_still() {
            let tween = self.lane_tween_for(statement, target, property, None)?;
            self.properties.start_in_lane(property, tween).then_some(())?;
        } else {
            self.take_over_in_lane(statement, target, property)?;
        }
        self.notify(Source::Property(property));
        Some(State::Moving(property))
    }

    /// The rival must be one whose statement would do nothing on losing but wait for its timer.
    #[inline(never)]
    fn take_over_in_lane(
        &mut self,
        statement: Statement,
        target: &PlainTarget,
        property: PropertyId,
    ) -> Option<()> {
        let rival = self.properties.lane_tween(property)?;
        let Chain { state: State::Moving(_), due, .. } = self.chains[rival.chain] else {
            return None;
        };
        let value = rival.sample(statement.timing.start);
        let tween = self.lane_tween_for(statement, target, property, Some(value))?;
        (due != Time::NEVER && (rival.channels & !tween.channels).is_empty()).then_some(())?;
        self.properties.replace_in_lane(property, value, tween).then_some(())?;
        self.chains[rival.chain].state = State::Lost;
        Some(())
    }

    /// All the properties must be still.
    #[inline(always)]
    fn move_several(&mut self, statement: Statement) -> Option<State> {
        let mut tweens = SmallVec::<[_; Plain::MOST_TARGETS]>::new();
        for target in &statement.plain.targets {
            let property = self.property_for(statement, target)?;
            let tween = self.lane_tween_for(statement, target, property, None)?;
            (self.properties[property].is_still() && tween.fits()).then_some(())?;
            tweens.push((property, tween));
        }
        let animation = self.animations.acquire();
        let record = &mut self.animations[animation];
        record.begin(statement.timing.start);
        (record.end, record.held) = (statement.timing.end(), tweens.len() as u32);
        record.is_plain = true;
        for &(property, tween) in &tweens {
            self.animations[animation].properties.push(property);
            self.properties.enter_lane(property, tween);
            self.notify(Source::Property(property));
        }
        Some(State::Animating(animation))
    }

    #[inline(always)]
    fn property_for(&self, statement: Statement, target: &PlainTarget) -> Option<PropertyId> {
        self.find_property(self.chains[statement.chain].actor, statement.script.symbol(target.name))
    }

    /// `shown` is the value of a property that is moving.
    #[inline(always)]
    fn lane_tween_for(
        &self,
        Statement { chain, plain, timing, script: _ }: Statement,
        target: &PlainTarget,
        property: PropertyId,
        shown: Option<Raw>,
    ) -> Option<LaneTween> {
        let PlainTarget { component, is_relative, from, end, name: _ } = target;
        let Stored { kind, value, typed: _, written: _, watched: _, tag: _, listed: _, mover: _ } =
            self.properties[property];
        kind.is_linear().then_some(())?;
        let locals = self.locals_of(chain);
        let (start, end) = (locals.point(from, *component)?, locals.point(end, *component)?);
        (start.needs <= kind && end.needs <= kind).then_some(())?;
        let [starts, ends] = [start.components & kind.channels(), end.components & kind.channels()];
        let current = kind.channels().select(shown.unwrap_or(value), [0.0; 4]);
        let from = starts.select(start.raw, current);
        let to = match is_relative {
            true => moved_by(from, ends.select(end.raw, [0.0; 4])).ok()?,
            false => ends.select(end.raw, current),
        };
        Some(LaneTween { chain, kind, channels: starts | ends, ease: plain.ease, timing, from, to })
    }

    #[inline(always)]
    fn locals_of(&self, id: ChainId) -> LocalsContext<'_> {
        LocalsContext { frames: &self.frames, innermost: self.chains[id].frame }
    }
}

impl Chain {
    /// Makes this chain's statement the newest of those that have `started` to wait, and returns
    /// its timer.
    #[inline(always)]
    pub(super) fn wait(&mut self, id: ChainId, started: &mut u64, due: Time) -> Timer {
        *started = started.wrapping_add(1);
        (self.order, self.due) = (*started, due);
        Timer::new(due, self.order, TimerOwner::Chain(id))
    }
}
