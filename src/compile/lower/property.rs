//! The `prop`s of actors and of the stage.

use super::lowerer::{Lowerer, Setting};
use crate::diagnostic::{Code, Problem, quoted};
use crate::program::{ConstantContext, Context, Expr, PropertySpec};
use crate::syntax::ast::{self, Statement, StatementKind};
use crate::value::{Kind, Value};

/// Such a `prop` is worked out for each member of its group.
const LARGEST_BY_INDEX: u32 = 256;

/// What a stage can declare, each with what it must be.
const OF_A_STAGE: [(&str, &str); 2] = [
    ("size", "a width and a height above 0, such as `(1280, 720)`"),
    ("color", "a colour, such as `#123`"),
];

impl<'s> Lowerer<'s> {
    pub(super) fn property(
        &mut self,
        prop: &'s ast::Binding,
        is_in_group: bool,
    ) -> Option<PropertySpec> {
        let (text, before) = (self.text(prop.name), self.expression_size.nodes);
        let setting = if is_in_group { Setting::GroupProperty } else { Setting::Ordinary };
        let expr = self.in_setting(setting, |this| this.expr(&prop.value));
        let (value, by_index) = match expr.reads_locals() && expr.depends_only_on_locals() {
            true => (
                self.first_by_index(&expr, self.expression_size.nodes - before)?,
                Some(Box::new(expr)),
            ),
            false => (self.require_constant(expr, "a `prop`'s value")?, None),
        };
        let Some(kind) = Kind::of(&value) else {
            let message = format!("a property cannot be {}", value.noun());
            self.error(Code::Type, prop.value.span, message, "a local can: use `let`");
            return None;
        };
        self.report.check(kind.fit(text, None, &value), prop.value.span)?;
        Some(PropertySpec {
            name: self.intern(text),
            kind,
            declared: Some(value),
            by_index,
            span: prop.name,
        })
    }

    /// The value of a `prop` for the first member. `size` is the number of its operations.
    fn first_by_index(&mut self, expr: &Expr, size: u32) -> Option<Value> {
        if size > LARGEST_BY_INDEX {
            let message =
                format!("a `prop` that reads `index` has at most {LARGEST_BY_INDEX} terms");
            self.error(Code::Limit, expr.span, message, "move a part of it into a `const`");
            return None;
        }
        let value =
            ConstantContext { max_size: PropertySpec::LARGEST_BY_INDEX, index: 0 }.value(expr);
        self.report.check(value, expr.span)
    }

    /// The `prop`s of the script's `stage`, of which `declared` should hold one at most.
    pub(super) fn stage(
        &mut self,
        declared: &[(&'s Statement, &'s ast::Block)],
    ) -> Option<Vec<(&'static str, Value)>> {
        let &(statement, block) = declared.first()?;
        if let Some((second, _)) = declared.get(1) {
            let (message, help) = ("this file has a `stage` already", "remove one of them");
            self.error(Code::Duplicate, second.span.part(0.."stage".len()), message, help);
        }
        self.refuse_modifiers_and_hooks(statement);
        let (mut properties, mut places) = (Vec::new(), [None; OF_A_STAGE.len()]);
        for member in &block.statements {
            let Some((index, prop)) = self.stage_member(member) else { continue };
            let (name, wanted) = OF_A_STAGE[index];
            if let Some(first) = places[index].replace(prop.name) {
                self.duplicate("property", name, prop.name, first);
            }
            let Some(value) = self.constant(&prop.value, "a `prop`'s value") else { continue };
            match (name, &value) {
                ("size", Value::Vec2(sides)) if sides.iter().all(|&side| side > 0.0) => {}
                ("color", Value::Rgb(_) | Value::Rgba(_)) => {}
                _ => {
                    let message = format!("this cannot be a stage's `{name}`");
                    self.error(Code::Type, prop.value.span, message, format!("write {wanted}"));
                }
            }
            properties.push((name, value));
        }
        Some(properties)
    }

    /// The `prop` that a member must be, and its place in [`OF_A_STAGE`].
    fn stage_member(&mut self, member: &'s Statement) -> Option<(usize, &'s ast::Binding)> {
        const HELP: &str = "it has a `prop size` and a `prop color`; actors stand outside it";
        let StatementKind::Prop(prop) = &member.kind else {
            self.error(Code::Misplaced, member.span, "a stage holds only `prop`s", HELP);
            return None;
        };
        self.refuse_modifiers_and_hooks(member);
        let (name, known) = (self.text(prop.name), OF_A_STAGE.map(|(name, _)| name));
        let index = known.iter().position(|&known| known == name);
        if index.is_none() {
            let problem = Problem::new(Code::Misplaced, format!("a stage has no {}", quoted(name)));
            self.report.add(problem.at(prop.name).suggest(name, known).help(HELP));
        }
        Some((index?, prop))
    }
}
