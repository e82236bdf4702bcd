//! Functions that make much from little.

use rhai::{
    Array, Dynamic, EvalAltResult, INT, ImmutableString, Module, NativeCallContext, Position,
};

use super::mutating;
use crate::hooks::{Answer, meter};

/// Rhai's `replace` allocates before it checks the size, its `pad` never returns if the padding is
/// empty, and both make much from little in one operation.
pub(super) fn register(module: &mut Module) {
    fn replace<Old: ToString, New: ToString>(
        context: NativeCallContext,
        text: &mut ImmutableString,
        old: Old,
        new: New,
    ) -> Answer<()> {
        let (old, new) = (old.to_string(), new.to_string());
        let count = text.matches(&old).count();
        meter::count_overhead((4 + count + (text.len() + old.len()) / 10) as u64);
        reserve_text(&context, count.saturating_mul(new.len()))?;
        *text = text.replace(&old, &new).into();
        Ok(())
    }
    fn pad<Padding: ToString>(
        context: NativeCallContext,
        text: &mut ImmutableString,
        length: INT,
        padding: Padding,
    ) -> Answer<()> {
        let missing = usize::try_from(length).unwrap_or(0).saturating_sub(text.chars().count());
        reserve_text(&context, missing)?;
        let padding = padding.to_string();
        let length = padding.chars().count().max(1);
        text.make_mut().push_str(&padding.repeat(missing / length));
        text.make_mut().push_str(&String::from_iter(padding.chars().take(missing % length)));
        meter::count_overhead((2 + missing % length / 24) as u64);
        Ok(())
    }
    fn pad_array(items: &mut Array, length: INT, item: Dynamic) -> Answer<()> {
        for _ in items.len()..usize::try_from(length).unwrap_or(0) {
            meter::count_items(4)?;
            meter::count_copy(&item)?;
            items.push(item.clone());
        }
        Ok(())
    }
    mutating("replace").set_into_module(module, replace::<ImmutableString, ImmutableString>);
    mutating("replace").set_into_module(module, replace::<char, ImmutableString>);
    mutating("pad").set_into_module(module, pad::<ImmutableString>);
    mutating("pad").set_into_module(module, pad::<char>);
    mutating("pad").set_into_module(module, pad_array);
}

fn reserve_text(context: &NativeCallContext, bytes: usize) -> Answer<()> {
    if (1..bytes).contains(&context.engine().max_string_size()) {
        let what = "Length of string".to_owned();
        return Err(EvalAltResult::ErrorDataTooLarge(what, Position::NONE).into());
    }
    meter::count_items(bytes / meter::BYTES_PER_ITEM)
}
