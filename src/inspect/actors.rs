//! The report of an actor.

use super::chains::playback_report;
use super::choices::rules;
use super::places::{owner, reading};
use super::report::{ActorReport, BlendReport, ChannelReport, ClipReport, TrackReport};
use crate::handle::Actor;
use crate::value::{Channels, Kind, Value};
use crate::world::{ActorBlend, Holder, Part, PropertyId, Scope, TrackId, View};

/// The actor must be alive.
pub(crate) fn actor_report(view: View<'_>, actor: Actor) -> ActorReport {
    let (world, record) = (view.world, &view.world.actors[actor.0.id()]);
    let mut guests: Vec<_> =
        world.guests.members(actor).map(|id| world.chains[id].playback).collect();
    guests.sort_unstable();
    guests.dedup();
    let playbacks = record.playbacks.iter(&world.playbacks).chain(guests);
    let tracks = record.tracks().iter().map(|&(_, id)| track_report(view, id));
    let mut properties: Vec<_> =
        record.properties.iter().map(|&(name, id)| (&**world.names.text(name), id)).collect();
    properties.sort_unstable();
    ActorReport {
        actor,
        speed: record.clock().map_or(1.0, |clock| clock.speed.speed()),
        is_frozen: world.is_frozen(actor),
        playbacks: playbacks.filter_map(|id| playback_report(view, id)).collect(),
        tracks: tracks
            .filter(|it| it.owner.is_some() || it.clips.len() + it.rules.len() > 0)
            .collect(),
        channels: properties.into_iter().flat_map(|(name, id)| channels(view, name, id)).collect(),
    }
}

fn track_report(view: View<'_>, id: TrackId) -> TrackReport {
    let track = &view.world.tracks[id];
    let chain = match (track.history, track.holder) {
        (Some((timeline, _)), _) => view.world.timelines[timeline].moving.map(|it| it.chain),
        (None, Holder::Playing(chain) | Holder::Kept { chain, .. }) => Some(chain),
        (None, Holder::Base | Holder::Held { .. } | Holder::Vacant { .. }) => None,
    };
    TrackReport {
        track: track.number,
        clips: view
            .clips(id)
            .map(|it| ClipReport { name: it.clip.name.to_string(), weight: it.weight })
            .collect(),
        blend: track.live.and_then(|live| live.blend).map(|it| blend_report(view, track.actor, it)),
        owner: chain.map(|chain| owner(view, chain)),
        is_held: matches!(track.holder, Holder::Held { .. }),
        rules: rules(view, track),
    }
}

fn blend_report(
    view: View<'_>,
    actor: Actor,
    ActorBlend { script, id, own, .. }: ActorBlend,
) -> BlendReport {
    let (blend, scope) =
        (view.library[script].program.blend(id), Scope { script, own, actor, frame: None });
    BlendReport { name: blend.name.to_string(), input: reading(view, scope, &blend.input) }
}

fn channels(view: View<'_>, name: &str, id: PropertyId) -> Vec<ChannelReport> {
    let (kind, mut reports) = (view.world.properties[id].kind, Vec::new());
    let whole = view.as_value(id, kind.shown(view.shown_value(id)));
    for motion in view.world.properties.motions(id) {
        reports.extend(parts(&whole, kind, motion.channels).into_iter().map(|(suffix, value)| {
            let (owner, is_offset) = (owner(view, motion.chain), motion.part != Part::Owner);
            ChannelReport { name: format!("{name}{suffix}"), value, owner, is_offset }
        }));
    }
    reports
}

/// The suffix and the value of each of these channels, or just the whole if they are all of it.
fn parts(whole: &Value, kind: Kind, channels: Channels) -> Vec<(&'static str, Value)> {
    let suffixes = match kind {
        Kind::Color => [".r", ".g", ".b", ".a"],
        _ => [".x", ".y", ".z", ".w"],
    };
    match *whole {
        _ if channels == kind.channels() || kind == Kind::Quat => vec![("", whole.clone())],
        Value::Rgba([r, g, b, _]) if channels == Channels::RGB => {
            vec![(".rgb", Value::Rgb([r, g, b]))]
        }
        _ => {
            let numbers = whole.components().unwrap_or_default().iter().enumerate();
            let taken = numbers.filter(|&(index, _)| channels.contains(index));
            taken.map(|(index, &number)| (suffixes[index], number.into())).collect()
        }
    }
}
