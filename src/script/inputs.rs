//! What an anim listens to, so that a tool can offer controls for it.

use indexmap::IndexSet;
use rustc_hash::FxHashSet;

use super::Anim;
use crate::program::{
    Address, Arm, ClipChoice, CommandId, End, Expr, ExprKind, Goal, Handler, Keys, Name, Op,
    Prefix, Program, Way,
};

/// A way for the game to steer an anim.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Input<'a> {
    /// The declared actor or group whose input it is, or `None` for `self`.
    pub actor: Option<&'a str>,
    /// The name of the signal or the property.
    pub name: &'a str,
    /// Which of the two it is.
    pub kind: InputKind,
}

/// What an [`Input`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputKind {
    /// A signal that a `when` or a `wait for` listens for.
    Signal {
        /// How many arguments its handler takes.
        parameters: usize,
    },
    /// A property that decides a condition, a wait, a value or where a motion goes.
    Property,
}

impl Anim {
    /// The signals and properties that this anim, and those that it runs, listen to. Where only a
    /// run can tell whose they are, they are listed for every actor. Hooks are not looked into.
    ///
    /// ```
    /// let source = "actor lamps[2]; for lamp in lamps { wait until lamp.lit }; wait for go";
    /// let anim = animscript::Script::compile("a.anim", source)?.main()?;
    /// let inputs: Vec<_> = anim.inputs().iter().map(|it| (it.actor, it.name)).collect();
    /// assert_eq!(inputs, [(Some("lamps"), "lit"), (None, "go")]);
    /// # Ok::<(), animscript::Error>(())
    /// ```
    #[doc(hidden)]
    pub fn inputs(&self) -> Vec<Input<'_>> {
        self.inputs_on("self")
    }

    /// Like [`inputs`](Self::inputs), for a run of the anim on a declared actor or group.
    #[doc(hidden)]
    pub fn inputs_on(&self, actor: &str) -> Vec<Input<'_>> {
        let name =
            self.program().find_name(actor).filter(|it| self.program().cast.contains_key(it));
        let current = name.map_or(Who::Own, Who::Cast);
        let mut finder = Finder { program: self.program(), found: IndexSet::new() };
        let mut pending = vec![(self.spec().command, Scope { current, item: Who::Any })];
        let mut seen = FxHashSet::default();
        while let Some((id, scope)) = pending.pop() {
            if seen.insert((id, scope)) {
                pending.extend(finder.visit(id, scope).into_iter().rev());
            }
        }
        finder.found.into_iter().collect()
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Who {
    Own,
    Cast(Name),
    Any,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Scope {
    current: Who,
    /// What the innermost `for` goes through, which is the best guess for a local.
    item: Who,
}

impl Scope {
    fn who(self, actors: &Expr) -> Who {
        match &actors.kind {
            ExprKind::Own => Who::Own,
            ExprKind::Cast(name) => Who::Cast(*name),
            ExprKind::Index(operands) => self.who(&operands[0]),
            ExprKind::Local(_) => self.item,
            _ => Who::Any,
        }
    }

    fn prefixed(self, prefix: &Prefix) -> Who {
        prefix.as_ref().map_or(self.current, |actors| self.who(actors))
    }
}

struct Finder<'p> {
    program: &'p Program,
    found: IndexSet<Input<'p>>,
}

impl Finder<'_> {
    /// Notes a command's own inputs, and gives the commands that it leads to.
    fn visit(&mut self, id: CommandId, mut scope: Scope) -> Vec<(CommandId, Scope)> {
        let op = &self.program[id].op;
        deciding_expressions(op).into_iter().for_each(|expr| self.add_reads(expr, scope));
        match op {
            Op::WaitFor { signal, .. } => self.add_signal(signal, 0, scope),
            Op::When(handler) => self.add_signal(&handler.signal, handler.parameters, scope),
            Op::States(states) => {
                for arm in &states.0 {
                    if let Arm::When(handler) = arm {
                        self.add_signal(&handler.signal, handler.parameters, scope);
                    }
                }
            }
            Op::Play(play) => self.add_blend(&play.clip, scope.prefixed(&play.prefix)),
            Op::Base { prefix, rules } => {
                rules.iter().for_each(|rule| self.add_blend(&rule.clip, scope.prefixed(prefix)));
            }
            Op::With { actors, .. } => scope.current = scope.who(actors),
            Op::For { items, .. } => scope.item = scope.who(items),
            Op::Run(call) | Op::Timeline(_, call, _) => {
                let scope = Scope { current: scope.prefixed(&call.prefix), item: Who::Any };
                return vec![(self.program.anim(call.anim).command, scope)];
            }
            _ => {}
        }
        op.children().into_iter().map(|child| (child, scope)).collect()
    }

    /// Adds what the input reads of each blend that `choice` may mean.
    fn add_blend(&mut self, choice: &ClipChoice, who: Who) {
        let program = self.program;
        for actor in self.actors(who) {
            let spec = actor.map_or(&program.own, |name| &program.cast[&name].member);
            let scope = Scope { current: actor.map_or(Who::Own, Who::Cast), item: Who::Any };
            let blends = match choice.constant_name() {
                Some(name) => Vec::from_iter(spec.blends.get(name)),
                None => spec.blends.values().collect(),
            };
            blends.into_iter().for_each(|&id| self.add_reads(&program.blend(id).input, scope));
        }
    }

    fn add_signal(&mut self, signal: &Address, parameters: u32, scope: Scope) {
        let kind = InputKind::Signal { parameters: parameters as usize };
        self.add(scope.prefixed(&signal.prefix), signal.name, kind);
    }

    fn add_reads(&mut self, expr: &Expr, scope: Scope) {
        match &expr.kind {
            ExprKind::Property(place) => {
                self.add(scope.prefixed(&place.prefix), place.name, InputKind::Property)
            }
            _ => expr.operands().for_each(|operand| self.add_reads(operand, scope)),
        }
    }

    fn add(&mut self, who: Who, name: Name, kind: InputKind) {
        let text = |name: Name| &**self.program.name(name);
        let input = |actor: Option<Name>| Input { actor: actor.map(text), name: text(name), kind };
        self.found.extend(self.actors(who).into_iter().map(input));
    }

    /// The declared names that `who` may mean, with `None` for `self`.
    fn actors(&self, who: Who) -> Vec<Option<Name>> {
        match who {
            Who::Own => vec![None],
            Who::Cast(name) => vec![Some(name)],
            Who::Any => {
                [None].into_iter().chain(self.program.cast.keys().copied().map(Some)).collect()
            }
        }
    }
}

fn deciding_expressions(op: &Op) -> Vec<&Expr> {
    match op {
        Op::WaitUntil(expr) | Op::Wait(expr) => vec![expr],
        Op::Set(assignments) => assignments.iter().map(|it| &it.value).collect(),
        Op::Spring(spring) | Op::Follow(spring) => vec![&spring.to],
        Op::Play(play) => play.weight.iter().collect(),
        Op::If { arms, .. } => arms.iter().map(|(condition, _)| condition).collect(),
        Op::When(handler) => handler.condition.iter().collect(),
        Op::Run(call) => call.arguments.iter().flatten().collect(),
        Op::Timeline(_, call, route) => {
            let place = route.goal.iter().filter_map(|goal| match goal {
                Goal::Value(expr) | Goal::Percent(expr) => Some(expr),
                Goal::Mark(..) => None,
            });
            call.arguments.iter().flatten().chain(place).collect()
        }
        Op::Base { rules, .. } => {
            rules.iter().flat_map(|rule| [&rule.condition, &rule.speed]).flatten().collect()
        }
        Op::States(states) => (states.0.iter())
            .filter_map(|(Arm::While { condition, .. } | Arm::When(Handler { condition, .. }))| {
                condition.as_ref()
            })
            .collect(),
        Op::Tween(tween) => tween.targets.iter().flat_map(|target| goals(&target.way)).collect(),
        _ => Vec::new(),
    }
}

fn goals(way: &Way) -> Vec<&Expr> {
    match way {
        Way::Formula(expr)
        | Way::Between { end: Some(End::To(expr) | End::By(expr)), .. }
        | Way::Around { center: expr, .. }
        | Way::Through { keys: Keys::Listed(expr), .. } => vec![expr],
        Way::Through { keys: Keys::Written(keys), .. } => keys.iter().map(|it| &it.value).collect(),
        Way::Between { end: None, .. } => Vec::new(),
    }
}
