//! Those of Rhai's functions whose work outgrows their arguments, in forms that the meter sees.

mod arrays;
mod equality;
mod growth;
mod handover;
mod printing;

use std::any::TypeId;

use rhai::{Engine, FuncRegistration, Module};

use super::meter;

/// What [`rewrite`](super::rewrite) has each `catch` call.
pub(super) const CAUGHT: &str = "animscript__caught";
const OPERATIONS_PER_CATCH: u64 = 12;

pub(super) fn add_hidden(module: &mut Module) {
    module.set_native_fn(CAUGHT, || {
        meter::count_overhead(OPERATIONS_PER_CATCH);
        Ok(())
    });
}

/// `plain` is an engine with Rhai's own functions, which have these `signatures`.
pub(super) fn register(module: &mut Module, signatures: &[(String, Vec<TypeId>)], plain: Engine) {
    // This comes first, since the others replace some of its forms.
    handover::register(module, signatures, plain);
    arrays::register(module);
    equality::register(module);
    growth::register(module);
    printing::register(module);
}

fn mutating(name: &str) -> FuncRegistration {
    FuncRegistration::new(name).with_purity(false)
}
