//! A slime walks to and fro. It hurts from the side, and then turns away. A stomp dazes it.

use animscript::Actor;
use glam::Vec2;

use crate::body::Body;
use crate::hero::Hero;
use crate::stage::Stage;

const SPEED: f32 = 22.0;

pub struct Slime {
    pub actor: Actor,
    /// Until `slime.anim` emits `recovered`.
    pub dazed: bool,
    body: Body,
    heading: f32,
}

impl Slime {
    pub fn new(stage: &mut Stage, position: Vec2) -> Self {
        let body = Body::standing_at(position);
        let slime = Self { actor: stage.add_actor(), dazed: false, body, heading: -1.0 };
        slime.publish(stage);
        stage.start(slime.actor, "slime");
        slime
    }

    pub fn step(&mut self, seconds: f32) {
        if !self.body.can_walk(self.heading) {
            self.heading = -self.heading;
        }
        self.body.velocity.x = if self.dazed { 0.0 } else { self.heading * SPEED };
        self.body.step(seconds);
    }

    pub fn meet(&mut self, stage: &mut Stage, hero: &mut Hero) {
        if self.dazed || !hero.body.touches(self.body.position) {
            return;
        }
        if hero.body.velocity.y > 0.0 && hero.body.position.y < self.body.position.y {
            self.dazed = true;
            hero.jump(stage);
        } else if !hero.is_shielded() {
            self.heading = (self.body.position.x - hero.body.position.x).signum();
            hero.take_hit(stage, -self.heading);
        }
    }

    /// Tells the script how things stand.
    pub fn publish(&self, stage: &mut Stage) {
        stage.set(self.actor, "position", self.body.position.to_array());
        stage.set(self.actor, "heading", self.heading);
        stage.set(self.actor, "dazed", self.dazed);
    }
}
