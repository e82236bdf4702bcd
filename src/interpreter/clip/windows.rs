//! Windows: the properties that are true during stretches of a clip.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::clip::Clip;
use crate::diagnostic::Fallible;
use crate::interpreter::{Destination, Interpreter};
use crate::time::Time;
use crate::world::{Action, Layer, PlaybackId, Playhead, TrackId};

type WindowNames = SmallVec<[Arc<str>; 8]>;

fn open_at(layer: &Layer, at: Time) -> WindowNames {
    in_order(layer.open_windows(at))
}

fn in_order<'a>(names: impl Iterator<Item = &'a Arc<str>>) -> WindowNames {
    let mut names: WindowNames = names.cloned().collect();
    names.sort_unstable();
    names.dedup();
    names
}

impl Interpreter<'_> {
    /// Opens and closes windows as the clip that has a track asks, as far as it has passed its stops.
    pub(super) fn update_windows(&mut self, id: TrackId) {
        let track = &self.world.tracks[id];
        let open = track.holding_layer().and_then(|layer| match layer.playhead {
            Playhead::Fitted { .. } => Some(open_at(layer, layer.extras()?.passed)),
            Playhead::Free { .. } => Some(open_at(layer, track.base.as_ref()?.passed)),
        });
        self.set_windows(id, &open.unwrap_or_default());
    }

    /// `open` is in order.
    pub(super) fn set_windows(&mut self, id: TrackId, open: &[Arc<str>]) {
        if self.world.tracks[id].open_windows == open {
            return;
        }
        let mut before = std::mem::take(&mut self.world.tracks[id].open_windows);
        for name in before.iter().filter(|name| open.binary_search(name).is_err()) {
            self.change_window(id, name, false);
        }
        for name in open.iter().filter(|name| before.binary_search(name).is_err()) {
            self.change_window(id, name, true);
        }
        before.clear();
        before.extend_from_slice(open);
        self.world.tracks[id].open_windows = before;
    }

    /// For when a timeline is about to lose a track. It loses the windows of its clips there too.
    pub(super) fn close_laid_out_windows(&mut self, id: TrackId) {
        if self.world.tracks[id].history.is_none() {
            return;
        }
        let open = match self.world.laid_out_layers(id) {
            Some(([.., layer], playhead)) => open_at(layer, playhead),
            _ => WindowNames::new(),
        };
        let windows = self.laid_out_clips(id).flat_map(|clip| &clip.windows);
        for name in &in_order(windows.map(|window| &window.name)) {
            match open.binary_search(name) {
                Ok(_) => self.change_window(id, name, false),
                Err(_) => _ = self.write_window(id, name, false),
            }
        }
    }

    /// Pays beforehand for [`Self::close_laid_out_windows`], which must not fail halfway.
    pub(super) fn pay_to_close_windows(&mut self, playback: PlaybackId, id: TrackId) -> Fallible {
        let size = self.laid_out_clips(id).map(|clip| 1 + 4 * clip.windows.len()).sum();
        self.charge_size(playback, size)
    }

    /// The clips that a timeline shows on a track, each as often as it starts.
    fn laid_out_clips(&self, id: TrackId) -> impl Iterator<Item = &Clip> {
        let keys = self.world.tracks[id].history.map_or(&[][..], |(timeline, history)| {
            &self.world.timelines[timeline].layout.track_histories[history as usize].keys[..]
        });
        keys.iter().filter_map(|(_, layers)| layers.last()?.clip.as_deref())
    }

    fn change_window(&mut self, id: TrackId, name: &Arc<str>, open: bool) {
        if self.write_window(id, name, open) {
            let actor = self.world.tracks[id].actor;
            self.act(self.world.player_of(id), Action::Window { actor, name: name.clone(), open });
        }
    }

    /// Writes nothing, and says so, while another of the actor's tracks has a window of that name open.
    fn write_window(&mut self, id: TrackId, name: &Arc<str>, open: bool) -> bool {
        let (actor, tracks) = (self.world.tracks[id].actor, &self.world.tracks);
        let mut all = self.world.actors[actor.0.id()].tracks().iter();
        if all.any(|&(_, other)| tracks[other].open_windows.binary_search(name).is_ok()) {
            return false;
        }
        let name = self.world.names.intern(name);
        self.bring_property_into_layout(actor, name);
        // As with a `prop`, a property that had another type before the script came is left alone.
        let _ =
            self.write(Destination { actor, name, component: None, script: None }, &open.into());
        true
    }
}
