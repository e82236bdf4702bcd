//! The state that has been added to saves since format version 1.
//!
//! Each line of the table is a section: a tag, and one more field for a record of the schema. The
//! section lists the records in which that field is not its default, and is left out if there are
//! none. So the default must mean what a save of version 1 means.
//!
//! **Released saves depend on each tag and on the type that it has.** Never change or reuse one.

/// Calls a macro with the table. `in` names the function of `sections` that finds the records.
macro_rules! with_additions {
    ($macro:ident) => {
        $macro! {
            StateAdditions in state {}
        }
    };
}

macro_rules! define_structs {
    ($($name:ident in $records:ident { $($(#[$doc:meta])* $tag:literal => $field:ident: $type:ty,)* })*) => {$(
        #[derive(Default)]
        pub struct $name {
            $($(#[$doc])* pub $field: $type,)*
        }
    )*};
}

pub(super) use with_additions;

with_additions!(define_structs);
