//! A frame of the game: edits, input, physics, one tick of the scripts, and their events.

use std::path::Path;

use animscript::Actor;
use glam::Vec2;

use crate::figure::Figure;
use crate::input::{Input, Press};
use crate::level::{self, EARTH, FLOWERS, PLANK, SCREEN, TILE, TREE};
use crate::menu::{Choice, Menu};
use crate::problem::Problem;
use crate::round::Round;
use crate::stage::Stage;

/// After a stall, the game carries on from where it was.
const LONGEST_FRAME: f32 = 0.1;
const SECONDS_BETWEEN_LOOKS_FOR_EDITS: f32 = 0.25;

/// The whole game.
pub struct Game {
    stage: Stage,
    round: Round,
    menu: Menu,
    notice: Actor,
    since_look_for_edits: f32,
    has_quit: bool,
}

impl Game {
    /// Starts the game with the scripts in `folder`, which must compile.
    pub fn new(folder: &Path) -> Result<Self, Problem> {
        let mut stage = Stage::open(folder)?;
        let [sky, notice] = [(); 2].map(|()| stage.add_actor());
        stage.start(sky, "sky");
        stage.start(notice, "notice");
        lay_tiles(&mut stage);
        let (round, menu) = (Round::new(&mut stage), Menu::new(&mut stage));
        Ok(Self { stage, round, menu, notice, since_look_for_edits: 0.0, has_quit: false })
    }

    /// Plays one frame, of any length.
    pub fn update(&mut self, input: &Input, seconds: f32) {
        let seconds = seconds.min(LONGEST_FRAME);
        self.look_for_edits(seconds);
        input.presses.iter().for_each(|&press| self.press(press));
        if !self.menu.is_open {
            self.round.simulate(&mut self.stage, input, seconds);
        }
        for event in self.stage.tick(seconds) {
            self.round.hear(&mut self.stage, &event);
        }
    }

    /// What to draw, from the back to the front.
    pub fn figures(&mut self) -> Vec<Figure> {
        self.stage.figures()
    }

    /// The point in the middle of the screen, and the zoom.
    pub fn camera(&mut self) -> (Vec2, f32) {
        let (pan, zoom) = self.stage.view(self.round.camera);
        (SCREEN / 2.0 + pan, zoom)
    }

    /// What is wrong with the scripts.
    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.stage.problems()
    }

    /// The round that is being played.
    pub fn round(&self) -> &Round {
        &self.round
    }

    /// Whether the player has chosen to leave.
    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    fn press(&mut self, press: Press) {
        if !self.menu.is_open && press != Press::Pause {
            return self.round.press(&mut self.stage, press);
        }
        match self.menu.press(&mut self.stage, press) {
            Some(Choice::Restart) => self.round.restart(&mut self.stage),
            Some(Choice::Quit) => self.has_quit = true,
            Some(Choice::Resume) | None => {}
        }
    }

    fn look_for_edits(&mut self, seconds: f32) {
        self.since_look_for_edits += seconds;
        if self.since_look_for_edits >= SECONDS_BETWEEN_LOOKS_FOR_EDITS {
            self.since_look_for_edits = 0.0;
            let edited = self.stage.reload();
            if !edited.is_empty() && self.problems().next().is_none() {
                self.stage.signal(self.notice, "reloaded", &[edited.join(", ").into()]);
            }
        }
    }
}

fn lay_tiles(stage: &mut Stage) {
    for (tile, kind) in [(EARTH, "earth"), (PLANK, "plank"), (TREE, "tree"), (FLOWERS, "flowers")] {
        for place in level::places(tile) {
            let is_top = level::tile_at(place - Vec2::Y * TILE) != Some(EARTH);
            let actor = stage.add_actor();
            stage.set(actor, "position", place.to_array());
            stage.set(
                actor,
                "kind",
                String::from(if tile == EARTH && is_top { "turf" } else { kind }),
            );
            stage.start(actor, "tile");
        }
    }
}
