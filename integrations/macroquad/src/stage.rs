//! Where the game meets animscript. No fault in a script stops the game: each becomes a
//! [`Problem`] to show.

use std::collections::BTreeMap;
use std::path::Path;

use animscript::{Actor, Error, Event, EventKind, PropertyType, Runtime, Script, Value};
use glam::Vec2;

use crate::figure::{Figure, Look};
use crate::problem::Problem;
use crate::scripts::Scripts;

/// The scripts whose `main` the game starts.
const PARTS: [&str; 11] = [
    "camera", "coin", "cutscene", "ending", "hero", "hud", "menu", "notice", "sky", "slime", "tile",
];

/// An actor that the game made, and the script that it runs.
#[derive(Clone, Copy)]
struct Role {
    actor: Actor,
    part: &'static str,
}

pub struct Stage {
    runtime: Runtime,
    scripts: Scripts,
    /// The last version of each part that compiled.
    parts: BTreeMap<&'static str, Script>,
    roles: Vec<Role>,
    /// Since the last edit.
    problems: Vec<Problem>,
    /// The first value in this frame that could not be drawn.
    misfit: Option<Problem>,
}

impl Stage {
    pub fn open(folder: &Path) -> Result<Self, Problem> {
        let scripts = Scripts::open(folder)?;
        let parts = PARTS.into_iter().map(|part| Ok((part, scripts.compile(&file_of(part))?)));
        let parts = parts.collect::<Result<_, _>>()?;
        let (runtime, roles, problems) = (Runtime::new(), Vec::new(), Vec::new());
        let mut stage = Self { runtime, scripts, parts, roles, problems, misfit: None };
        stage.note_warnings();
        Ok(stage)
    }

    pub fn problems(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().chain(&self.misfit)
    }

    pub fn add_actor(&mut self) -> Actor {
        self.runtime.add_actor()
    }

    /// Takes along the actors that its script declared.
    pub fn remove_actor(&mut self, actor: Actor) {
        self.roles.retain(|role| role.actor != actor);
        self.attempt(|runtime| runtime.remove_actor(actor));
    }

    pub fn set<T: PropertyType>(&mut self, actor: Actor, name: &str, value: T) {
        self.attempt(|runtime| {
            let property = runtime.property(actor, name)?;
            runtime.set(property, value)
        });
    }

    pub fn bind(&mut self, actor: Actor, name: &str, member: Actor) {
        self.attempt(|runtime| runtime.bind(actor, name, member));
    }

    pub fn signal(&mut self, actor: Actor, name: &str, args: &[Value]) {
        self.attempt(|runtime| runtime.signal(actor, name, args));
    }

    /// Starts the `main` of one of the [`PARTS`].
    pub fn start(&mut self, actor: Actor, part: &'static str) {
        self.roles.push(Role { actor, part });
        self.start_if_idle(Role { actor, part });
    }

    /// Runs the actor's script to its end, with all its events.
    pub fn skip(&mut self, actor: Actor) {
        self.attempt(|runtime| {
            let playback = runtime.playbacks(actor)?.next();
            playback.map_or(Ok(()), |playback| runtime.skip(playback))
        });
    }

    /// Stops or starts the time of all but `realtime` anims.
    pub fn freeze(&mut self, frozen: bool) {
        self.attempt(|runtime| runtime.set_time_scale(if frozen { 0.0 } else { 1.0 }));
    }

    pub fn tick(&mut self, seconds: f32) -> Vec<Event> {
        self.misfit = None;
        self.attempt(|runtime| runtime.tick(seconds));
        let events: Vec<_> = self.runtime.drain_events().collect();
        for event in &events {
            if let EventKind::Diagnostic(diagnostic) = &event.kind {
                self.note(self.scripts.explain(diagnostic));
            }
        }
        events
    }

    /// All that shows, from the back to the front.
    pub fn figures(&mut self) -> Vec<Figure> {
        let mut figures = Vec::new();
        for actor in self.runtime.actors().collect::<Vec<_>>() {
            match Figure::of(&self.runtime, actor) {
                Ok(figure) => figures.extend(figure),
                Err(error) => self.blame(actor, &error),
            }
        }
        figures.sort_by(|a, b| a.layer.total_cmp(&b.layer));
        figures
    }

    /// The camera's `pan` and `zoom`.
    pub fn view(&mut self, camera: Actor) -> (Vec2, f32) {
        let look = Look { runtime: &self.runtime, actor: camera };
        let view = look.vector("pan", 0.0).and_then(|pan| Ok((pan, look.number("zoom", 1.0)?)));
        view.inspect_err(|error| self.blame(camera, error)).unwrap_or((Vec2::ZERO, 1.0))
    }

    /// Takes up any edits, and gives the names of the edited files. A part that no longer compiles
    /// goes on as it was.
    pub fn reload(&mut self) -> Vec<String> {
        let edited = self.scripts.edited();
        if edited.is_empty() {
            return edited;
        }
        self.problems.clear();
        // Any part may import what was edited. `reload` disturbs only the anims that changed.
        for part in PARTS {
            match self.scripts.compile(&file_of(part)) {
                Ok(script) if self.attempt(|runtime| runtime.reload(&script)).is_some() => {
                    self.parts.insert(part, script);
                }
                Ok(_) => {}
                Err(problem) => self.note(problem),
            }
        }
        // A reload leaves ended playbacks ended, but this edit may have mended one that failed.
        self.roles.clone().into_iter().for_each(|role| self.start_if_idle(role));
        self.note_warnings();
        edited
    }

    fn start_if_idle(&mut self, Role { actor, part }: Role) {
        let main = self.parts[part].main();
        self.attempt(|runtime| {
            if runtime.playbacks(actor)?.next().is_none() {
                runtime.start(&main?, actor)?;
            }
            Ok(())
        });
    }

    /// Names the script that an actor belongs to, and what it is called there.
    fn blame(&mut self, culprit: Actor, error: &Error) {
        let place = self.roles.iter().find_map(|&Role { actor, part }| {
            let member = self.runtime.cast(actor).ok()?.find(|member| member.actor == culprit);
            let name = member.map(|it| it.name).or((actor == culprit).then_some("self"))?;
            Some(format!("{}: cannot draw `{name}`: ", file_of(part)))
        });
        self.misfit.get_or_insert(Problem::plain(format!("{}{error}", place.unwrap_or_default())));
    }

    fn attempt<T>(&mut self, call: impl FnOnce(&mut Runtime) -> Result<T, Error>) -> Option<T> {
        let problem = match call(&mut self.runtime) {
            Ok(result) => return Some(result),
            Err(Error::Script(diagnostic)) => self.scripts.explain(&diagnostic),
            Err(error) => Problem::plain(error),
        };
        self.note(problem);
        None
    }

    fn note_warnings(&mut self) {
        let warnings: Vec<_> = self.parts.values().flat_map(Script::warnings).cloned().collect();
        warnings.iter().for_each(|warning| self.note(self.scripts.explain(warning)));
    }

    fn note(&mut self, problem: Problem) {
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }
}

fn file_of(part: &str) -> String {
    format!("{part}.anim")
}
