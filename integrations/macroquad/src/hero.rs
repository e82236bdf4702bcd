//! How the hero runs, jumps and takes a hit. `hero.anim` shows it.

use animscript::Actor;
use glam::{Vec2, vec2};

use crate::body::Body;
use crate::input::Input;
use crate::stage::Stage;

const HEARTS: u8 = 3;
const RUN_SPEED: f32 = 90.0;
const ACCELERATION: f32 = 900.0;
const JUMP_SPEED: f32 = 265.0;
/// How fast the hero may still rise once the button is let go.
const HOP_SPEED: f32 = 170.0;
const KNOCKBACK: Vec2 = vec2(70.0, -150.0);
/// A jump counts this many seconds before landing, or after leaving a ledge.
const JUMP_GRACE: f32 = 0.1;
const STUN_SECONDS: f32 = 0.4;
const SHIELD_SECONDS: f32 = 1.5;

pub struct Hero {
    pub actor: Actor,
    pub body: Body,
    pub hearts: u8,
    since_hit: f32,
    since_ground: f32,
    since_jump_press: f32,
}

impl Hero {
    pub fn new(stage: &mut Stage, position: Vec2, camera: Actor) -> Self {
        let hero = Self {
            actor: stage.add_actor(),
            body: Body::standing_at(position),
            hearts: HEARTS,
            since_hit: f32::INFINITY,
            since_ground: 0.0,
            since_jump_press: f32::INFINITY,
        };
        hero.publish(stage);
        stage.bind(hero.actor, "camera", camera);
        stage.start(hero.actor, "hero");
        hero
    }

    pub fn press_jump(&mut self) {
        self.since_jump_press = 0.0;
    }

    pub fn step(&mut self, stage: &mut Stage, input: &Input, seconds: f32) {
        if self.since_hit >= STUN_SECONDS {
            self.steer(stage, input, seconds);
        }
        let (was_grounded, fall_speed) = (self.body.grounded, self.body.velocity.y);
        self.body.step(seconds);
        if self.body.grounded && !was_grounded {
            stage.signal(self.actor, "land", &[fall_speed.into()]);
        }
        self.since_ground = if self.body.grounded { 0.0 } else { self.since_ground + seconds };
        self.since_jump_press += seconds;
        self.since_hit += seconds;
    }

    fn steer(&mut self, stage: &mut Stage, input: &Input, seconds: f32) {
        let (velocity, most) = (&mut self.body.velocity, ACCELERATION * seconds);
        velocity.x += (input.run * RUN_SPEED - velocity.x).clamp(-most, most);
        if !input.holds_jump {
            velocity.y = velocity.y.max(-HOP_SPEED);
        }
        if self.since_jump_press < JUMP_GRACE && self.since_ground < JUMP_GRACE {
            self.jump(stage);
        }
    }

    pub fn jump(&mut self, stage: &mut Stage) {
        self.body.velocity.y = -JUMP_SPEED;
        (self.since_jump_press, self.since_ground) = (f32::INFINITY, f32::INFINITY);
        stage.signal(self.actor, "jump", &[]);
    }

    /// `away` is -1 for a knock to the left, and 1 for one to the right.
    pub fn take_hit(&mut self, stage: &mut Stage, away: f32) {
        self.body.velocity = KNOCKBACK * vec2(away, 1.0);
        (self.hearts, self.since_hit) = (self.hearts.saturating_sub(1), 0.0);
        stage.signal(self.actor, "hit", &[]);
    }

    /// Tells the script how things stand.
    pub fn publish(&self, stage: &mut Stage) {
        stage.set(self.actor, "position", self.body.position.to_array());
        stage.set(self.actor, "velocity", self.body.velocity.to_array());
        stage.set(self.actor, "grounded", self.body.grounded);
        stage.set(self.actor, "stunned", self.since_hit < STUN_SECONDS);
        stage.set(self.actor, "shielded", self.is_shielded());
        stage.set(self.actor, "hearts", f32::from(self.hearts));
    }

    pub fn is_shielded(&self) -> bool {
        self.since_hit < SHIELD_SECONDS
    }
}
