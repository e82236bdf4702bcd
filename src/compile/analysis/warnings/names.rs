//! Names that are read as properties, though nothing declares or writes them.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::compile::analysis::properties::USUAL_NAMES;
use crate::compile::analysis::speller::Speller;
use crate::compile::analysis::uses::{PropertyUse, Uses};
use crate::compile::lower::Notes;
use crate::compile::report::Report;
use crate::diagnostic::{Code, Problem, Span, quoted, sort_by_place};
use crate::ease::Ease;
use crate::program::{Name, Place, Program};
use crate::syntax::{is_word_character, named_color};

pub(super) fn check(program: &Program, notes: &Notes, uses: &Uses, report: &mut Report) {
    let mut is_given = vec![false; program.names.len()];
    let declared = uses.declared.keys().map(|&(_, name)| name);
    let usual = USUAL_NAMES.into_iter().filter_map(|name| program.find_name(name));
    // What only a test sets is still unset in a game.
    let is_in_test = |it: &PropertyUse| it.command.is_some_and(|id| program.is_in_test(id));
    let written = uses.properties.iter().filter(|it| it.access.may_write());
    let (by_tests, written): (Vec<_>, Vec<_>) = written.partition(|it| is_in_test(it));
    let by_tests: FxHashSet<_> = by_tests.iter().map(|it| it.place.name).collect();
    let written = written.iter().map(|it| it.place.name);
    declared.chain(usual).chain(written).for_each(|name| is_given[name.0 as usize] = true);

    let mut reads: Vec<_> = (uses.properties.iter())
        .filter(|read| !is_given[read.place.name.0 as usize] && read.place.span.file == 0)
        .filter(|read| !(is_in_test(read) && by_tests.contains(&read.place.name)))
        .collect();
    if reads.is_empty() {
        return;
    }
    sort_by_place(&mut reads, |read| read.place.span);

    let given = program.names.iter().zip(&is_given).filter(|it| *it.1).map(|it| &**it.0);
    let lets = notes.locals.iter().filter(|local| local.is_let && local.name.file == 0);
    let advisor = Advisor {
        program,
        notes,
        given: given.collect(),
        lets: lets.map(|local| (program.sources.slice(local.name), local.name)).collect(),
        watched: reads.iter().filter(|it| it.is_watched).map(|it| it.place.name).collect(),
    };
    let set_by_rhai = quoted_words(program, "set(");
    let mut settled: FxHashSet<_> = (reads.iter())
        .filter(|read| report.warns_within(read.place.span))
        .map(|read| read.place.name)
        .collect();
    let speller = &mut Speller::default();
    for read in reads {
        if report.is_full_of_warnings() {
            return;
        }
        let name = read.place.name;
        if !settled.contains(&name)
            && !set_by_rhai.contains(&**program.name(name))
            && let Some(warning) = advisor.warning(read, speller)
        {
            settled.insert(name);
            report.add(warning);
        }
    }
}

/// The words in the texts of a script whose Rhai may hand any of them to the `call`.
pub(super) fn quoted_words<'p>(program: &'p Program, call: &str) -> FxHashSet<&'p str> {
    let texts = program.sources.files.iter().map(|file| &*file.text);
    if !texts.clone().any(|text| text.contains(call)) {
        return FxHashSet::default();
    }
    (texts.flat_map(str::lines))
        .flat_map(|line| line.split(['"', '`']).skip(1).step_by(2))
        .flat_map(|text| text.split(|it| !is_word_character(it)))
        .collect()
}

struct Advisor<'p> {
    program: &'p Program,
    notes: &'p Notes,
    /// The properties that are declared or written.
    given: Vec<&'p str>,
    lets: FxHashMap<&'p str, Span>,
    /// The names that a condition or a base rule reads, which is how a script listens to the game.
    watched: FxHashSet<Name>,
}

impl Advisor<'_> {
    fn warning(&self, read: &PropertyUse, speller: &mut Speller) -> Option<Problem> {
        let Place { prefix, name: id, component, span } = read.place;
        let (name, sources) = (&**self.program.name(*id), &self.program.sources);
        let is_bare = prefix.is_none();
        let unset = || {
            let start = if is_bare { 0 } else { sources.slice(*span).rfind(name).unwrap_or(0) };
            let message = format!("nothing declares or sets {}, so it reads as 0", quoted(name));
            Problem::new(Code::UnsetName, message).at(span.part(start..start + name.len()))
        };
        let or_prop = || format!("If the game sets it, say so with `prop {name} = …`");

        if let Some(&local) = self.lets.get(name).filter(|_| is_bare) {
            return Some(unset().help(format!(
                "the `let` on line {} is out of sight here: only the rest of its own block sees \
                 it, and no anim does. Make it a `const` or a `prop`, or pass it as an argument",
                sources.line(local)
            )));
        }
        let constants = self.notes.constants.iter().map(|&name| sources.slice(name));
        let slip = speller.slip_for(name, self.given.iter().copied().chain(constants));
        if let Some(meant) = slip.or_else(|| self.local_slip(name, read, speller)) {
            let help = format!("did you mean `{meant}`? {}", or_prop());
            return Some(unset().help(help).replace_with(meant));
        }
        // A prefix says that a property is meant, and the game supplies the other actors.
        if !is_bare || self.watched.contains(id) {
            return None;
        }
        let problem = unset();
        Some(match (name, named_color(name).filter(|_| component.is_none())) {
            (_, Some(color)) => problem
                .help(format!("colours have no names: write `{color}`. {}", or_prop()))
                .replace_with(color),
            _ if Ease::parse(name).is_some() || self.program.curves.contains_key(name) => {
                problem.help("as a value, an ease is a text").replace_with(format!("\"{name}\""))
            }
            ("index", _) => {
                problem.help("in a `for`, name it after the item: `for coin, index in coins`")
            }
            ("t", _) => problem.help("`t` is the progress only in a formula: `tween x = 10 * t`"),
            ("pi" | "PI", _) => problem.help("angles are in degrees, so half a turn is 180"),
            _ => {
                problem.help(format!("check the spelling, or put a text in quotes. {}", or_prop()))
            }
        })
    }

    fn local_slip(&self, name: &str, read: &PropertyUse, speller: &mut Speller) -> Option<&str> {
        let in_sight = self.notes.locals.iter().map(|local| {
            let is_seen = read.place.prefix.is_none()
                && read.command.is_some_and(|id| local.scope.contains(&id))
                && local.name < read.place.span;
            // One that is out of sight matches nothing, but still counts against the search's limit.
            if is_seen { self.program.sources.slice(local.name) } else { "" }
        });
        speller.slip_for(name, in_sight)
    }
}
