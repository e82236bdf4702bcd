//! The hash of one anim or Rhai function by itself, and the list of those that it uses.

#![deny(clippy::wildcard_enum_match_arm)]

use std::fmt::{self, Debug, Write};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::program::{
    Address, AnimId, AnimSpec, Arm, Assignee, Assignment, BaseRule, Blend, BlendMember, Call,
    ClipChoice, Command, CommandId, CurveExpr, End, Expr, ExprKind, Facing, Goal, Handler, Hold,
    HookCode, Key, Keys, Name, Offset, Op, Origin, Pace, Parameter, Place, Play, Program, Route,
    Spacing, Spring, Stagger, Target, Tween, Way,
};
use crate::syntax;

/// The tokens of each Rhai function, with all its overloads under one name.
pub(super) type Functions<'p> = IndexMap<&'p str, Vec<Vec<&'p str>>>;

/// The hashes of the blends: of those with each name, and of all, which a computed name may mean.
#[derive(Default)]
pub(super) struct Blends<'p> {
    pub by_name: FxHashMap<&'p str, u64>,
    pub all: u64,
}

pub(super) struct Fingerprint<'p> {
    program: &'p Program,
    functions: &'p Functions<'p>,
    /// The hash of all declared curves, any of which a text may name.
    curves: u64,
    blends: &'p Blends<'p>,
    hasher: DefaultHasher,
    /// Anims by their index, and functions numbered on after them.
    uses: Vec<usize>,
}

impl Write for Fingerprint<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.hasher.write(text.as_bytes());
        Ok(())
    }
}

impl<'p> Fingerprint<'p> {
    pub fn new(
        program: &'p Program,
        functions: &'p Functions<'p>,
        curves: u64,
        blends: &'p Blends<'p>,
    ) -> Self {
        Self { program, functions, curves, blends, hasher: DefaultHasher::new(), uses: Vec::new() }
    }

    pub fn of_anim(mut self, name: &str, anim: &AnimSpec) -> (u64, Vec<usize>) {
        let AnimSpec { command, parameters, slot, realtime, is_asked_about: _ } = anim;
        self.note((name, slot.map(|slot| self.program.name(slot)), realtime));
        for Parameter { name, default } in parameters {
            self.note(name);
            self.exprs(default);
        }
        self.command(*command);
        (self.hasher.finish(), self.uses)
    }

    pub fn of_blend(mut self, blend: &Blend) -> u64 {
        let Blend { name, input, members, is_plane, cost: _ } = blend;
        self.operation((name, is_plane), [input]);
        for BlendMember { clip, at, is_free } in members {
            self.note((clip, at, is_free));
        }
        self.hasher.finish()
    }

    pub fn of_rhai(mut self, tokens: impl Iterator<Item = &'p &'p str>) -> (u64, Vec<usize>) {
        self.rhai(tokens.copied());
        (self.hasher.finish(), self.uses)
    }

    /// Hashes plain data. `Debug` serves for that because it covers floats, which `Hash` does not.
    fn note(&mut self, data: impl Debug) {
        write!(self, "{data:?};").expect("hashing cannot fail");
    }

    fn name(&mut self, name: Name) {
        self.program.name(name).hash(&mut self.hasher);
    }

    fn anim(&mut self, anim: AnimId) {
        self.program.anim_name(anim).hash(&mut self.hasher);
        self.uses.push(anim.0 as usize);
    }

    fn rhai<'t>(&mut self, tokens: impl IntoIterator<Item = &'t str>) {
        let mut is_in_start = false;
        for token in tokens {
            token.hash(&mut self.hasher);
            // A text may name a function too, in `${ }` or for `Fn`.
            let words = token.split(|it| !syntax::is_word_character(it));
            let functions = words.filter_map(|word| self.functions.get_index_of(word));
            self.uses.extend(functions.map(|index| self.program.anims.len() + index));
            if let Some(quoted) = token.strip_prefix('"').filter(|_| is_in_start) {
                self.uses.extend(self.program.anims.get_index_of(quoted.trim_end_matches('"')));
            }
            is_in_start = token == "start" || is_in_start && !token.starts_with(['"', ';']);
        }
    }

    fn code(&mut self, code: &HookCode) {
        self.note(&code.locals);
        self.rhai(syntax::rhai_tokens(self.program.sources.slice(code.span)));
    }

    fn command(&mut self, id: CommandId) {
        let Command { op, delay, hooks, span: _, cost: _, place: _ } = &self.program[id];
        let children = op.children();
        (discriminant(op), children.len(), hooks.len()).hash(&mut self.hasher);
        self.exprs(delay.as_deref());
        for hook in hooks {
            self.note(hook.moment);
            self.code(&hook.code);
        }
        self.operands(op);
        children.into_iter().for_each(|child| self.command(child));
    }

    fn operands(&mut self, op: &Op) {
        match op {
            Op::Anim { anim: _, body: _ }
            | Op::Block(_)
            | Op::Parallel(_)
            | Op::Race(_)
            | Op::Fork(_)
            | Op::Break(_)
            | Op::Return
            | Op::WaitForever
            | Op::Skip => {}
            Op::At { time: only, since: _, body: _ }
            | Op::With { actors: only, body: _ }
            | Op::Wait(only)
            | Op::Freeze(only)
            | Op::Expect(only)
            | Op::WaitUntil(only) => self.expr(only),
            Op::Loop { count, body: _, escapable: _ } => self.exprs(count.as_deref()),
            Op::Release { track, fade } => self.each([track.as_deref(), fade.as_deref()]),
            Op::For { items, stagger, body: _ } => {
                self.expr(items);
                stagger.iter().for_each(|stagger| self.stagger(stagger));
            }
            Op::If { arms, otherwise: _ } => self.exprs(arms.iter().map(|(test, _)| test)),
            Op::Choose(options) => self.each(options.iter().map(|(weight, _)| weight.as_ref())),
            Op::Set(assignments) => {
                for Assignment { target, value } in assignments {
                    match target {
                        Assignee::Local(local) => self.note(local),
                        Assignee::Property(place) => self.place(place),
                    }
                    self.expr(value);
                }
            }
            Op::Tween(tween) => self.tween(tween),
            Op::Offset(offset) => {
                let Offset { kind, place, by, over, rate, overlap } = &**offset;
                self.note(kind);
                self.place(place);
                self.each([Some(by), over.as_ref(), rate.as_ref(), overlap.as_ref()]);
            }
            Op::Spring(spring) | Op::Follow(spring) => {
                let Spring { place, from, to, feel, shortest, overlap } = &**spring;
                self.place(place);
                self.note((discriminant(feel), shortest));
                self.each([from.as_ref(), Some(to), overlap.as_ref()]);
                self.each(feel.operands());
            }
            Op::Play(play) => self.play(play),
            Op::Base { prefix, rules } => {
                self.exprs(prefix.as_deref());
                for BaseRule { clip, speed, condition } in rules {
                    self.clip(clip);
                    self.each([speed.as_ref(), condition.as_ref()]);
                }
            }
            Op::WaitFor { signal, timeout, otherwise: _ } => {
                self.address(signal, timeout.as_deref())
            }
            Op::Emit { event: address, arguments } | Op::Signal { signal: address, arguments } => {
                self.address(address, arguments);
            }
            Op::When(handler) => self.handler(handler),
            Op::States(states) => states.0.iter().for_each(|arm| match arm {
                Arm::When(handler) => self.handler(handler),
                Arm::While { condition, is_final, priority, body: _, span: _ } => {
                    self.note((is_final, priority));
                    self.exprs(condition);
                }
            }),
            Op::Run(call) => self.call(call),
            Op::Stop(prefix, anim) => {
                self.note(self.program.anim_name(*anim));
                self.exprs(prefix.as_deref());
            }
            Op::Timeline(steering, call, route) => {
                self.note(steering);
                self.call(call);
                self.route(route);
            }
            Op::Mark(name) => self.name(*name),
            Op::Rhai(code) => self.code(code),
        }
    }

    fn tween(&mut self, tween: &Tween) {
        let Tween {
            targets,
            pace,
            ease,
            curve,
            repeat,
            count,
            gap,
            hold,
            overlap,
            facing,
            shortest,
            round,
            space,
            additive,
        } = tween;
        self.note((targets.len(), repeat, shortest, round, space, additive));
        self.pace(pace);
        self.each([count, gap, overlap].map(Option::as_ref));
        self.curve(Some(ease));
        self.curve(curve.as_ref());
        if let Some(Hold { turn, delay }) = hold {
            self.each([turn.as_ref(), delay.as_ref()]);
        }
        if let Some(Facing { place, extra }) = facing {
            self.place(place);
            self.exprs(extra);
        }
        for Target { place, way } in targets {
            self.place(place);
            self.way(way);
        }
    }

    fn way(&mut self, way: &Way) {
        discriminant(way).hash(&mut self.hasher);
        match way {
            Way::Formula(formula) => self.expr(formula),
            Way::Between { from, via, end } => {
                self.note(matches!(end, Some(End::By(_))));
                let end = end.as_ref().map(|(End::To(end) | End::By(end))| end);
                self.each([from.as_ref(), via.as_ref(), end]);
            }
            Way::Around { from, center, degrees } => {
                self.each([from.as_ref(), Some(center), Some(degrees)])
            }
            Way::Through { from, keys: Keys::Listed(list) } => {
                self.each([from.as_ref(), Some(list)])
            }
            Way::Through { from, keys: Keys::Written(keys) } => {
                self.exprs(from);
                for Key { value, percent, ease } in keys {
                    self.each([Some(value), percent.as_ref()]);
                    self.curve(ease.as_ref());
                }
            }
        }
    }

    fn curve(&mut self, curve: Option<&CurveExpr>) {
        match curve {
            None => self.note(()),
            Some(CurveExpr::Constant(curve)) => self.note(curve),
            Some(CurveExpr::Computed { kind, arguments, span: _ }) => {
                self.operation(kind, arguments)
            }
            Some(CurveExpr::Named { name, steeper }) => {
                self.operation((self.curves, steeper), [name])
            }
        }
    }

    fn stagger(&mut self, Stagger { spacing, origin, grid, ease, hold }: &Stagger) {
        let (Spacing::Each(time) | Spacing::Over(time)) = spacing;
        let index = if let Origin::Index(index) = origin { Some(index) } else { None };
        self.note((discriminant(spacing), discriminant(origin), hold));
        self.each([Some(time), index, grid.as_ref()]);
        self.curve(ease.as_ref());
    }

    fn route(&mut self, Route { goal, pace, ease }: &Route) {
        self.goal(goal.as_ref());
        self.pace(pace);
        self.curve(ease.as_ref());
    }

    fn goal(&mut self, goal: Option<&Goal>) {
        match goal {
            None => self.note(()),
            Some(Goal::Value(value)) => self.expr(value),
            Some(Goal::Percent(percent)) => self.operation('%', [percent]),
            Some(Goal::Mark(name, otherwise)) => {
                self.operation(self.program.name(*name), [otherwise])
            }
        }
    }

    fn play(&mut self, play: &Play) {
        let Play {
            prefix,
            clip,
            pace,
            looped,
            count,
            gap,
            overlap,
            track,
            after,
            from,
            to,
            weight,
            weight_can_change: _,
            mask,
            additive,
        } = play;
        self.note((looped, after, additive));
        self.goal(from.as_ref());
        self.goal(to.as_ref());
        self.each([weight.as_ref(), mask.as_ref()]);
        self.clip(clip);
        self.pace(pace);
        self.each([
            prefix.as_deref(),
            count.as_ref(),
            gap.as_ref(),
            overlap.as_ref(),
            track.as_ref(),
        ]);
    }

    fn clip(&mut self, choice: &ClipChoice) {
        let ClipChoice { name, random, fade, fade_out, in_sync } = choice;
        let Blends { by_name, all } = self.blends;
        self.note((in_sync, choice.constant_name().map_or(Some(all), |name| by_name.get(name))));
        self.each([Some(name), random.as_ref(), fade.as_ref(), fade_out.as_ref()]);
    }

    fn pace(&mut self, pace: &Pace) {
        discriminant(pace).hash(&mut self.hasher);
        self.exprs(pace.operand());
    }

    fn handler(&mut self, handler: &Handler) {
        let Handler { signal, parameters, condition, queued, is_final, priority, body: _, span: _ } =
            handler;
        self.note((parameters, queued, is_final, priority));
        self.address(signal, condition);
    }

    fn address<'e>(&mut self, address: &Address, operands: impl IntoIterator<Item = &'e Expr>) {
        self.name(address.name);
        self.exprs(address.prefix.as_deref());
        self.exprs(operands);
    }

    fn call(&mut self, Call { prefix, anim, arguments }: &Call) {
        self.anim(*anim);
        self.exprs(prefix.as_deref());
        self.each(arguments.iter().map(Option::as_ref));
    }

    fn place(&mut self, place: &Place) {
        self.name(place.name);
        self.note(place.component);
        self.exprs(place.prefix.as_deref());
    }

    /// Operands that may be left out, each in its own place.
    fn each<'e>(&mut self, operands: impl IntoIterator<Item = Option<&'e Expr>>) {
        operands.into_iter().for_each(|operand| self.exprs(operand));
    }

    fn exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) {
        self.hasher.write_u8(b'[');
        exprs.into_iter().for_each(|expr| self.expr(expr));
        self.hasher.write_u8(b']');
    }

    fn expr(&mut self, expr: &Expr) {
        discriminant(&expr.kind).hash(&mut self.hasher);
        match &expr.kind {
            ExprKind::Own | ExprKind::Progress => {}
            ExprKind::Constant(value) => self.note(value),
            ExprKind::Local(local) => self.note(local),
            ExprKind::Cast(name) => self.name(*name),
            ExprKind::Property(place) => self.place(place),
            ExprKind::Index(pair) | ExprKind::Random(pair) => self.exprs(&**pair),
            ExprKind::If(operands) => self.exprs(&**operands),
            ExprKind::Vector(items) | ExprKind::List(items) => self.exprs(items),
            ExprKind::Component(whole, component) => self.operation(component, [&**whole]),
            ExprKind::Unary(op, operand) => self.operation(op, [&**operand]),
            ExprKind::Binary(op, pair) => self.operation(op, &**pair),
            ExprKind::Function(function, arguments) => self.operation(function, arguments),
            ExprKind::Rhai(code, arguments) => {
                self.rhai(self.program.sandbox.callee(*code));
                self.exprs(arguments);
            }
            ExprKind::Showing(prefix, clip) => self.each([prefix.as_deref(), Some(clip)]),
            ExprKind::Emitted(prefix, event) => {
                self.operation(self.program.name(*event), prefix.as_deref());
            }
            ExprKind::Playing(prefix, anim) => {
                self.anim(*anim);
                self.exprs(prefix.as_deref());
            }
        }
    }

    fn operation<'e>(&mut self, what: impl Debug, operands: impl IntoIterator<Item = &'e Expr>) {
        self.note(what);
        self.exprs(operands);
    }
}
