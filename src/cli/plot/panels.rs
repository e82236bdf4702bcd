//! Which of a chart's rows a plot shows, and which of them share a panel.

use std::mem::discriminant;

use animscript::studio::chart::{Chart, Row};
use animscript::studio::simulation::group_of;
use animscript::studio::text::{printable, suggesting};
use animscript::tools::closest;
use indexmap::IndexMap;

/// With more rows than this, the members of a group share a panel for each property.
const MAX_ROWS_APART: usize = 16;
const MAX_PANELS: usize = 24;
const MAX_CHOSEN_PANELS: usize = 120;

/// One row, or the same row of several members of a group.
pub struct Panel {
    pub label: String,
    pub rows: Vec<Row>,
}

/// Takes the rows out of the chart, and leaves the count of those that found no room. With no
/// `patterns`, all are wanted.
pub fn arrange(chart: &mut Chart, patterns: &[String]) -> Result<Vec<Panel>, String> {
    if !patterns.is_empty() {
        choose(chart, patterns)?;
    }
    let are_many = chart.rows.len() > MAX_ROWS_APART;
    let mut shared = IndexMap::<_, Vec<_>>::new();
    for row in chart.rows.drain(..) {
        let label = of_group(&row.label).filter(|_| are_many).unwrap_or(row.label.clone());
        shared.entry((label, discriminant(&row.content))).or_default().push(row);
    }
    let most = if patterns.is_empty() { MAX_PANELS } else { MAX_CHOSEN_PANELS };
    chart.left_out = shared.values().skip(most).map(Vec::len).sum();
    let panels = shared.into_iter().take(most).map(|((label, _), rows)| match &rows[..] {
        [only] => Panel { label: only.label.clone(), rows },
        _ => Panel { label, rows },
    });
    Ok(panels.collect())
}

fn choose(chart: &mut Chart, patterns: &[String]) -> Result<(), String> {
    let name_of = |steady: &'_ str| steady.split(" = ").next().unwrap_or_default().to_owned();
    let labels = chart.rows.iter().map(|row| row.label.clone());
    let labels: Vec<_> = labels.chain(chart.steady.iter().map(|it| name_of(it))).collect();
    if let Some(idle) = patterns.iter().find(|it| !labels.iter().any(|label| fits(it, label))) {
        let fault = format!("--rows: there is no row `{}`", printable(idle));
        return Err(suggesting(fault, closest(idle, labels.iter().map(String::as_str))));
    }
    let is_wanted = |label: &str| patterns.iter().any(|pattern| fits(pattern, label));
    chart.rows.retain(|row| is_wanted(&row.label));
    chart.steady.retain(|steady| is_wanted(&name_of(steady)));
    Ok(())
}

/// Whether the pattern's parts are the label's first ones. `self.` may be left out, a group stands
/// for its members, and `*` for any part.
fn fits(pattern: &str, label: &str) -> bool {
    let pattern = pattern.trim().replace("[*]", "");
    let begins = |label: &str| {
        let mut parts = label.split('.');
        let is_next =
            |wanted| parts.next().is_some_and(|it| ["*", it, group_of(it)].contains(&wanted));
        pattern.split('.').all(is_next)
    };
    begins(label) || begins(&format!("self.{label}"))
}

/// `coins[*].alpha` for `coins[2].alpha`.
fn of_group(label: &str) -> Option<String> {
    let (member, rest) = label.split_once("].")?;
    Some(format!("{}[*].{rest}", group_of(member)))
}
