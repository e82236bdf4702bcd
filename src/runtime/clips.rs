//! Clips: telling the runtime about them, playing them without a script, and reading what shows.

use std::sync::Arc;

use super::arguments::checked_time;
use super::{ClipRequest, Error, Runtime};
use crate::clip::Clip;
use crate::event::Ending;
use crate::handle::{Actor, Playback};
use crate::store::Id;
use crate::time::Time;
use crate::value::Value;
use crate::world::{ChainId, Scope, State};

/// A clip for the game to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShownClip<'a> {
    /// The track that it is on.
    pub track: u32,
    /// The clip's name, as it was declared.
    pub name: &'a str,
    /// How far into the clip it is.
    pub time: Time,
    /// The clip's own length.
    pub length: Time,
    /// The clip's share of the track, above 0. In a fade, a track's weights add up to 1 or less.
    pub weight: f32,
    /// For a clip from a sprite sheet, the number of the frame in the sheet.
    pub frame: Option<u32>,
    /// The bone that it moves, with those below. Without one it moves all.
    pub mask: Option<&'a str>,
    /// Whether it adds its difference from its own first frame to the pose, and covers nothing.
    pub additive: bool,
}

impl Runtime {
    /// The clips that an actor shows now, by track, and on each track the newest first. A blend
    /// shows as its members.
    #[inline]
    pub fn clips(&self, actor: Actor) -> Result<impl Iterator<Item = ShownClip<'_>>, Error> {
        let (view, tracks) = (self.view(), self.world.actors[self.actor_id(actor)?].tracks());
        Ok(tracks.iter().flat_map(move |&(track, id)| {
            view.clips(id).map(move |shown| ShownClip {
                track,
                name: &shown.clip.name,
                time: shown.time,
                length: shown.clip.length,
                weight: shown.weight,
                frame: shown.clip.frame_at(shown.time, shown.is_backward),
                mask: shown.extras.and_then(|extras| extras.mask.as_deref()),
                additive: shown.extras.is_some_and(|extras| extras.is_additive),
            })
        }))
    }

    /// Tells an actor how long one of its clips is. This beats any length in a script, and counts
    /// from the next time that the clip starts.
    pub fn declare_clip(&mut self, actor: Actor, name: &str, seconds: f64) -> Result<(), Error> {
        let (id, length) = (self.actor_id(actor)?, checked_time(seconds, "a clip's length")?);
        let clips = Arc::make_mut(&mut self.world.actors[id].extras_mut().clips);
        let mut known =
            clips.get(name).map_or_else(|| Clip::new(name, length), |clip| Clip::clone(clip));
        known.set_length(length);
        clips.insert(Clip { from_game: true, ..known });
        Ok(())
    }

    /// Loops a clip on track 0 whenever nothing else has it, as `base` does. Only the request's
    /// speed, fades and `in_sync` count. Setting the clip that is looping already does not start it again.
    pub fn set_base_clip<'a>(
        &mut self,
        actor: Actor,
        clip: impl Into<ClipRequest<'a>>,
    ) -> Result<(), Error> {
        let clip = clip.into();
        let (id, name) = self.check_request(actor, &clip)?;
        let (rest, args) = clip.as_base(name);
        let (program, script) = (rest.program(), self.script_id(rest.program()));
        let root = program.anim(rest.id()).command;
        let frame = Some(self.world.frames.open(None, Some(root), args));
        let command = program.base_statements(rest.id()).next().expect("the anim is a `base`");
        let (scope, random) = (Scope { script, own: actor, actor, frame }, self.world.random);
        let clock = self.world.home_clock(actor, false);
        self.interpreter(None).install_base(id, scope, command, clock, random);
        self.world.frames.release(frame);
        Ok(())
    }

    /// Clears the base clip, or a script's base rules, as `base none` does.
    pub fn clear_base_clip(&mut self, actor: Actor) -> Result<(), Error> {
        if let Some(track) = self.world.actors[self.actor_id(actor)?].track(0) {
            self.interpreter(None).clear_base(track);
        }
        Ok(())
    }

    /// Forces a clip, as `play` does, and stops the clips that are queued on its track.
    pub fn play_clip<'a>(
        &mut self,
        actor: Actor,
        clip: impl Into<ClipRequest<'a>>,
    ) -> Result<Playback, Error> {
        let clip = clip.into();
        let (playback, root) = self.add_clip_playback(actor, &clip, 0.0)?;
        self.clear_queue(actor.0.id(), clip.track);
        self.world.agenda.ready.push_back(self.world.chains.key(root));
        Ok(playback)
    }

    /// Plays a clip `delay` seconds after all that is playing or queued on its track has ended.
    /// Meanwhile the clip before it holds its last frame.
    pub fn queue_clip<'a>(
        &mut self,
        actor: Actor,
        clip: impl Into<ClipRequest<'a>>,
        delay: f64,
    ) -> Result<Playback, Error> {
        let clip = clip.into();
        let (playback, root) = self.add_clip_playback(actor, &clip, delay)?;
        let track = self.world.track_or_add(actor.0.id(), clip.track);
        self.world.suspend(root, State::Queued, Time::NEVER);
        self.world.tracks[track].queue.push_back(self.world.chains.key(root));
        self.world.agenda.unsettle(&mut self.world.tracks, track);
        Ok(playback)
    }

    /// Gives a track back to the base clip, as `release` does, and stops the clips that are queued on it.
    pub fn release_clip(&mut self, actor: Actor, track: u32) -> Result<(), Error> {
        self.clear_queue(self.actor_id(actor)?, track);
        self.interpreter(None).release_track(actor, track, None);
        Ok(())
    }

    fn clear_queue(&mut self, actor: Id<Actor>, track: u32) {
        let Some(track) = self.world.actors[actor].track(track) else { return };
        while let Some(queued) = self.world.tracks[track].queue.pop_front() {
            if let Some(playback) = self.world.chains.get(queued).map(|chain| chain.playback) {
                self.interpreter(None).stop(playback, Ending::Stopped);
            }
        }
    }

    fn add_clip_playback(
        &mut self,
        actor: Actor,
        clip: &ClipRequest<'_>,
        delay: f64,
    ) -> Result<(Playback, ChainId), Error> {
        let (_, name) = self.check_request(actor, clip)?;
        checked_time(delay, "a delay")?;
        let (force, args) = clip.as_play(name, delay);
        let script = self.script_id(force.program());
        Ok(self.add_playback(script, force.id(), actor, &args))
    }

    /// The actor, and the clip's name as it was declared.
    fn check_request(
        &self,
        actor: Actor,
        clip: &ClipRequest<'_>,
    ) -> Result<(Id<Actor>, Value), Error> {
        let id = self.actor_id(actor)?;
        clip.check()?;
        if let Some((name, _)) = self.world.actors[id].blend(clip.name) {
            return Ok((id, Value::Text(name.clone())));
        }
        let Some(clips) = self.world.actors[id].clips() else {
            return Err(Error::NotFound(
                "this actor has no clips: give it some with `declare_clip`".to_owned(),
            ));
        };
        Ok((id, Value::Text(clips.find(clip.name).map_err(Error::of_call)?.name.clone())))
    }
}
