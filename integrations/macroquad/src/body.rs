//! Physics: a box that falls, stops at walls, and jumps up through planks.

use glam::{Vec2, vec2};

use crate::level::{self, TILE};

const GRAVITY: f32 = 800.0;
const HALF_WIDTH: f32 = 4.0;
/// From a body's position, which is the centre of its tile, down to its feet.
const FEET: f32 = TILE / 2.0;

pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    pub grounded: bool,
}

impl Body {
    pub fn standing_at(position: Vec2) -> Self {
        Self { position, velocity: Vec2::ZERO, grounded: true }
    }

    /// `seconds` must be too short to cross a tile in.
    pub fn step(&mut self, seconds: f32) {
        let across = self.velocity.x * seconds;
        if level::is_wall(self.toe(across) + vec2(across, -1.0)) {
            self.velocity.x = 0.0;
        } else {
            self.position.x += across;
        }

        let feet_before = self.position.y + FEET;
        self.position.y += (self.velocity.y + GRAVITY * seconds / 2.0) * seconds;
        self.velocity.y += GRAVITY * seconds;
        let tile_top = ((self.position.y + FEET) / TILE).floor() * TILE;
        self.grounded = feet_before <= tile_top
            && [-1.0, 1.0].into_iter().any(|side| level::is_floor(self.toe(side)));
        if self.grounded {
            (self.position.y, self.velocity.y) = (tile_top - FEET, 0.0);
        }
    }

    /// Whether there is floor and no wall just ahead, on the side that `heading` has the sign of.
    pub fn can_walk(&self, heading: f32) -> bool {
        let ahead = self.toe(heading) + vec2(heading.signum(), 0.0);
        level::is_floor(ahead) && !level::is_wall(ahead - Vec2::Y)
    }

    pub fn touches(&self, point: Vec2) -> bool {
        (self.position - point).abs().cmplt(vec2(9.0, 10.0)).all()
    }

    fn toe(&self, side: f32) -> Vec2 {
        self.position + vec2(HALF_WIDTH.copysign(side), FEET)
    }
}
