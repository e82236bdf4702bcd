//! An anim's commands, laid out for a person to read.

use std::sync::Arc;

use crate::compile::{Length, Timings};
use crate::diagnostic::Span;
use crate::program::{AnimId, Arm, CommandId, Op, Program};
use crate::time::Time;

/// How many characters of a statement are shown.
const MAX_TEXT: usize = 100;

/// One line of [`Anim::outline`](crate::Anim::outline).
///
/// Times assume the script's own clip lengths and group sizes, and a playback that nothing
/// disturbs. Inside a loop they are those of the first pass.
#[derive(Clone, Debug, PartialEq)]
pub struct OutlineEntry {
    depth: usize,
    file: Arc<str>,
    line: usize,
    text: String,
    start: Length,
    length: Length,
}

impl OutlineEntry {
    /// How many entries it is inside. The anim itself is at 0.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The name of the file that it is written in.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The line that it starts on, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The statement on one line, without its blocks and hooks.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// When it starts, counted from the start of the anim, if that is known.
    pub fn start(&self) -> Option<Time> {
        exactly(self.start)
    }

    /// How long it takes, if it ends and that is known.
    pub fn length(&self) -> Option<Time> {
        exactly(self.length)
    }

    /// Whether it is known never to end by itself.
    pub fn is_endless(&self) -> bool {
        self.length == Length::Endless
    }
}

fn exactly(length: Length) -> Option<Time> {
    match length {
        Length::Exactly(time) => Some(time),
        Length::Unknown | Length::Endless => None,
    }
}

/// One for each of `anims`. The times of the whole script are worked out once.
pub(super) fn of(
    program: &Program,
    anims: impl IntoIterator<Item = AnimId>,
) -> impl Iterator<Item = Vec<OutlineEntry>> {
    let mut outliner = Outliner { program, timings: Timings::of(program), entries: Vec::new() };
    anims.into_iter().map(move |anim| {
        outliner.add(program.anim(anim).command, 0, Length::ZERO, None);
        std::mem::take(&mut outliner.entries)
    })
}

struct Outliner<'p> {
    program: &'p Program,
    timings: Timings,
    entries: Vec<OutlineEntry>,
}

impl Outliner<'_> {
    /// `heading` is the text of a block that is an arm, such as `else`.
    fn add(&mut self, id: CommandId, depth: usize, parent_start: Length, heading: Option<Span>) {
        let (command, timing) = (&self.program[id], self.timings[id]);
        let start = parent_start.then(timing.offset);
        let children = command.op.children();
        let up_to = |first: u32, child: CommandId| Span {
            start: first,
            end: self.program[child].span.start,
            ..command.span
        };
        let text = match (&command.op, heading, children.first()) {
            (_, Some(heading), _) => self.one_line(heading),
            (Op::Anim { anim, .. }, ..) => format!("anim {}", self.program.anim_name(*anim)),
            (Op::Block(_), ..) => "{ }".to_owned(),
            (Op::Parallel(_), ..) => "parallel".to_owned(),
            (Op::Race(_), ..) => "race".to_owned(),
            (Op::Choose(_), ..) => "choose".to_owned(),
            (Op::States(_), ..) => "states".to_owned(),
            (_, _, Some(&first)) => self.one_line(up_to(command.span.start, first)),
            (_, _, None) => self.one_line(command.span),
        };
        let headings: Vec<Option<Span>> = match &command.op {
            Op::If { .. } => std::iter::once(None)
                .chain(
                    children.windows(2).map(|it| Some(up_to(self.program[it[0]].span.end, it[1]))),
                )
                .collect(),
            Op::States(states) => states.0.iter().map(|arm| Some(self.arm_heading(arm))).collect(),
            _ => Vec::new(),
        };
        let file = &self.program.sources.files[command.span.file as usize];
        let line = file.line_of(command.span.start as usize) + 1;
        let length = timing.length;
        self.entries.push(OutlineEntry {
            depth,
            file: file.name.clone(),
            line,
            text,
            start,
            length,
        });

        let has_body = !matches!(
            command.op,
            Op::Block(_) | Op::Parallel(_) | Op::Race(_) | Op::Choose(_) | Op::States(_)
        );
        for (index, child) in children.into_iter().enumerate() {
            match (&self.program[child].op, headings.get(index).copied().flatten()) {
                // A statement's own block needs no line.
                (Op::Block(block), None) if has_body => {
                    let start = start.then(self.timings[child].offset);
                    block.statements.iter().for_each(|&it| self.add(it, depth + 1, start, None));
                }
                (_, heading) => {
                    let is_else = heading.is_some() && has_body;
                    self.add(child, depth + usize::from(!is_else), start, heading);
                }
            }
        }
    }

    /// What stands before an arm's block, back to the start of its line or the arm before it.
    fn arm_heading(&self, arm: &Arm) -> Span {
        let body = self.program[arm.body()].span;
        let before =
            self.program.sources.slice(Span { start: 0, end: body.start, ..body }).trim_end();
        let start = before.rfind(['{', '}', ';', '\n', '\r']).map_or(0, |boundary| boundary + 1);
        Span::new(body.file, start..before.len())
    }

    fn one_line(&self, span: Span) -> String {
        let words = self.program.sources.slice(span).split_whitespace();
        let mut characters =
            words.flat_map(|word| std::iter::once(' ').chain(word.chars())).skip(1);
        let printable = |it: char| if it.is_control() { char::REPLACEMENT_CHARACTER } else { it };
        let mut text: String = characters.by_ref().take(MAX_TEXT).map(printable).collect();
        text.extend(characters.next().map(|_| '…'));
        text
    }
}
