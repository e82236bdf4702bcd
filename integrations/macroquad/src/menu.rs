//! What the pause menu does. `menu.anim` shows it.

use animscript::Actor;

use crate::input::Press;
use crate::stage::Stage;

#[derive(Clone, Copy)]
pub enum Choice {
    Resume,
    Restart,
    Quit,
}

const CHOICES: [Choice; 3] = [Choice::Resume, Choice::Restart, Choice::Quit];

pub struct Menu {
    pub is_open: bool,
    actor: Actor,
    selected: usize,
}

impl Menu {
    pub fn new(stage: &mut Stage) -> Self {
        let menu = Self { is_open: false, actor: stage.add_actor(), selected: 0 };
        menu.publish(stage);
        stage.start(menu.actor, "menu");
        menu
    }

    /// A press while the menu is open, or the one that opens it.
    pub fn press(&mut self, stage: &mut Stage, press: Press) -> Option<Choice> {
        match press {
            Press::Pause if !self.is_open => (self.is_open, self.selected) = (true, 0),
            Press::Pause | Press::Confirm => self.is_open = false,
            Press::Up => self.selected = (self.selected + CHOICES.len() - 1) % CHOICES.len(),
            Press::Down => self.selected = (self.selected + 1) % CHOICES.len(),
            Press::Jump => {}
        }
        self.publish(stage);
        (press == Press::Confirm).then_some(CHOICES[self.selected])
    }

    fn publish(&self, stage: &mut Stage) {
        stage.freeze(self.is_open);
        stage.set(self.actor, "paused", self.is_open);
        stage.set(self.actor, "selected", self.selected as f32);
    }
}
