//! Statements that run other statements.

use smallvec::SmallVec;

use crate::diagnostic::Fallible;
use crate::interpreter::Interpreter;
use crate::program::{Block, Command, CommandId, Context, Expr, Moment, Program, Stagger};
use crate::time::Time;
use crate::value::Value;
use crate::world::{ChainId, LocalsFrameId, Role, State, actors_in, checked_actors};

impl Interpreter<'_> {
    /// Opens a frame for the chain's current statement, which closes it as it ends.
    pub fn open_frame(
        &mut self,
        id: ChainId,
        values: impl IntoIterator<Item = Value>,
    ) -> LocalsFrameId {
        let chain = &mut self.world.chains[id];
        *chain.frame.insert(self.world.frames.open(chain.frame, Some(chain.at), values))
    }

    /// The innermost frame, if the chain's current statement opened it.
    #[inline]
    pub fn own_frame(&self, id: ChainId) -> Option<LocalsFrameId> {
        let chain = &self.world.chains[id];
        chain.frame.filter(|&frame| self.world.frames[frame].opener == Some(chain.at))
    }

    /// Closes [`Self::own_frame`], and says whether there was one.
    #[inline]
    pub fn close_frame(&mut self, id: ChainId) -> bool {
        let frame = self.own_frame(id);
        frame.map(|frame| self.world.chains[id].frame = self.world.frames.close(frame)).is_some()
    }

    /// Starts the children that a statement has spawned, in order, and waits for them.
    pub fn join(&mut self, id: ChainId) {
        let (chains, running) = (&mut self.world.chains, &mut self.world.agenda.running);
        let (children, below) = (chains[id].children, running.len());
        running.extend(children.iter(chains).map(|child| chains.key(child)));
        running[below..].reverse();
        chains[id].state = if children.is_empty() { State::Continuing } else { State::Joining };
    }

    #[inline]
    pub fn enter_block(&mut self, id: ChainId, program: &Program, block: &Block) -> Fallible {
        if let Some(locals) = block.frame {
            self.reserve(self.world.chains[id].playback, locals as usize * size_of::<Value>())?;
            let frame = self.open_frame(id, (0..locals).map(|_| Value::Number(0.0)));
            self.world.frames[frame].began = self.world.now_for(id);
        }
        match block.statements.first() {
            Some(&first) if program[first].place.outermost => {
                self.make_room(self.world.chains[id].playback, 1)?;
                self.world.spawn(id, Role::Inline, first);
                self.join(id);
            }
            Some(&first) => self.descend(id, first),
            None => self.finish(id),
        }
        Ok(())
    }

    pub fn branch_out(&mut self, id: ChainId, branches: &[CommandId]) -> Fallible {
        self.charge(id, branches.len())?;
        self.make_room(self.world.chains[id].playback, branches.len() as u64)?;
        for &branch in branches {
            self.world.spawn(id, Role::Branch, branch);
        }
        self.join(id);
        Ok(())
    }

    pub fn run_at(
        &mut self,
        id: ChainId,
        time: &Expr,
        since: Option<u16>,
        body: CommandId,
    ) -> Fallible {
        let (now, frames) = (self.world.now_for(id), &self.world.frames);
        let block = since.and_then(|steps| frames.outwards(self.world.chains[id].frame, steps));
        let due = block.map_or(now, |frame| frames[frame].began).after(self.time(id, time)?);
        self.descend(id, body);
        if due > now {
            self.world.suspend(id, State::Queued, due);
        }
        Ok(())
    }

    pub fn enter_loop(&mut self, id: ChainId, count: Option<&Expr>, body: CommandId) -> Fallible {
        if let Some(count) = count {
            let Some(left) = self.context(id).count(count)?.checked_sub(1) else {
                self.finish(id);
                return Ok(());
            };
            let frame = self.open_frame(id, []);
            self.world.frames[frame].counter = left;
        }
        self.descend(id, body);
        Ok(())
    }

    #[inline]
    pub fn repeat_loop(&mut self, id: ChainId, command: &Command, counted: bool, body: CommandId) {
        let again = match self.own_frame(id) {
            Some(frame) => {
                let left = &mut self.world.frames[frame].counter;
                left.checked_sub(1).map(|fewer| *left = fewer).is_some()
            }
            None => !counted && !self.skips(id),
        };
        if again {
            self.queue_hooks(id, command, Moment::Loop);
            self.descend(id, body);
        } else {
            self.finish_command(id, command);
        }
    }

    pub fn enter_for(
        &mut self,
        id: ChainId,
        items: &Expr,
        stagger: Option<&Stagger>,
        body: CommandId,
    ) -> Fallible {
        let list = self.value(id, items)?;
        let count = list.count().map_err(|problem| problem.at(items.span))?;
        let Some(stagger) = stagger else {
            self.open_frame(id, [list]);
            // An empty frame stands in for the pass before the first.
            self.open_frame(id, []);
            return self.next_item(id, body);
        };
        self.make_room(self.world.chains[id].playback, count)?;
        self.charge(id, count as usize)?;
        let starts = self.staggered_starts(id, stagger, count as usize)?;
        self.open_frame(id, [list.clone()]);
        for (index, start) in starts.enumerate() {
            let turn = stagger.hold.then(|| start.as_secs().into());
            let locals = [list.item(index as f64)?, Value::Number(index as f64)];
            self.open_frame(id, locals.into_iter().chain(turn));
            let branch = self.world.spawn(id, Role::Branch, body);
            self.close_frame(id);
            if start > Time::ZERO && !stagger.hold {
                self.world.suspend(branch, State::Queued, self.world.now_for(id).after(start));
            }
        }
        self.join(id);
        Ok(())
    }

    pub fn next_item(&mut self, id: ChainId, body: CommandId) -> Fallible {
        self.close_frame(id);
        let next = self.own_frame(id).and_then(|frame| {
            let progress = &mut self.world.frames[frame];
            let index = progress.counter;
            progress.counter = index.saturating_add(1);
            let items = progress.values.first()?;
            (index < items.count().ok()?).then(|| (items.item(index as f64), index))
        });
        let Some((item, index)) = next else {
            self.finish(id);
            return Ok(());
        };
        if index > 0 {
            self.queue_hooks(id, self.command_of(id), Moment::Loop);
        }
        self.open_frame(id, [item?, Value::Number(index as f64)]);
        self.descend(id, body);
        Ok(())
    }

    pub fn run_if(
        &mut self,
        id: ChainId,
        arms: &[(Expr, CommandId)],
        otherwise: Option<CommandId>,
    ) -> Fallible {
        for (condition, body) in arms {
            if self.context(id).truth(condition)? {
                self.descend(id, *body);
                return Ok(());
            }
        }
        self.descend_or_finish(id, otherwise);
        Ok(())
    }

    pub fn descend_or_finish(&mut self, id: ChainId, inner: Option<CommandId>) {
        match inner {
            Some(inner) => self.descend(id, inner),
            None => self.finish(id),
        }
    }

    pub fn choose(&mut self, id: ChainId, options: &[(Option<Expr>, CommandId)]) -> Fallible {
        self.charge(id, options.len() / 16)?;
        let weights = options.iter().map(|(weight, _)| self.number_or(id, weight.as_ref(), 1.0));
        let weights: SmallVec<[f64; 32]> = weights.collect::<Fallible<_>>()?;
        let random = &mut self.world.playbacks[self.world.chains[id].playback].random;
        let picked = random.pick(weights.iter().copied());
        self.descend_or_finish(id, picked.map(|index| options[index].1));
        Ok(())
    }

    pub fn run_with(&mut self, id: ChainId, actors: &Expr, body: CommandId) -> Fallible {
        let cast =
            checked_actors(self.value(id, actors)?).map_err(|problem| problem.at(actors.span))?;
        let role = if matches!(cast, Value::Actor(_)) { Role::Inline } else { Role::Branch };
        self.make_room(self.world.chains[id].playback, actors_in(&cast).count() as u64)?;
        for actor in actors_in(&cast) {
            let inside = self.world.spawn(id, role, body);
            self.world.chains[inside].actor = actor;
        }
        self.join(id);
        Ok(())
    }
}
