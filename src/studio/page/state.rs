//! All that the page is told.

use serde::Serialize;

use super::choices::Menu;
use super::problem::Problem;
use super::shown_run::ShownRun;
use crate::studio::inspection::Line;
use crate::studio::simulation::Call;

#[derive(Default, Serialize)]
pub struct State {
    /// Differs after every edit. A page without a server has none.
    pub version: Option<String>,
    /// The same for as long as the same file is shown. The page keeps the user's inputs under it.
    pub subject: Option<String>,
    pub menu: Menu,
    /// The anim that ran, or that was to.
    pub call: Option<Call>,
    pub run: Option<ShownRun>,
    pub inspection: Option<Vec<Line>>,
    pub problems: Vec<Problem>,
    /// For each of the page's inputs, why it has no effect, if it has none.
    pub faults: Vec<Option<String>>,
    /// Whether the run is of an older version, because the newest has errors.
    pub stale: bool,
    /// Why the anim that was asked for gave no run.
    pub refusal: Option<String>,
}
