//! All that the page is told.

use serde::Serialize;

use super::problem::Problem;
use super::shown_run::ShownRun;

#[derive(Default, Serialize)]
pub struct State {
    /// Differs after every edit. A page without a server has none.
    pub version: Option<String>,
    #[serde(rename = "take")]
    pub run: Option<ShownRun>,
    pub problems: Vec<Problem>,
    /// Whether the run is of an older version, because the newest has errors.
    pub stale: bool,
    /// Why the anim or the inputs that were asked for gave no run.
    pub refusal: Option<String>,
    /// The warning of the run's plan, which the page does not show.
    #[serde(skip)]
    pub plan_warning: Option<String>,
}
