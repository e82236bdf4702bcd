//! An entrance that has to wait, so that its actor shows as it will end until then.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::resting::resting_value;
use crate::compile::analysis::length::Length;
use crate::compile::analysis::shape::ActorIndex;
use crate::compile::analysis::uses::{Access, Start, Uses};
use crate::compile::report::Report;
use crate::diagnostic::{Code, Problem, Span, quoted};
use crate::program::{
    AnimId, CommandId, End, ExprKind, Name, Op, Program, Repeat, Spacing, Stagger,
};
use crate::value::Value;

/// An actor does not show while one of these is 0.
const HIDERS: [&str; 4] = ["alpha", "opacity", "scale", "visible"];
const PLACES: [&str; 4] = ["position", "x", "y", "z"];

pub(super) fn check(program: &Program, uses: &Uses, report: &mut Report) {
    let run_in_turn = LazyCell::new(|| anims_run_in_turn(program));
    let writes = LazyCell::new(|| Writes::of(program, uses));
    let mut reported = FxHashSet::default();
    for start in &uses.starts {
        let (command, place) = (&program[start.command], start.place);
        let is_in_sight_before =
            |actor| is_entrance(program, uses, actor, start) && !writes.may_prepare(actor, start);
        if !matches!(&command.op, Op::Tween(tween) if tween.repeat == Repeat::Once && tween.hold.is_none())
            || start.actors.iter().next().is_none()
        {
            continue;
        }
        let is_on_item = match place.prefix.as_deref() {
            Some(prefix) => matches!(prefix.kind, ExprKind::Local(_) | ExprKind::Index(_)),
            None => start.actors.iter().all(|actor| actor != 0),
        };
        let turns =
            || turn_taker(program, start.command).or_else(|| run_in_turn.get(&start.anim).copied());
        let turns = is_on_item.then(turns).flatten();
        let is_delayed = command.delay.as_deref().is_some_and(|it| Length::of(it) != Length::ZERO);
        if (turns.is_some() || is_delayed)
            && start.actors.iter().all(is_in_sight_before)
            && reported.insert(turns.unwrap_or(start.command))
        {
            report.add(warning(program, start, turns));
        }
    }
}

/// The innermost `for` around a command, if its items wait for each other.
fn turn_taker(program: &Program, id: CommandId) -> Option<CommandId> {
    let (id, stagger) = program.outwards(id).find_map(|id| match &program[id].op {
        Op::For { stagger, .. } => Some((id, stagger)),
        _ => None,
    })?;
    let takes_turns = |Stagger { spacing: Spacing::Each(time) | Spacing::Over(time), .. }: &_| {
        Length::of(time) != Length::ZERO
    };
    stagger.as_deref().is_none_or(takes_turns).then_some(id)
}

fn anims_run_in_turn(program: &Program) -> FxHashMap<AnimId, CommandId> {
    let runs = program.commands.iter().zip(0..).filter_map(|(command, id)| match &command.op {
        Op::Run(call) if call.prefix.is_some() => {
            Some((call.anim, turn_taker(program, CommandId(id))?))
        }
        _ => None,
    });
    runs.collect()
}

/// Whether the tween fades, grows or slides in. A flash or a pulse is meant to jump to its `from`.
fn is_entrance(program: &Program, uses: &Uses, actor: ActorIndex, start: &Start) -> bool {
    let name = &**program.name(start.place.name);
    let is_less = |from: &Value, resting: &Value| match (from, resting) {
        (Value::Rgba([.., from]), Value::Rgba([.., resting])) => from < resting,
        (Value::Rgba([.., from]), _) => *from < 1.0,
        _ if name == "color" && start.place.component.is_none_or(|it| it.index() != 3) => false,
        _ => smallest(from) < smallest(resting),
    };
    let resting = || resting_value(program, uses, actor, start.place);
    let Some(from) = start.from.as_constant() else { return false };
    if HIDERS.contains(&name) || name == "color" {
        return resting().is_some_and(|resting| is_less(from, &resting));
    }
    PLACES.contains(&name)
        && resting().is_some_and(|resting| {
            let is_at_rest =
                |end: &End| matches!(end, End::To(to) if to.as_constant() == Some(&resting));
            *from != resting && start.end.is_none_or(is_at_rest)
        })
}

fn smallest(value: &Value) -> f64 {
    value.components().into_iter().flatten().map(|it| it.abs()).fold(f64::INFINITY, f64::min)
}

/// What may have made an actor ready for its entrance.
struct Writes {
    /// Where each property is first written, with the default span for a `set` anywhere.
    first: FxHashMap<(ActorIndex, Name), Span>,
    hidden: FxHashSet<ActorIndex>,
}

impl Writes {
    fn of(program: &Program, uses: &Uses) -> Self {
        let hides = |name: Name, value: Option<&Value>| {
            HIDERS.contains(&&**program.name(name))
                && value.is_some_and(|it| *it == Value::Bool(false) || smallest(it) == 0.0)
        };
        let declared = uses.declared.iter().filter(|(_, it)| hides(it.name, it.declared.as_ref()));
        let mut hidden: FxHashSet<_> = declared.map(|(&(actor, _), _)| actor).collect();
        let mut first = FxHashMap::default();
        for write in uses.properties.iter().filter(|it| it.access.may_write()) {
            let name = write.place.name;
            let is_set = matches!(write.access, Access::Set(_) | Access::Mention);
            let span = if is_set { Span::default() } else { write.place.span };
            for actor in write.actors.iter() {
                first.entry((actor, name)).and_modify(|it| *it = span.min(*it)).or_insert(span);
            }
            if matches!(write.access, Access::Set(value) if hides(name, value.as_constant())) {
                hidden.extend(write.actors.iter());
            }
        }
        Self { first, hidden }
    }

    fn may_prepare(&self, actor: ActorIndex, start: &Start) -> bool {
        let first = self.first.get(&(actor, start.place.name));
        self.hidden.contains(&actor) || first.is_some_and(|&first| first < start.place.span)
    }
}

fn warning(program: &Program, start: &Start, turns: Option<CommandId>) -> Problem {
    let (sources, place) = (&program.sources, start.place);
    let component = place.component.map(|it| format!(".{}", it.letter())).unwrap_or_default();
    let property = format!("{}{component}", program.name(place.name));
    let waiter = &program[turns.unwrap_or(start.command)];
    let (keyword, until, path) = match &waiter.op {
        Op::For { items, .. } => {
            let is_group = matches!(items.kind, ExprKind::Cast(_) | ExprKind::List(_));
            let path = is_group.then(|| format!("{}.{property}", sources.slice(items.span)));
            ("for", "each item's turn", path)
        }
        _ => ("tween", "the end of the `delay`", Some(sources.slice(place.span).to_owned())),
    };
    let message =
        format!("{} keeps its old value until {until}, and then jumps", quoted(&property));
    if let Some((span, with_hold)) = place_for_hold(program, start.command, turns) {
        let help =
            "`from` applies only when its tween starts: add `hold` to show it from the first";
        return Problem::new(Code::LateFrom, message).at(span).help(help).replace_with(with_hold);
    }
    let keyword_span = waiter.span.part(0..keyword.len());
    let problem = Problem::new(Code::LateFrom, message).at(keyword_span);
    let from = sources.slice(start.from.span);
    let set = format!("set {} = {from}", path.as_ref().unwrap_or(&property));
    let problem = problem.help(format!(
        "`from` applies only when its tween starts: write `{set}` before the `{keyword}`"
    ));
    let is_in_block = waiter.place.parent.is_some_and(|id| matches!(program[id].op, Op::Block(_)));
    match is_in_block && path.is_some() {
        true => problem.replace_with(format!("{set}; {keyword}")),
        false => problem,
    }
}

/// The head of the statement on which `hold` would mend it, and that head with the word.
fn place_for_hold(
    program: &Program,
    tween: CommandId,
    turns: Option<CommandId>,
) -> Option<(Span, String)> {
    let waiter = &program[turns.unwrap_or(tween)];
    let head = match &waiter.op {
        Op::For { stagger: Some(_), body, .. } => {
            let is_let =
                |id: &CommandId| program.sources.slice(program[*id].span).starts_with("let");
            let first = program[*body].op.children().into_iter().find(|id| !is_let(id))?;
            let held = match &program[first].op {
                Op::Parallel(branches) => branches.to_vec(),
                _ => vec![first],
            };
            let are_tweens = held.iter().all(|&id| matches!(program[id].op, Op::Tween(_)));
            (are_tweens && held.contains(&tween)).then_some(())?;
            Span { end: program[*body].span.start, ..waiter.span }
        }
        Op::Tween(_) => waiter.span,
        _ => return None,
    };
    let text = program.sources.slice(head).trim_end();
    let last_line = text.lines().next_back()?;
    (!last_line.contains("//")).then(|| (head.part(0..text.len()), format!("{text} hold")))
}
