//! Finding where properties and clips are used, on which actors and with values of which kind.
//!
//! Shapes flow through locals, arguments and properties. They only ever widen, so the program is
//! walked until a walk changes nothing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::shape::{ActorIndex, Actors, Shape, wider};
use crate::compile::lower::Notes;
use crate::program::{
    AnimId, Arm, Assignee, Assignment, BaseRule, Call, ClipChoice, Command, CommandId, CurveExpr,
    End, Expr, ExprKind, Facing, Goal, Handler, Hold, Key, Keys, Local, Name, Offset, Op, Origin,
    Place, Play, Prefix, Program, PropertySpec, Route, Spacing, Spring, Stagger, Target, Tween,
    Way,
};
use crate::value::{BinaryOp, Component, Function, Kind, UnaryOp};

/// Only a chain of values that flow against the order of the file needs more than two.
const MAX_WALKS: usize = 8;

pub(super) struct Uses<'p> {
    pub properties: Vec<PropertyUse<'p>>,
    pub clips: Vec<ClipUse<'p>>,
    pub starts: Vec<Start<'p>>,
    /// The names that `mark` statements give.
    pub marks: FxHashSet<Name>,
    /// The anims that a `playing` names.
    pub asked_about: Vec<AnimId>,
    /// The widest use of each name, on actors that do not declare it.
    pub kinds: FxHashMap<Name, Kind>,
    pub declared: FxHashMap<(ActorIndex, Name), &'p PropertySpec>,
}

pub(super) struct PropertyUse<'p> {
    pub place: &'p Place,
    pub actors: Actors,
    pub access: Access<'p>,
    pub command: CommandId,
    /// Whether this is in a condition or a base rule.
    pub is_watched: bool,
}

pub(super) struct ClipUse<'p> {
    pub choice: &'p ClipChoice,
    pub actors: Actors,
    pub command: CommandId,
    pub anim: AnimId,
}

impl<'p> ClipUse<'p> {
    /// The clip's name, unless it is computed.
    pub fn name(&self) -> Option<&'p str> {
        self.choice.name.as_constant()?.as_text()
    }
}

/// A tween's property that has a `from`.
pub(super) struct Start<'p> {
    pub place: &'p Place,
    pub from: &'p Expr,
    pub end: Option<&'p End>,
    pub actors: Actors,
    pub command: CommandId,
    pub anim: AnimId,
}

#[derive(Clone, Copy)]
pub(super) enum Access<'p> {
    Read,
    /// Rhai names the property in a text.
    Mention,
    Set(&'p Expr),
    /// The property moves from or to this value.
    Move(&'p Expr),
    /// The property moves by this value.
    Shift(&'p Expr),
    Via(&'p Expr),
    /// The property goes about this centre.
    Around(&'p Expr),
    /// The property takes values that no one expression gives.
    Course,
    /// The property shakes or swings about its value.
    Swing,
}

impl Access<'_> {
    pub fn may_write(self) -> bool {
        !matches!(self, Self::Read)
    }
}

impl Uses<'_> {
    pub fn kind(&self, program: &Program, name: Name) -> Kind {
        self.kinds.get(&name).copied().unwrap_or_else(|| Kind::usual_for(program.name(name)))
    }
}

pub(super) fn find<'p>(
    program: &'p Program,
    notes: &'p Notes,
    callees_first: &[AnimId],
) -> Uses<'p> {
    let mut walker = Walker::new(program, notes);
    for _ in 0..MAX_WALKS {
        walker.uses.properties.clear();
        walker.uses.clips.clear();
        walker.uses.starts.clear();
        callees_first.iter().rev().for_each(|&anim| walker.anim(anim));
        if !std::mem::take(&mut walker.has_changed) {
            break;
        }
    }
    let Walker { mut uses, declared_kinds, .. } = walker;
    for (name, kind) in declared_kinds {
        uses.kinds.entry(name).or_insert(kind);
    }
    uses
}

struct Walker<'p> {
    program: &'p Program,
    notes: &'p Notes,
    uses: Uses<'p>,
    /// The widest declaration of each name, on whatever actor.
    declared_kinds: FxHashMap<Name, Kind>,
    /// For each anim, the actors that it is run on, or `None` if nothing runs it.
    callers: Vec<Option<Actors>>,
    /// Each local, by the command that opens its frame and its index there.
    variables: FxHashMap<(CommandId, u32), Shape>,
    /// The open frames, with `None` for those whose locals are not followed.
    frames: Vec<Option<CommandId>>,
    current: Actors,
    /// The anim and the command whose operands are being walked.
    at: (AnimId, CommandId),
    is_watching: bool,
    has_changed: bool,
}

impl<'p> Walker<'p> {
    fn new(program: &'p Program, notes: &'p Notes) -> Self {
        let (mut declared, mut declared_kinds) = (FxHashMap::default(), FxHashMap::default());
        for (index, actor) in program.actor_specs().enumerate() {
            for property in &actor.properties {
                declared.insert((index as ActorIndex, property.name), property);
                let kind = declared_kinds.entry(property.name).or_insert(property.kind);
                *kind = wider(Some(*kind), Some(property.kind)).unwrap_or(*kind);
            }
        }
        let marks = program.commands.iter().filter_map(|command| match command.op {
            Op::Mark(name) => Some(name),
            _ => None,
        });
        Self {
            program,
            notes,
            uses: Uses {
                properties: vec![],
                clips: vec![],
                starts: vec![],
                marks: marks.collect(),
                asked_about: vec![],
                kinds: FxHashMap::default(),
                declared,
            },
            declared_kinds,
            callers: vec![None; program.anims.len()],
            variables: FxHashMap::default(),
            frames: Vec::new(),
            current: Actors::default(),
            at: (AnimId(0), CommandId(0)),
            is_watching: false,
            has_changed: false,
        }
    }

    fn anim(&mut self, id: AnimId) {
        let anim = self.program.anim(id);
        // The game starts those of the script's own anims that no other runs.
        let is_own = self.program[anim.command].span.file == 0;
        let started = || if is_own { Actors::own() } else { Actors::default() };
        self.current = self.callers[id.0 as usize].get_or_insert_with(started).clone();
        self.at = (id, anim.command);
        self.frames.clear();
        self.frames.extend(anim.parameters.first().map(|_| Some(anim.command)));
        for (index, parameter) in anim.parameters.iter().enumerate() {
            let default = self.optional(parameter.default.as_ref());
            self.flow((anim.command, index as u32), &default);
        }
        self.command(anim.command);
    }

    fn command(&mut self, id: CommandId) {
        let Command { op, delay, hooks: _, span: _, cost: _, place: _ } = &self.program[id];
        self.at.1 = id;
        self.optional(delay.as_deref());
        for place in self.notes.mentions.get(&id).into_iter().flatten() {
            self.property(place, Access::Mention, None);
        }
        let depth = self.frames.len();
        match op {
            Op::With { actors, body } => {
                let actors = self.expr(actors).actors;
                let outer = std::mem::replace(&mut self.current, actors);
                self.command(*body);
                self.current = outer;
            }
            Op::When(handler) => self.handler(handler),
            Op::States(states) => states.0.iter().for_each(|arm| match arm {
                Arm::When(handler) => self.handler(handler),
                Arm::While { condition, body, is_final: _ } => {
                    condition.iter().for_each(|test| self.condition(test));
                    self.command(*body);
                }
            }),
            op => {
                self.operands(id, op);
                op.children().into_iter().for_each(|child| self.command(child));
            }
        }
        self.frames.truncate(depth);
    }

    fn handler(&mut self, handler: &'p Handler) {
        let Handler { signal, parameters, condition, body, queued: _, is_final: _ } = handler;
        let depth = self.frames.len();
        self.owners(&signal.prefix);
        self.frames.extend((*parameters > 0).then_some(None));
        condition.iter().for_each(|test| self.condition(test));
        self.command(*body);
        self.frames.truncate(depth);
    }

    /// Walks a command's own expressions, and opens its frames.
    #[deny(clippy::wildcard_enum_match_arm)]
    fn operands(&mut self, id: CommandId, op: &'p Op) {
        match op {
            Op::Block(block) => self.frames.extend(block.frame.map(|_| Some(id))),
            Op::Loop { count, body: _, escapable: _ } => {
                self.all(count.as_deref());
                self.frames.extend(count.is_some().then_some(None));
            }
            Op::For { items, stagger, body: _ } => {
                let item = self.expr(items).item();
                stagger.iter().for_each(|stagger| self.stagger(stagger));
                self.flow((id, 0), &item);
                self.flow((id, 1), &Some(Kind::Number).into());
                self.frames.extend([None, Some(id)]);
            }
            Op::If { arms, otherwise: _ } => arms.iter().for_each(|(test, _)| self.condition(test)),
            Op::WaitUntil(test) => self.condition(test),
            Op::Choose(options) => self.all(options.iter().flat_map(|(weight, _)| weight)),
            Op::At { time, since: _, body: _ } | Op::Wait(time) => self.all([&**time]),
            Op::WaitFor { signal, timeout, otherwise: _ } => {
                self.all([&signal.prefix, timeout].into_iter().filter_map(|it| it.as_deref()));
            }
            Op::Release { track } => self.all(track.as_deref()),
            Op::Emit { event: address, arguments } | Op::Signal { signal: address, arguments } => {
                self.all(address.prefix.as_deref().into_iter().chain(arguments));
            }
            Op::Set(assignments) => assignments.iter().for_each(|it| self.assignment(it)),
            Op::Tween(tween) => self.tween(tween),
            Op::Offset(offset) => {
                let Offset { place, by, over, rate, overlap, kind: _ } = &**offset;
                self.write(place, by, |_| Access::Swing);
                self.all(over.iter().chain(rate).chain(overlap));
            }
            Op::Spring(spring) => self.spring(spring),
            Op::Follow(spring) => self.watching(|this| this.spring(spring)),
            Op::Play(play) => {
                let Play { prefix, clip, pace, count, gap, overlap, track, looped: _, after: _ } =
                    &**play;
                self.clip(prefix, clip);
                self.all([count, gap, overlap, track].into_iter().flatten().chain(pace.operand()));
            }
            Op::Base { prefix, rules } => {
                rules.iter().for_each(|BaseRule { clip, speed, condition }| {
                    self.clip(prefix, clip);
                    self.watching(|this| this.all(speed));
                    condition.iter().for_each(|test| self.condition(test));
                })
            }
            Op::Run(call) => self.call(call),
            Op::Timeline(_, call, route) => {
                self.call(call);
                self.route(route);
            }
            Op::Stop(prefix, _) => self.all(prefix.as_deref()),
            // `command` walks these, whose operands stand in a scope of their own.
            Op::With { .. } | Op::When(_) | Op::States(_) => {}
            Op::Anim { .. }
            | Op::Parallel(_)
            | Op::Race(_)
            | Op::Fork(_)
            | Op::Break(_)
            | Op::Return
            | Op::WaitForever
            | Op::Mark(_)
            | Op::Skip
            | Op::Rhai(_) => {}
        }
    }

    fn assignment(&mut self, Assignment { target, value }: &'p Assignment) {
        match target {
            Assignee::Property(place) => self.write(place, value, Access::Set),
            Assignee::Local(local) => {
                let shape = self.expr(value);
                if let Some(variable) = self.variable(*local) {
                    self.flow(variable, &shape);
                }
            }
        }
    }

    fn stagger(&mut self, Stagger { spacing, origin, grid, ease, hold: _ }: &'p Stagger) {
        let (Spacing::Each(time) | Spacing::Over(time)) = spacing;
        let index = if let Origin::Index(index) = origin { Some(index) } else { None };
        self.all(grid.iter().chain([time]).chain(index));
        self.curves(ease);
    }

    fn route(&mut self, Route { goal, pace, ease }: &'p Route) {
        let goal = goal.as_ref().and_then(|goal| match goal {
            // A mark's name must not give the actor a property.
            Goal::Mark(name, _) if self.uses.marks.contains(name) => None,
            Goal::Mark(_, value) | Goal::Value(value) | Goal::Percent(value) => Some(value),
        });
        self.all(goal.into_iter().chain(pace.operand()));
        self.curves(ease);
    }

    fn spring(&mut self, Spring { place, from, to, feel, overlap, shortest: _ }: &'p Spring) {
        from.iter().chain([to]).for_each(|value| self.write(place, value, Access::Move));
        self.all(feel.operands().into_iter().flatten().chain(overlap));
    }

    fn curves(&mut self, curves: impl IntoIterator<Item = &'p CurveExpr>) {
        for curve in curves {
            match curve {
                CurveExpr::Named { name, steeper: _ } => _ = self.expected(name, Some(Kind::Text)),
                CurveExpr::Constant(_) | CurveExpr::Computed { .. } => self.all(curve.operands()),
            }
        }
    }

    fn keys(&mut self, place: &'p Place, keys: &'p Keys) {
        match keys {
            Keys::Listed(list) => self.write(place, list, |_| Access::Course),
            Keys::Written(keys) => keys.iter().for_each(|Key { value, percent, ease }| {
                self.write(place, value, Access::Move);
                self.all(percent);
                self.curves(ease);
            }),
        }
    }

    fn tween(&mut self, tween: &'p Tween) {
        let Tween {
            targets,
            pace,
            ease,
            curve,
            count,
            gap,
            hold,
            overlap,
            facing,
            repeat: _,
            shortest: _,
            round: _,
            space: _,
            additive: _,
        } = tween;
        for Target { place, way } in targets {
            match way {
                Way::Formula(formula) => self.write(place, formula, Access::Move),
                Way::Through { from, keys } => {
                    from.iter().for_each(|from| self.write(place, from, Access::Move));
                    self.keys(place, keys);
                }
                Way::Around { from, center, degrees } => {
                    from.iter().for_each(|from| self.write(place, from, Access::Move));
                    self.write(place, center, Access::Around);
                    self.all([degrees]);
                }
                Way::Between { from, via, end } => {
                    from.iter().for_each(|from| self.start(place, from, end.as_ref()));
                    via.iter().for_each(|via| self.write(place, via, Access::Via));
                    end.iter().for_each(|end| match end {
                        End::To(to) => self.write(place, to, Access::Move),
                        End::By(by) => self.write(place, by, Access::Shift),
                    });
                }
            }
        }
        if let Some(Facing { place, extra }) = facing {
            let is_rotation = self.optional(extra.as_ref()).kind == Some(Kind::Quat);
            self.property(place, Access::Course, is_rotation.then_some(Kind::Quat));
        }
        let delay = hold.iter().flat_map(|Hold { delay, turn: _ }| delay);
        self.all([count, gap, overlap].into_iter().flatten().chain(delay).chain(pace.operand()));
        self.curves(std::iter::once(ease).chain(curve));
    }

    fn start(&mut self, place: &'p Place, from: &'p Expr, end: Option<&'p End>) {
        self.write(place, from, Access::Move);
        if let Some(write) = self.uses.properties.last().filter(|it| it.place.span == place.span) {
            let ((anim, command), actors) = (self.at, write.actors.clone());
            self.uses.starts.push(Start { place, from, end, actors, command, anim });
        }
    }

    fn clip(&mut self, prefix: &'p Prefix, clip: &'p ClipChoice) {
        let actors = self.owners(prefix).actors;
        let (anim, command) = self.at;
        self.uses.clips.push(ClipUse { choice: clip, actors, command, anim });
        let ClipChoice { name, random, fade } = clip;
        self.expected(name, Some(Kind::Text));
        self.all(random.iter().chain(fade));
    }

    fn call(&mut self, Call { prefix, anim, arguments }: &'p Call) {
        let actors = self.owners(prefix).actors;
        self.has_changed |= self.callers[anim.0 as usize].get_or_insert_default().add(&actors);
        for (index, argument) in arguments.iter().enumerate() {
            let shape = self.optional(argument.as_ref());
            self.flow((self.program.anim(*anim).command, index as u32), &shape);
        }
    }

    fn variable(&self, local: Local) -> Option<(CommandId, u32)> {
        Some(((*self.frames.iter().nth_back(local.frames_out.into())?)?, local.index))
    }

    fn flow(&mut self, variable: (CommandId, u32), shape: &Shape) {
        self.has_changed |= self.variables.entry(variable).or_default().add(shape);
    }

    fn owners(&mut self, prefix: &'p Prefix) -> Shape {
        match prefix {
            Some(prefix) => self.expr(prefix),
            None => self.current.clone().into(),
        }
    }

    fn write(&mut self, place: &'p Place, value: &'p Expr, access: fn(&'p Expr) -> Access<'p>) {
        let kind = self.expr(value).kind;
        // Any number may shake a colour, so it says nothing of what is shaken.
        let is_telling = !matches!((access(value), kind), (Access::Swing, Some(Kind::Number)));
        self.property(place, access(value), kind.filter(|_| is_telling));
    }

    /// Notes a use with a value of kind `seen`, and returns the kind of what is at `place`.
    fn property(
        &mut self,
        place: &'p Place,
        access: Access<'p>,
        seen: Option<Kind>,
    ) -> Option<Kind> {
        let (name, text) = (place.name, self.program.name(place.name));
        let Shape { kind: of_prefix, actors, .. } = self.owners(&place.prefix);
        if of_prefix.is_some() && Component::parse(text).is_some() {
            return Some(Kind::Number);
        }
        let declared = actors.iter().map(|actor| self.uses.declared.get(&(actor, name)));
        let declared = declared.map(|it| it.map(|property| property.kind));
        let declared = declared.reduce(|one, other| wider(Some(one?), Some(other?))).flatten();
        let (command, is_watched) = (self.at.1, self.is_watching);
        self.uses.properties.push(PropertyUse { place, actors, access, command, is_watched });

        let kind = declared.or_else(|| {
            let seen = place.component.map(Component::implied_kind).or(seen);
            self.guess(name, seen, Kind::usual_for(text))
        });
        if place.component.is_some() { Some(Kind::Number) } else { kind }
    }

    /// Widens the kind of an undeclared property, and returns it.
    fn guess(&mut self, name: Name, seen: Option<Kind>, usual: Kind) -> Option<Kind> {
        let before = self.uses.kinds.get(&name).copied();
        let elsewhere = self.declared_kinds.get(&name).copied();
        let Some(used) = wider(before, seen) else {
            return elsewhere.or(Some(usual).filter(|&usual| usual != Kind::Number));
        };
        let covers = |kind: &Kind| kind.accepts(used);
        let kind = elsewhere.filter(covers).or(Some(usual).filter(covers)).unwrap_or(used);
        self.has_changed |= self.uses.kinds.insert(name, kind) != Some(kind);
        Some(kind)
    }

    fn all(&mut self, exprs: impl IntoIterator<Item = &'p Expr>) {
        for expr in exprs {
            self.expr(expr);
        }
    }

    fn optional(&mut self, expr: Option<&'p Expr>) -> Shape {
        expr.map_or_else(Shape::default, |expr| self.expr(expr))
    }

    fn condition(&mut self, test: &'p Expr) {
        self.watching(|this| {
            this.expected(test, Some(Kind::Bool));
        });
    }

    fn watching(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.is_watching, true);
        walk(self);
        self.is_watching = outer;
    }

    /// Walks an expression whose surroundings call for a value of this kind.
    fn expected(&mut self, expr: &'p Expr, kind: Option<Kind>) -> Option<Kind> {
        match &expr.kind {
            ExprKind::Property(place) => self.property(place, Access::Read, kind),
            _ => self.expr(expr).kind,
        }
    }

    fn expr(&mut self, expr: &'p Expr) -> Shape {
        let kind = match &expr.kind {
            ExprKind::Constant(value) => return Shape::of(value),
            ExprKind::Local(local) => {
                let shape =
                    self.variable(*local).and_then(|variable| self.variables.get(&variable));
                return shape.cloned().unwrap_or_default();
            }
            ExprKind::Own => return Actors::own().into(),
            ExprKind::Cast(name) => return Actors::declared(self.program, *name).into(),
            ExprKind::List(items) => return Shape::list(items.iter().map(|item| self.expr(item))),
            ExprKind::Index(pair) => {
                self.expr(&pair[1]);
                return self.expr(&pair[0]).item();
            }
            ExprKind::If(operands) => {
                self.condition(&operands[0]);
                let mut either = self.expr(&operands[1]);
                either.add(&self.expr(&operands[2]));
                return either;
            }
            ExprKind::Binary(BinaryOp::Range, ends) => {
                self.all(&**ends);
                return Shape::list([Some(Kind::Number).into()]);
            }
            ExprKind::Property(place) => self.property(place, Access::Read, None),
            ExprKind::Progress => None,
            ExprKind::Component(whole, _) => self.giving(Some(Kind::Number), [&**whole]),
            ExprKind::Unary(UnaryOp::Negate, operand) => self.expr(operand).kind,
            ExprKind::Unary(UnaryOp::Not, operand) => {
                self.condition(operand);
                Some(Kind::Bool)
            }
            ExprKind::Binary(op, pair) => self.binary(*op, pair),
            ExprKind::Vector(components) => {
                let kind = [Kind::Vec2, Kind::Vec3, Kind::Vec4].get(components.len() - 2);
                self.giving(kind.copied(), components)
            }
            ExprKind::Function(function, arguments) => self.function(*function, arguments),
            ExprKind::Random(bounds) => self.widest(&**bounds),
            ExprKind::Rhai(_, arguments) => self.giving(None, arguments),
            ExprKind::Playing(prefix, anim) => {
                self.uses.asked_about.push(*anim);
                self.giving(Some(Kind::Bool), prefix.as_deref())
            }
        };
        kind.into()
    }

    fn giving(
        &mut self,
        kind: Option<Kind>,
        operands: impl IntoIterator<Item = &'p Expr>,
    ) -> Option<Kind> {
        self.all(operands);
        kind
    }

    fn widest(&mut self, operands: &'p [Expr]) -> Option<Kind> {
        operands.iter().map(|operand| self.expr(operand).kind).fold(None, wider)
    }

    fn binary(&mut self, op: BinaryOp, [left, right]: &'p [Expr; 2]) -> Option<Kind> {
        match op {
            BinaryOp::And | BinaryOp::Or => {
                [left, right].into_iter().for_each(|it| self.condition(it))
            }
            _ if op.is_comparison() => {
                let kind = self.expr(right).kind;
                self.expected(left, kind.filter(|&kind| kind != Kind::Number));
            }
            _ => {
                return match (self.expr(left).kind, self.expr(right).kind) {
                    (_, Some(Kind::Text)) => Some(Kind::Text),
                    (Some(Kind::Quat), Some(Kind::Vec3)) => Some(Kind::Vec3),
                    (left, right) => wider(left, right),
                };
            }
        }
        Some(Kind::Bool)
    }

    fn function(&mut self, function: Function, arguments: &'p [Expr]) -> Option<Kind> {
        let widest = self.widest(arguments);
        match function {
            Function::Length | Function::Distance | Function::Len | Function::Dot => {
                Some(Kind::Number)
            }
            Function::Format => Some(Kind::Text),
            Function::Rgb | Function::Hsl => Some(Kind::Color),
            Function::Quat | Function::Euler => Some(Kind::Quat),
            _ => widest,
        }
    }
}
