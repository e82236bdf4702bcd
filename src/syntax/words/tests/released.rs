//! The words of the first release that have a meaning where a name could stand. Saves hold scripts
//! that count on there being no others, so these lists must never change.

pub(super) const MODIFIERS: &str = "to over ease from by via speed delay curve in rate stiffness \
    damping fade track timeout stagger slot if loop pingpong random steeper shortest round \
    additive hold queued final realtime";

pub(super) const OTHERS: &str = "on not for until forever";

pub(super) fn has(list: &str, word: &str) -> bool {
    list.split(' ').any(|released| released == word)
}
