//! Taking the shortcut that the compiler has left where a chain stands.

use super::context::ShortcutContext;
use crate::event::Ending;
use crate::program::{CommandId, NumberTween, Op, Shortcut};
use crate::time::Time;
use crate::value::Kind;
use crate::world::{
    Budget, Chain, ChainId, Clocks, Flags, LaneTween, LoadedScript, PlaybackState, Role, Source,
    State, Timing, World,
};

impl World {
    /// `None` if the long way has to go on: with this chain, or with those that are `running` now.
    #[inline(always)]
    pub(super) fn take_shortcut(
        &mut self,
        id: ChainId,
        context: &mut ShortcutContext,
    ) -> Option<()> {
        let chain = &mut self.chains[id];
        let playback = &mut self.playbacks[chain.playback];
        is_ordinary(chain, playback).then_some(())?;
        let script = &context.library[playback.script];
        let shortcuts = &script.shortcuts[chain.at.0 as usize];
        let shortcut = match chain.state {
            State::Arriving => &shortcuts.arriving,
            State::Leaving if matches!(shortcuts.leaving, Shortcut::End) => {
                return self.finish_playback(id, context);
            }
            State::Leaving => &shortcuts.leaving,
            _ => return None,
        };
        let timer = match shortcut {
            Shortcut::None | Shortcut::End => return None,
            Shortcut::Enter { .. } | Shortcut::Branches { .. } | Shortcut::EndOfBranch => {
                // Not that they are rare, but the others need the registers more.
                std::hint::cold_path();
                return self.lead_on(id, script, shortcut, context);
            }
            Shortcut::Plain(step) => return self.begin_plain(id, script, step, context),
            Shortcut::Wait { step, length } => {
                let account = self.accounts.of(&mut playback.budget);
                *account = context.afford(*account, step.steps)?;
                script.steps.add(step.steps);
                (chain.at, chain.state) = (step.command, State::Sleeping { has_hooks: false });
                let due = Time(self.clocks.game_now().0 + i64::from(length.get()));
                chain.wait(id, &mut self.started, due)
            }
            Shortcut::Number { step, length, tween } => {
                let property =
                    self.actors.get(chain.actor.0)?.property(script.symbol(tween.name))?;
                let now = self.clocks.game_now();
                let timing = Timing::once(now, Time(length.get().into()));
                let lane_tween = |current| tween_of_number(id, tween, timing, current);
                let Some(entry) = self.properties.enter_as_number(property, lane_tween) else {
                    return self.begin_plain(id, script, step, context);
                };
                let account = self.accounts.of(&mut playback.budget);
                *account = context.afford(*account, step.steps)?;
                script.steps.add(step.steps);
                (chain.at, chain.state) = (step.command, State::Moving(property));
                let timer = chain.wait(id, &mut self.started, Time(now.0 + timing.length.0));
                entry.commit();
                self.notify(Source::Property(property));
                timer
            }
        };
        self.clocks.game_timers().push(timer);
        Some(())
    }

    /// What `close` and `retire` come to for a playback with nothing but its root.
    #[inline(always)]
    fn finish_playback(&mut self, id: ChainId, context: &mut ShortcutContext) -> Option<()> {
        let Chain { parent, sides, flags, frame, playback, .. } = self.chains[id];
        let record = &self.playbacks[playback];
        let is_alone = parent.is_none() && sides.is_empty() && !flags.has(Flags::LINKED);
        (is_alone && matches!(record.budget, Budget::Own(_))).then_some(())?;
        let stamp = self.stamp(Some(playback), record.actor);
        self.remove_playback(playback);
        self.chains.remove(id);
        self.frames.release(frame);
        context.outbox.push_ending(context.most_events, stamp, Ending::Finished);
        Some(())
    }

    /// The shortcuts that lead to others.
    #[inline(never)]
    fn lead_on(
        &mut self,
        id: ChainId,
        script: &LoadedScript,
        shortcut: &Shortcut,
        context: &mut ShortcutContext,
    ) -> Option<()> {
        match *shortcut {
            Shortcut::Enter { body, parameters, steps } => {
                self.enter_anim(id, script, (body, parameters, steps), context)
            }
            Shortcut::Branches { command, steps } => {
                self.branch_out(id, script, (command, steps), context)
            }
            _ => self.finish_branch(id, context),
        }
    }

    /// Enters an anim that assigns to no local, so that the playback's arguments can be its frame.
    #[inline(always)]
    fn enter_anim(
        &mut self,
        id: ChainId,
        script: &LoadedScript,
        (body, parameters, steps): (CommandId, u32, u32),
        context: &mut ShortcutContext,
    ) -> Option<()> {
        let chain = &mut self.chains[id];
        let playback = &mut self.playbacks[chain.playback];
        let account = self.accounts.of(&mut playback.budget);
        let spent = context.afford(*account, steps)?;
        // A `run` has opened the frame already.
        if chain.frame.is_none() {
            let frame = &mut self.frames[playback.arguments?];
            // After a reload, base rules may still stand in it as the old anim's frame.
            (frame.opener.is_none() && frame.values.len() == parameters as usize).then_some(())?;
            frame.opener = Some(chain.at);
            chain.frame = self.frames.share(playback.arguments);
        }
        (*account, chain.at) = (spent, body);
        script.steps.add(steps);
        self.take_next_shortcut(id, context)
    }

    #[inline(always)]
    fn branch_out(
        &mut self,
        id: ChainId,
        script: &LoadedScript,
        (command, steps): (CommandId, u32),
        context: &mut ShortcutContext,
    ) -> Option<()> {
        let Op::Parallel(branches) = &script.program[command].op else { return None };
        let chain = &mut self.chains[id];
        let account = self.accounts.of(&mut self.playbacks[chain.playback].budget);
        (account.chains as usize + branches.len() <= context.most_chains as usize).then_some(())?;
        *account = context.afford(*account, steps)?;
        script.steps.add(steps);
        (chain.at, chain.state) = (command, State::Joining);

        let below = self.agenda.running.len();
        for &branch in branches {
            let child = self.spawn(id, Role::Branch, branch);
            self.agenda.running.push(self.chains.key(child));
        }
        self.agenda.running[below..].reverse();
        self.run_down_to(below, context)
    }

    #[inline(always)]
    fn finish_branch(&mut self, id: ChainId, context: &mut ShortcutContext) -> Option<()> {
        let Chain { parent: Some(parent), role: Role::Branch, sides, flags, .. } = self.chains[id]
        else {
            return None;
        };
        let is_joined = matches!(self.chains[parent].state, State::Joining);
        (is_joined && sides.is_empty() && flags.is_empty()).then_some(())?;
        self.remove_chain(id);
        if !self.chains[parent].children.is_empty() {
            return Some(());
        }
        self.chains[parent].state = State::Leaving;
        self.agenda.running.push(self.chains.key(parent));
        self.run_down_to(self.agenda.running.len() - 1, context)
    }

    /// Takes the shortcuts of the `running` chains, until only so many are left. One that has none
    /// stays there, below any that it has started.
    #[inline(always)]
    fn run_down_to(&mut self, left: usize, context: &mut ShortcutContext) -> Option<()> {
        while self.agenda.running.len() > left {
            let (key, place) = (self.agenda.running.pop()?, self.agenda.running.len());
            if self.take_next_shortcut(key.id(), context).is_none() {
                self.agenda.running.insert(place, key);
                return None;
            }
        }
        Some(())
    }

    /// One copy for all the shortcuts that lead to another.
    #[inline(never)]
    fn take_next_shortcut(&mut self, id: ChainId, context: &mut ShortcutContext) -> Option<()> {
        self.take_shortcut(id, context)
    }
}

#[inline(always)]
fn tween_of_number(chain: ChainId, tween: &NumberTween, timing: Timing, current: f32) -> LaneTween {
    let (kind, ease) = (Kind::Number, tween.ease);
    let [from, to] = [[tween.from.unwrap_or(current), 0.0, 0.0, 0.0], [tween.to, 0.0, 0.0, 0.0]];
    LaneTween { chain, kind, channels: kind.channels(), ease, timing, from, to }
}

/// Whether a chain runs as a shortcut takes for granted. The patterns name every field, so that a
/// new one does not compile until it is said to matter here or not.
#[inline(always)]
fn is_ordinary(chain: &Chain, playback: &PlaybackState) -> bool {
    let Chain {
        at: _,
        state: _,
        due: _,
        order: _,
        playback: _,
        actor: _,
        frame: _,
        parent: _,
        children: _,
        sides: _,
        neighbours: _,
        role: _,
        flags: _,
    } = chain;
    let PlaybackState {
        clock,
        script: _,
        actor: _,
        root: _,
        began: _,
        random: _,
        budget: _,
        arguments: _,
        neighbours: _,
    } = playback;
    *clock == Clocks::GAME
}
