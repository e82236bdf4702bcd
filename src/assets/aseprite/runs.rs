//! The stretches of a sheet whose names count up: each a sprite, a layer or a split tag.

use super::layout::Cel;
use super::names::{Name, Numbering, Series};

pub(super) struct Run<'n> {
    /// That of its first frame.
    pub name: &'n Name<'n>,
    pub series: Series<'n>,
    /// Never empty. Each `frame` is the number in the name, or else the place in the run.
    pub cels: Vec<Cel>,
}

impl Run<'_> {
    pub fn first(&self) -> usize {
        self.cels[0].frame
    }

    pub fn last(&self) -> usize {
        self.cels[self.cels.len() - 1].frame
    }

    pub fn has_gaps(&self) -> bool {
        self.last() - self.first() >= self.cels.len()
    }

    /// The cels, with the number `base` as the frame `from`.
    pub fn timeline(&self, base: usize, from: usize) -> Vec<Cel> {
        let frame = |cel: &Cel| cel.frame.saturating_sub(base).saturating_add(from);
        self.cels.iter().map(|cel| Cel { frame: frame(cel), ..*cel }).collect()
    }
}

/// Each name comes with its index in the sheet. The numbering that explains the most is taken.
pub(super) fn runs<'n>(names: &'n [(usize, Name<'n>)]) -> Vec<Run<'n>> {
    if names.iter().any(|(_, name)| name.is_default) {
        return runs_by(names, Numbering::LastWord);
    }
    let last = runs_by(names, Numbering::Last);
    // Then the names are those of first frames, and what counts up in them is something else.
    if last.iter().all(|run| run.last() == 0) {
        return last;
    }
    let others = [Numbering::First, Numbering::None].map(|numbering| runs_by(names, numbering));
    others.into_iter().fold(last, |best, other| std::cmp::min_by_key(best, other, Vec::len))
}

pub(super) fn runs_by<'n>(names: &'n [(usize, Name<'n>)], numbering: Numbering) -> Vec<Run<'n>> {
    let mut runs = Vec::<Run>::new();
    for &(index, ref name) in names {
        let (series, number) = name.split(numbering);
        let goes_on =
            |run: &&mut Run| run.series == series && number.is_none_or(|n| n > run.last());
        match runs.last_mut().filter(goes_on) {
            Some(run) => {
                run.cels.push(Cel { frame: number.unwrap_or(run.last().saturating_add(1)), index })
            }
            None => {
                let cels = vec![Cel { frame: number.unwrap_or(0), index }];
                runs.push(Run { name, series, cels });
            }
        }
    }
    runs
}

/// The number that a first frame has: `{frame1}` counts from 1.
pub(super) fn base(runs: &[Run]) -> usize {
    let mut numbered = runs.iter().filter(|run| run.first() > 0 || run.cels.len() > 1).peekable();
    usize::from(
        numbered.peek().is_some() && numbered.all(|run| run.first() > 0 && !run.name.is_default),
    )
}
