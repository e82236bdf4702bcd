//! The eases that scripts can name.

use crate::ease::Ease;

/// The name of every built-in ease, in its usual spelling.
///
/// ```
/// assert!(animscript::tools::ease_names().any(|name| name == "BounceOut"));
/// ```
pub fn ease_names() -> impl Iterator<Item = &'static str> {
    Ease::nameable().map(Ease::name)
}
