//! Keeps the layout of a text still while it is typed on.

use bevy::prelude::*;

use crate::stage::{ActorId, ScriptRuntime};

/// A transparent span that holds what a tween has yet to type of its parent's `text`. The lines
/// then wrap and align from the start as they will at the end. It takes its parent's font.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_animscript::prelude::*;
/// # fn spawn(mut commands: Commands, script: Handle<AnimScript>) {
/// commands.spawn((Text::default(), Animator::new(script), children![RemainingText]));
/// # }
/// ```
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(TextSpan, TextColor(Color::NONE))]
pub struct RemainingText;

pub(crate) fn fill(
    mut spans: Query<(&ChildOf, &mut TextSpan, &mut TextFont), With<RemainingText>>,
    texts: Query<(Option<&ActorId>, &TextFont), Without<RemainingText>>,
    runtime: Res<ScriptRuntime>,
) {
    for (child, mut span, mut own_font) in &mut spans {
        let Ok((id, font)) = texts.get(child.parent()) else { continue };
        let text = id.and_then(|id| runtime.existing_property(id.actor, "text").ok());
        let typed = text.and_then(|text| runtime.typed_text(text).ok()?);
        let rest = typed.and_then(|it| it.whole.strip_prefix(it.shown)).unwrap_or_default();
        if span.0 != rest {
            rest.clone_into(&mut span.0);
        }
        if *own_font != *font {
            own_font.clone_from(font);
        }
    }
}
