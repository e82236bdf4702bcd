//! The anim that a run begins with, on whom, and with what.

use animscript::tools::closest;
use animscript::{Anim, Value};
use serde::Serialize;

use crate::studio::text::{clipped, counted, suggesting};

const MAX_NAME_WIDTH: usize = 80;

/// What a script would write after `run`, such as `door.open(2, fast = true)`.
#[derive(Clone, Default, Serialize)]
pub struct Call {
    /// An actor, a group or one of its members. `None` is `self`.
    pub actor: Option<String>,
    pub name: String,
    /// What stands between the brackets.
    #[serde(rename = "arguments")]
    pub written: String,
    #[serde(skip)]
    pub arguments: Vec<Argument>,
}

#[derive(Clone)]
pub struct Argument {
    /// `None` for one that goes by its position.
    pub parameter: Option<String>,
    pub operand: Operand,
}

#[derive(Clone)]
pub enum Operand {
    Value(Value),
    /// The name of an actor, a group or one of its members.
    Actors(String),
}

impl Call {
    /// On `self`, with no arguments.
    pub fn of(anim: &Anim) -> Self {
        Self { name: anim.name().to_owned(), ..Self::default() }
    }

    /// Such as `open` or `door.open`.
    pub fn title(&self) -> String {
        self.actor.as_ref().map_or(self.name.clone(), |actor| format!("{actor}.{}", self.name))
    }

    /// An operand for each of the anim's parameters, or `None` where its default holds.
    pub(super) fn operands(&self, anim: &Anim) -> Result<Vec<Option<&Operand>>, String> {
        let (name, parameters) = (anim.name(), Vec::from_iter(anim.parameters()));
        if self.arguments.len() > parameters.len() {
            let (most, given) = (counted(parameters.len(), "argument"), self.arguments.len());
            return Err(format!("`{name}` takes {most}, but was given {given}"));
        }
        let mut operands = vec![None; parameters.len()];
        for (position, Argument { parameter, operand }) in self.arguments.iter().enumerate() {
            let place = match parameter {
                Some(wanted) => (parameters.iter().position(|it| it == wanted))
                    .ok_or_else(|| no_such_parameter(anim, wanted))?,
                None => position,
            };
            if operands[place].replace(operand).is_some() {
                return Err(format!("`{}` is given twice", parameters[place]));
            }
        }
        let mut slots = parameters.iter().zip(anim.defaults()).zip(&operands);
        match slots.find(|((_, default), operand)| default.is_none() && operand.is_none()) {
            Some(((missing, _), _)) => Err(format!(
                "`{name}` needs a value for `{missing}`, as in `{}({missing} = 1)`",
                self.title()
            )),
            None => Ok(operands),
        }
    }
}

fn no_such_parameter(anim: &Anim, wanted: &str) -> String {
    let fault = format!("`{}` has no parameter `{}`", anim.name(), clipped(wanted, MAX_NAME_WIDTH));
    suggesting(fault, closest(wanted, anim.parameters()))
}
