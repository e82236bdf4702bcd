//! What can be worked out beforehand about the commonest steps: from one plain `tween` or `wait`
//! to the next. `interpreter::shortcut` takes them without looking at the commands at all.
//!
//! The patterns here name every field, so that a new modifier does not compile until it is said to
//! be plain or not. A statement that they do not name has no shortcut.

use std::num::NonZeroU32;

use super::{
    AnimSpec, Block, Command, CommandId, CurveExpr, End, Expr, ExprKind, Local, Name, Op, Pace,
    Place, Program, Repeat, Target, TreePlace, Tween, Way,
};
use crate::ease::{Curve, Ease};
use crate::time::Time;
use crate::value::{Channels, Component, Kind, Raw, Value};

/// The shortcuts of one command.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shortcuts {
    /// For a chain that has come to it.
    pub arriving: Shortcut,
    /// For a chain that has finished it.
    pub leaving: Shortcut,
}

/// Where a chain next has something to do, when no hook, frame or other chain is on the way there.
#[derive(Clone, Copy, Default)]
#[repr(u8)]
pub(crate) enum Shortcut {
    #[default]
    None,
    /// The end of an anim without hooks.
    End,
    Plain(PlainStep),
    /// The two commonest plain statements are worked out further. Their lengths are in flicks.
    Wait {
        step: PlainStep,
        length: NonZeroU32,
    },
    Number {
        step: PlainStep,
        length: NonZeroU32,
        tween: NumberTween,
    },
}

/// The way to a plain statement.
#[derive(Clone, Copy)]
pub(crate) struct PlainStep {
    pub command: CommandId,
    /// An index into [`Program::plain`].
    pub plain: u32,
    /// The steps of budget that getting there and starting it take.
    pub steps: u32,
}

/// One pass to a constant number, from another or from where the property is.
#[derive(Clone, Copy)]
pub(crate) struct NumberTween {
    pub name: Name,
    pub ease: Ease,
    pub from: Option<f32>,
    pub to: f32,
}

/// A statement without hooks whose operands are constants or locals.
pub(crate) struct Plain {
    pub length: Operand<Time>,
    /// `None` for a `wait`.
    pub tween: Option<PlainTween>,
}

/// A straight tween of one property of the current actor, with a named ease.
pub(crate) struct PlainTween {
    pub name: Name,
    pub component: Option<Component>,
    pub ease: Ease,
    pub repeat: Repeat,
    pub count: Option<u64>,
    pub from: Operand<Point>,
    pub end: Operand<Point>,
    pub is_relative: bool,
}

pub(crate) enum Operand<T> {
    Constant(T),
    Local(Local),
}

/// A number or a vector, ready to be stored.
#[derive(Clone, Copy)]
pub(crate) struct Point {
    pub raw: Raw,
    /// The components that the value fills, as far as the property has them.
    pub components: Channels,
    /// The narrowest kind of property that it fits.
    pub needs: Kind,
}

impl Point {
    /// A `from` or an end that is not given.
    const ABSENT: Self = Self { raw: [0.0; 4], components: Channels::NONE, needs: Kind::Number };

    pub fn of(value: &Value, component: Option<Component>) -> Option<Self> {
        let needs = component.map_or(Kind::of(value)?, Component::implied_kind);
        let (components, raw) = Kind::Vec4.fit("", component, value).ok()?;
        Some(Self { raw, components, needs })
    }
}

impl Operand<Point> {
    /// `Some` for a constant that fits a number, with the number if the operand was given.
    fn number(&self) -> Option<Option<f32>> {
        match self {
            Self::Constant(Point { raw, components, needs: Kind::Number }) => {
                Some(components.contains(0).then_some(raw[0]))
            }
            _ => None,
        }
    }
}

impl Program {
    /// Fills in `plain` and `shortcuts`. The commands must be linked.
    pub fn find_shortcuts(&mut self) {
        self.shortcuts = vec![Shortcuts::default(); self.commands.len()];
        // A statement comes before those inside it, and a shortcut needs those of both.
        for (index, command) in self.commands.iter().enumerate().rev() {
            let arriving = match self.first_inside(command) {
                Some(inner) => self.shortcuts[inner.0 as usize].arriving,
                None => plain(command).map_or(Shortcut::None, |plain| {
                    let (command, index) = (CommandId(index as u32), self.plain.len() as u32);
                    let shortcut = plain.shortcut(PlainStep { command, plain: index, steps: 0 });
                    self.plain.push(plain);
                    shortcut
                }),
            };
            self.shortcuts[index].arriving = arriving.costing(command.cost);
        }
        for (index, command) in self.commands.iter().enumerate() {
            self.shortcuts[index].leaving = self.after(command);
        }
    }

    /// What a chain moves straight on to when it comes to an anim or a block with nothing to set up.
    fn first_inside(&self, command: &Command) -> Option<CommandId> {
        let inner = match bare(command)? {
            Op::Anim { anim, body } => {
                // Only a playback on the game's clock takes shortcuts, whatever `realtime` says.
                let AnimSpec { parameters, slot, is_asked_about, realtime: _, command: _ } =
                    self.anim(*anim);
                (parameters.is_empty() && slot.is_none() && !is_asked_about).then_some(*body)
            }
            Op::Block(Block { frame: None, statements }) => statements.first().copied(),
            _ => None,
        };
        inner.filter(|&inner| !self[inner].place.outermost)
    }

    fn after(&self, command: &Command) -> Shortcut {
        let of = |id: CommandId| self.shortcuts[id.0 as usize];
        match command.place {
            // The chain may be one that runs only the rest of this statement.
            _ if command.op.overlap().is_some() => Shortcut::None,
            TreePlace { detached: false, next: Some(next), parent: _, outermost: _ } => {
                of(next).arriving
            }
            TreePlace { detached: false, next: None, parent: Some(parent), outermost: false } => {
                match bare(&self[parent]) {
                    Some(Op::Anim { anim, body: _ }) if !self.anim(*anim).is_asked_about => {
                        Shortcut::End
                    }
                    Some(Op::Loop { count: None, body, escapable: _ }) => of(*body).arriving,
                    Some(
                        Op::Block(Block { frame: None, statements: _ })
                        | Op::If { arms: _, otherwise: _ }
                        | Op::Choose(_),
                    ) => of(parent).leaving,
                    _ => Shortcut::None,
                }
            }
            _ => Shortcut::None,
        }
    }
}

impl Shortcut {
    fn costing(mut self, more: u32) -> Self {
        if let Self::Plain(step) | Self::Wait { step, .. } | Self::Number { step, .. } = &mut self {
            step.steps = step.steps.saturating_add(more);
        }
        self
    }
}

impl Plain {
    fn shortcut(&self, step: PlainStep) -> Shortcut {
        let length = match self.length {
            Operand::Constant(length) => u32::try_from(length.0).ok().and_then(NonZeroU32::new),
            Operand::Local(_) => None,
        };
        match (length, self.tween.as_ref().map(PlainTween::as_number)) {
            (Some(length), None) => Shortcut::Wait { step, length },
            (Some(length), Some(Some(tween))) => Shortcut::Number { step, length, tween },
            _ => Shortcut::Plain(step),
        }
    }
}

impl PlainTween {
    fn as_number(&self) -> Option<NumberTween> {
        // An operand for a component fits no number.
        let Self {
            name,
            ease,
            repeat: Repeat::Once,
            count: Some(1),
            ref from,
            ref end,
            is_relative: false,
            component: _,
        } = *self
        else {
            return None;
        };
        Some(NumberTween { name, ease, from: from.number()?, to: end.number()?? })
    }
}

/// What a command does, if it does nothing before or after that.
fn bare(command: &Command) -> Option<&Op> {
    let Command { op, delay, hooks, span: _, cost: _, place: _ } = command;
    (delay.is_none() && hooks.is_empty()).then_some(op)
}

fn plain(command: &Command) -> Option<Plain> {
    match bare(command)? {
        Op::Wait(length) => Some(Plain { length: time(length)?, tween: None }),
        Op::Tween(tween) => plain_tween(tween),
        _ => None,
    }
}

fn plain_tween(tween: &Tween) -> Option<Plain> {
    let Tween {
        targets,
        pace,
        ease: CurveExpr::Constant(Curve::Named(ease)),
        curve: None,
        repeat,
        count,
        gap: None,
        hold: None,
        overlap: None,
        facing: None,
        shortest: false,
        round: false,
        additive: false,
        // A colour takes no shortcut.
        space: _,
    } = tween
    else {
        return None;
    };
    let [Target { place, way: Way::Between { from, via: None, end } }] = &**targets else {
        return None;
    };
    let Place { prefix: None, name, component, span: _ } = *place else { return None };

    let length = match pace {
        Pace::Natural => Operand::Constant(Time::SECOND),
        Pace::Over(length) => time(length)?,
        Pace::Speed(_) => return None,
    };
    let count = match count {
        Some(count) => Some(count.as_constant()?.number().ok()? as u64),
        None => (*repeat == Repeat::Once).then_some(1),
    };
    let point = |expr: Option<&Expr>| {
        expr.map_or(Some(Operand::Constant(Point::ABSENT)), |expr| {
            operand(expr, |value| Point::of(value, component))
        })
    };
    let is_relative = matches!(end, Some(End::By(_)));
    let from = point(from.as_ref())?;
    let end = point(end.as_ref().map(|(End::To(value) | End::By(value))| value))?;
    let tween =
        PlainTween { name, component, ease: *ease, repeat: *repeat, count, from, end, is_relative };
    Some(Plain { length, tween: Some(tween) })
}

fn time(expr: &Expr) -> Option<Operand<Time>> {
    operand(expr, |value| value.number().ok().map(Time::clamped))
}

fn operand<T>(expr: &Expr, convert: impl Fn(&Value) -> Option<T>) -> Option<Operand<T>> {
    match &expr.kind {
        ExprKind::Constant(value) => convert(value).map(Operand::Constant),
        ExprKind::Local(local) => Some(Operand::Local(*local)),
        _ => None,
    }
}
