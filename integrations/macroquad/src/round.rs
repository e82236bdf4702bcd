//! The rules of one round, from the cutscene to winning or losing.

use animscript::{Actor, Ending, Event, EventKind, Value};
use glam::Vec2;

use crate::hero::Hero;
use crate::input::{Input, Press};
use crate::level::{self, COIN, HERO, SLIME};
use crate::slime::Slime;
use crate::stage::Stage;

/// Physics needs short steps. Animation does not, and is ticked once a frame.
const LONGEST_STEP: f32 = 1.0 / 120.0;

/// How far a round has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// `cutscene.anim` has the hero.
    Cutscene,
    /// The player has.
    Playing,
    /// Every coin is back.
    Won,
    /// No heart is left.
    Lost,
}

struct Coin {
    actor: Actor,
    home: Vec2,
    /// From its `landed` until the hero takes it.
    is_in_reach: bool,
}

/// One round of the game.
pub struct Round {
    phase: Phase,
    score: usize,
    pub(crate) camera: Actor,
    hud: Actor,
    /// Runs the cutscene, and later the ending.
    director: Actor,
    hero: Hero,
    slimes: Vec<Slime>,
    coins: Vec<Coin>,
    /// Where the coins that are still in the purse will land.
    purse: Vec<Vec2>,
}

impl Round {
    /// How far it has got.
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// How many coins have reached the counter.
    pub fn score(&self) -> usize {
        self.score
    }

    /// How many more hits the hero can take.
    pub fn hearts(&self) -> u8 {
        self.hero.hearts
    }

    pub(crate) fn new(stage: &mut Stage) -> Self {
        let [camera, hud, director] = [(); 3].map(|()| stage.add_actor());
        let mark = level::places(HERO).next().unwrap_or_default();
        let mut purse: Vec<_> = level::places(COIN).collect();
        purse.sort_by(|a, b| b.x.total_cmp(&a.x));

        stage.start(camera, "camera");
        let hero = Hero::new(stage, mark, camera);
        let slimes = level::places(SLIME).map(|place| Slime::new(stage, place)).collect();

        stage.set(hud, "goal", purse.len() as f32);
        stage.bind(hud, "hero", hero.actor);
        stage.start(hud, "hud");

        stage.set(director, "mark", mark.to_array());
        stage.set(director, "coins", purse.len() as f32);
        stage.bind(director, "hero", hero.actor);
        stage.bind(director, "camera", camera);
        stage.start(director, "cutscene");

        let (phase, coins) = (Phase::Cutscene, Vec::new());
        Self { phase, score: 0, camera, hud, director, hero, slimes, coins, purse }
    }

    pub(crate) fn restart(&mut self, stage: &mut Stage) {
        let actors = [self.camera, self.hud, self.director, self.hero.actor].into_iter();
        let actors = actors.chain(self.slimes.iter().map(|slime| slime.actor));
        let actors = actors.chain(self.coins.iter().map(|coin| coin.actor));
        actors.for_each(|actor| stage.remove_actor(actor));
        *self = Self::new(stage);
    }

    pub(crate) fn press(&mut self, stage: &mut Stage, press: Press) {
        match (self.phase, press) {
            (Phase::Cutscene, Press::Confirm) => stage.skip(self.director),
            (Phase::Playing, Press::Jump) => self.hero.press_jump(),
            (Phase::Won | Phase::Lost, Press::Confirm) => self.restart(stage),
            _ => {}
        }
    }

    pub(crate) fn simulate(&mut self, stage: &mut Stage, input: &Input, seconds: f32) {
        let input = match self.phase {
            Phase::Cutscene => return,
            Phase::Playing => input,
            Phase::Won | Phase::Lost => &Input::default(),
        };
        let steps = (seconds / LONGEST_STEP).ceil();
        for _ in 0..steps as u32 {
            self.hero.step(stage, input, seconds / steps);
            self.slimes.iter_mut().for_each(|slime| slime.step(seconds / steps));
            if self.phase == Phase::Playing {
                self.collide(stage);
            }
        }
        self.hero.publish(stage);
        self.slimes.iter().for_each(|slime| slime.publish(stage));
    }

    fn collide(&mut self, stage: &mut Stage) {
        for coin in &mut self.coins {
            if coin.is_in_reach && self.hero.body.touches(coin.home) {
                coin.is_in_reach = false;
                stage.set(coin.actor, "taken", true);
            }
        }
        self.slimes.iter_mut().for_each(|slime| slime.meet(stage, &mut self.hero));
        if self.hero.hearts == 0 {
            self.end(stage, Phase::Lost);
        }
    }

    /// Acts on what a script has told the game.
    pub(crate) fn hear(&mut self, stage: &mut Stage, event: &Event) {
        let coin = self.coins.iter().position(|coin| coin.actor == event.actor);
        let slime = self.slimes.iter_mut().find(|slime| slime.actor == event.actor);
        match &event.kind {
            EventKind::Emit { name, args, .. } => match (&**name, &args[..], coin, slime) {
                ("spill", [Value::Vec2(from)], ..) => self.spill(stage, from.map(|it| it as f32)),
                ("landed", _, Some(coin), _) => self.coins[coin].is_in_reach = true,
                ("banked", _, Some(coin), _) => self.bank(stage, coin),
                ("recovered", _, _, Some(slime)) => slime.dazed = false,
                _ => {}
            },
            EventKind::Ended { reason: Ending::Finished, .. }
                if event.actor == self.director && self.phase == Phase::Cutscene =>
            {
                self.enter(stage, Phase::Playing);
                stage.set(self.hud, "shown", true);
            }
            _ => {}
        }
    }

    fn spill(&mut self, stage: &mut Stage, from: [f32; 2]) {
        let Some(home) = self.purse.pop() else { return };
        let actor = stage.add_actor();
        stage.set(actor, "position", from);
        stage.set(actor, "home", home.to_array());
        stage.bind(actor, "counter", self.hud);
        stage.start(actor, "coin");
        self.coins.push(Coin { actor, home, is_in_reach: false });
    }

    fn bank(&mut self, stage: &mut Stage, coin: usize) {
        stage.remove_actor(self.coins.swap_remove(coin).actor);
        self.score += 1;
        stage.set(self.hud, "score", self.score as f32);
        stage.signal(self.hud, "scored", &[]);
        if self.coins.is_empty() && self.purse.is_empty() && self.phase == Phase::Playing {
            stage.set(self.hero.actor, "won", true);
            self.end(stage, Phase::Won);
        }
    }

    /// Sends the director off, with all the actors that its script declared, and takes a new one.
    fn enter(&mut self, stage: &mut Stage, phase: Phase) {
        self.phase = phase;
        stage.remove_actor(self.director);
        self.director = stage.add_actor();
    }

    fn end(&mut self, stage: &mut Stage, phase: Phase) {
        self.enter(stage, phase);
        stage.set(self.director, "won", phase == Phase::Won);
        stage.start(self.director, "ending");
    }
}
