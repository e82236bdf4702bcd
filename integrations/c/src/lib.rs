//! animscript as a C library. `include/animscript.h` is generated from these sources, so the
//! comments on what is exported are written for C programmers.
//!
//! No Rust code can link to this crate. Each `unsafe` function asks only what the header's opening
//! rules do: that a pointer which is not null points to what its type and its count say.

#[cfg(all(panic = "abort", not(target_family = "wasm")))]
compile_error!("a panic must unwind, so that it can be turned into a status");

// Each module imports only from those listed before it.
mod status;

mod input;
mod lend;
mod objects;

mod clip_options;
mod diagnostic;
mod ease;
mod floats;
mod handle;
mod value;

mod callback;
mod script;

mod compiler;
mod ends;
mod runtime;

mod actors;
mod properties;

mod animation;
mod changes;
mod clips;
mod events;
mod inspect;
mod limits;
mod playbacks;
mod root_motion;
mod state;
mod stopping;
mod timeline;

/// The version of this header. It goes up when something is added.
pub const ABI_VERSION: u32 = 2;

/// The version of the library. It serves this header if that is `ANIMSCRIPT_ABI_VERSION` or more.
#[unsafe(no_mangle)]
pub extern "C" fn animscript_abi_version() -> u32 {
    ABI_VERSION
}
