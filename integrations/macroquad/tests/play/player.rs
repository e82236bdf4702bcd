//! Plays the game with no window, on a copy of its assets, and sees only what a player would.

use std::fs;
use std::path::Path;

use glam::{Vec2, vec2};
use magpie::{Figure, Game, Input, Phase, Press, Shape};
use tempfile::TempDir;

const HERO_CLIPS: [&str; 6] = ["idle", "run", "jump", "fall", "hurt", "cheer"];

pub struct Player {
    pub game: Game,
    pub frame_seconds: f32,
    pub input: Input,
    folder: TempDir,
}

pub fn copy_of_assets() -> TempDir {
    let folder = TempDir::new().unwrap();
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("assets")).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    folder
}

impl Player {
    pub fn at_the_opening() -> Self {
        let folder = copy_of_assets();
        let game = Game::new(folder.path()).unwrap();
        Self { game, frame_seconds: 1.0 / 30.0, input: Input::default(), folder }
    }

    /// With the cutscene skipped and the coins in their places.
    pub fn in_the_level() -> Self {
        let mut player = Self::at_the_opening();
        player.press(Press::Confirm);
        player.wait(1.0);
        assert_eq!(player.phase(), Phase::Playing);
        player
    }

    pub fn frame(&mut self) {
        self.game.update(&self.input, self.frame_seconds);
        self.input.presses.clear();
    }

    pub fn press(&mut self, press: Press) {
        self.input.presses.push(press);
        self.frame();
    }

    pub fn restart(&mut self) {
        for press in [Press::Pause, Press::Down, Press::Confirm] {
            self.press(press);
        }
    }

    pub fn wait(&mut self, seconds: f32) {
        (0..(seconds / self.frame_seconds).round() as u32).for_each(|_| self.frame());
    }

    #[track_caller]
    pub fn until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..(40.0 / self.frame_seconds) as u32 {
            if is_done(self) {
                return;
            }
            self.frame();
        }
        panic!("it never happened; the hero is {:?}; {:?}", self.hero(), self.problems());
    }

    #[track_caller]
    pub fn run_to(&mut self, x: f32) {
        self.until(|player| player.steer_to(x));
    }

    #[track_caller]
    pub fn jump_to(&mut self, x: f32) {
        self.input.holds_jump = true;
        self.press(Press::Jump);
        self.until(|player| player.steer_to(x) && !player.shows("jump") && !player.shows("fall"));
    }

    /// Says whether the hero is there.
    fn steer_to(&mut self, x: f32) -> bool {
        let way = x - self.hero().position.x;
        self.input.run = if way.abs() < 2.0 { 0.0 } else { (way / 10.0).clamp(-1.0, 1.0) };
        self.input.run == 0.0
    }

    /// Saves a changed script, and gives the game time to notice.
    #[track_caller]
    pub fn edit(&mut self, file: &str, old: &str, new: &str) {
        let text = self.read(file);
        assert!(text.contains(old), "{file} no longer has `{old}`");
        self.save(file, &text.replace(old, new));
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.folder.path().join(file)).unwrap()
    }

    pub fn save(&mut self, file: &str, text: &str) {
        fs::write(self.folder.path().join(file), text).unwrap();
        self.wait(0.4);
    }

    pub fn phase(&self) -> Phase {
        self.game.round().phase()
    }

    pub fn hero(&mut self) -> Figure {
        let is_hero = |figure: &Figure| HERO_CLIPS.iter().any(|clip| shows(figure, clip));
        self.game.figures().into_iter().find(is_hero).unwrap()
    }

    pub fn shows(&mut self, clip: &str) -> bool {
        self.game.figures().iter().any(|figure| shows(figure, clip))
    }

    /// All that the camera sees.
    pub fn world(&mut self) -> Vec<Figure> {
        self.game.figures().into_iter().filter(|figure| !figure.is_overlay()).collect()
    }

    /// The centres of the tiles in which the camera sees a clip, from the left.
    pub fn tiles_with(&mut self, clip: &str) -> Vec<Vec2> {
        let figures = self.world().into_iter().filter(|figure| shows(figure, clip));
        let mut tiles: Vec<_> =
            figures.map(|it| (it.position / 16.0).floor() * 16.0 + vec2(8.0, 8.0)).collect();
        tiles.sort_by_key(|tile| tile.as_ivec2().to_array());
        tiles
    }

    pub fn text(&mut self, wanted: &str) -> Option<Figure> {
        let is_it = |it: &Figure| matches!(&it.shape, Shape::Text { text, .. } if text == wanted);
        self.game.figures().into_iter().find(is_it)
    }

    pub fn problems(&self) -> Vec<String> {
        self.game.problems().map(ToString::to_string).collect()
    }
}

fn shows(figure: &Figure, wanted: &str) -> bool {
    matches!(&figure.shape, Shape::Sprite { clip, .. } if clip == wanted)
}

/// A test that ends with an error or a warning on the screen fails.
impl Drop for Player {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.game.figures();
            assert_eq!(self.problems(), [""; 0]);
        }
    }
}
