//! Which key does what.

use macroquad::input::KeyCode::{self, A, D, Down, Enter, Escape, Left, P, Right, S, Space, Up, W};
use macroquad::input::{is_key_down, is_key_pressed};
use magpie::{Input, Press};

const JUMP: &[KeyCode] = &[Space, Up, W];
const BUTTONS: [(Press, &[KeyCode]); 5] = [
    (Press::Pause, &[Escape, P]),
    (Press::Jump, JUMP),
    (Press::Up, &[Up, W]),
    (Press::Down, &[Down, S]),
    (Press::Confirm, &[Enter]),
];

pub fn read_keys() -> Input {
    let held = |keys: &[KeyCode]| keys.iter().copied().any(is_key_down);
    let pressed = BUTTONS.into_iter().filter(|(_, keys)| keys.iter().copied().any(is_key_pressed));
    Input {
        run: f32::from(held(&[Right, D])) - f32::from(held(&[Left, A])),
        holds_jump: held(JUMP),
        presses: pressed.map(|(press, _)| press).collect(),
    }
}
