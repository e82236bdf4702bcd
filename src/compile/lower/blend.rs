//! `blend` declarations.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::lowerer::{ExpressionSize, Lowerer, Setting, Table};
use super::operand::evident_noun;
use super::stand_in;
use crate::clip::ClipSet;
use crate::diagnostic::{Code, Problem, closest, listed, quoted};
use crate::program::{Blend, BlendId, BlendMember, Expr, ExprKind};
use crate::syntax::{as_name, ast};
use crate::value::Value;

impl<'s> Lowerer<'s> {
    /// Numbers an actor's blends, and checks their names against its clips.
    pub(super) fn declare_blends(
        &mut self,
        blends: &Table<'s, &'s ast::Blend>,
        clips: &ClipSet,
    ) -> IndexMap<Arc<str>, BlendId, FxBuildHasher> {
        let mut ids = IndexMap::default();
        for (&name, &blend) in blends {
            if clips.get(name).is_some() {
                let message = format!("{} is both a blend and a clip", quoted(name));
                self.error(Code::Duplicate, blend.name.span, message, "rename the blend");
            }
            for member in blend.members.iter().take(Blend::MAX_MEMBERS) {
                self.check_member(&member.clip, blends, clips);
            }
            ids.insert(name.into(), BlendId(self.blends.len() as u32));
            self.blends.push(blend);
        }
        ids
    }

    fn check_member(
        &mut self,
        member: &'s ast::Expr,
        blends: &Table<'s, &'s ast::Blend>,
        clips: &ClipSet,
    ) {
        let Some(name) = self.word(member).filter(|name| clips.get(name).is_none()) else { return };
        if blends.contains_key(name) {
            let message = format!("{} is a blend, and a blend holds only clips", quoted(name));
            let help = "give this one a 2-vector after `by`, and list all the clips in it";
            return self.error(Code::Misplaced, member.span, message, help);
        }
        if clips.is_empty()
            || !self.report.can_search(clips.iter().len())
            || clips.find(name).is_ok()
        {
            return;
        }
        // A clip with no length shows that the game gives this actor clips.
        let is_complete = clips.iter().all(|clip| clip.gives_length);
        let code = if is_complete { Code::UnknownClip } else { Code::MissingClip };
        let problem =
            Problem::new(code, format!("this actor has no clip {}", quoted(name))).at(member.span);
        let known = || clips.iter().map(|clip| &*clip.name);
        self.report.add(match closest(name, known()) {
            Some(meant) => problem.replace_with(as_name(meant)),
            None => problem.help(format!(
                "its clips are {}. If the game gives it more, say so with `clip {}`",
                listed(known()),
                as_name(name)
            )),
        });
    }

    /// An input may name any actor, so this waits until all are declared.
    pub(super) fn finish_blends(&mut self) -> Vec<Blend> {
        std::mem::take(&mut self.blends).into_iter().map(|blend| self.blend(blend)).collect()
    }

    fn blend(&mut self, declared: &'s ast::Blend) -> Blend {
        let span = declared.name.span;
        if let Some(extra) = declared.members.get(Blend::MAX_MEMBERS) {
            let message = format!("a blend has at most {} members", Blend::MAX_MEMBERS);
            self.error(
                Code::Limit,
                extra.clip.span,
                message,
                "split it, and choose with `base` rules",
            );
        }
        if declared.members.iter().all(|member| member.is_free) {
            let message = "a blend needs a member that is not `free`";
            self.error(Code::Misplaced, span, message, "that one sets its pace: add `walk at 1`");
        }
        let (mut members, mut is_plane) = (Vec::new(), None);
        for member in declared.members.iter().take(Blend::MAX_MEMBERS) {
            members.extend(self.blend_member(member, &members, &mut is_plane));
        }

        self.expression_size = ExpressionSize::default();
        let input = self.in_setting(Setting::BlendInput, |this| match is_plane {
            Some(true) => this.plane_input(&declared.input),
            Some(false) => this.number(&declared.input),
            None => this.expr(&declared.input),
        });
        Blend {
            name: self.word(&declared.name).unwrap_or_default().into(),
            input,
            members: members.into(),
            is_plane: is_plane.unwrap_or_default(),
            cost: self.expression_size.cost(),
        }
    }

    fn plane_input(&mut self, written: &'s ast::Expr) -> Expr {
        let input = self.expr(written);
        let fits = match &input.kind {
            ExprKind::Constant(value) => matches!(value, Value::Vec2(_)),
            ExprKind::Vector(components) => components.len() == 2,
            _ => evident_noun(&input).is_none(),
        };
        if fits {
            return input;
        }
        let message = "the members are at 2-vectors, so the input must be one";
        self.error(Code::Type, input.span, message, "for example: `(velocity.x, velocity.z)`");
        stand_in::expr(input.span)
    }

    /// The first member decides `is_plane`.
    fn blend_member(
        &mut self,
        member: &'s ast::BlendMember,
        earlier: &[BlendMember],
        is_plane: &mut Option<bool>,
    ) -> Option<BlendMember> {
        const HELP: &str = "the members are all at numbers, or all at 2-vectors";
        let (at, is_vector) = match self.constant(&member.at, "a member's place")? {
            Value::Number(number) => ([number, 0.0], false),
            Value::Vec2(point) => (point, true),
            other => {
                self.report
                    .add(other.mismatch("a number or a 2-vector").at(member.at.span).help(HELP));
                return None;
            }
        };
        if *is_plane.get_or_insert(is_vector) != is_vector {
            self.error(
                Code::Type,
                member.at.span,
                "this place is not like the first member's",
                HELP,
            );
        } else if at.iter().any(|number| !(*number as f32).is_finite()) {
            let help = "the input comes from properties, which are 32-bit floats";
            self.error(Code::OutOfRange, member.at.span, "this place is too far out", help);
        } else if let Some(other) =
            earlier.iter().find(|it| it.at.map(|it| it as f32) == at.map(|it| it as f32))
        {
            let message = format!("{} is at this place already", quoted(&other.clip));
            self.error(Code::Duplicate, member.at.span, message, "give each member its own");
        }
        Some(BlendMember { clip: self.word(&member.clip)?.into(), at, is_free: member.is_free })
    }
}
