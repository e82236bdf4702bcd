//! All that the preview's page is told, and what it asks for. `page/src/data.js` has the same types.

// Each module imports only from those listed before it.
mod choices;
mod controls;
mod listing;
mod problem;

mod shown_run;

mod state;

mod edited_script;

pub use choices::Choices;
pub use edited_script::EditedScript;
pub use shown_run::{Take, sampling};
pub use state::State;
