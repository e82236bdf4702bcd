//! The language's own words: what follows each, and its help.

/// What belongs at a place in a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slot {
    Statement,
    /// What stands before is complete.
    Modifier,
    Value,
    /// A value that may be left out.
    Count,
    Property,
    Clip,
    Anim,
    Ease,
    Signal,
    Event,
    Actor,
    /// The name that an anim has after `slot`.
    Exclusion,
    Path,
    Moment,
    ColorSpace,
    NewName,
}

pub(super) struct Word {
    /// The word itself, and then what follows it.
    pub usage: &'static str,
    pub next: Slot,
    /// The modifiers that a statement takes, with spaces between.
    modifiers: &'static str,
    pub help: &'static str,
}

impl Word {
    pub fn name(&self) -> &'static str {
        self.usage.split([' ', '(']).next().unwrap_or_default()
    }

    pub fn modifiers(&self) -> impl Iterator<Item = &'static Self> {
        self.modifiers.split_whitespace().filter_map(|name| find(MODIFIERS, name))
    }
}

pub(super) fn find(words: &'static [Word], name: &str) -> Option<&'static Word> {
    words.iter().find(|word| word.name().eq_ignore_ascii_case(name))
}

macro_rules! words {
    ($($usage:literal $next:ident $([$modifiers:literal])? : $help:literal)*) => {
        &[$(Word { usage: $usage, next: Slot::$next, modifiers: concat!($($modifiers)?), help: $help }),*]
    };
}

pub(super) const STATEMENTS: &[Word] = words! {
    "tween PROP to V over T" Property
        ["to from by via over speed delay ease steeper curve loop pingpong shortest round in additive"]:
        "Moves one or more properties, and waits until they arrive. `PROP = V` follows a formula of `t` instead."
    "wait T" Value: "Pauses for T seconds. There are also `wait for`, `wait until` and `wait forever`."
    "set PROP = V" Property ["delay"]: "Writes a property or a local at once."
    "play CLIP" Clip ["speed over loop fade hold track random delay"]:
        "Shows one of the game's clips, and waits for its end."
    "run ANIM(args)" Anim ["delay"]: "Runs an anim, and waits for it. Arguments go by position, or as `name = V`."
    "emit NAME(args)" Event ["delay"]: "Tells the game."
    "signal NAME(args)" Signal ["delay"]: "Tells the scripts that are listening on the actor."
    "spring PROP to V" Property ["to stiffness damping delay"]: "Pulls a property to V, keeping its velocity."
    "shake PROP by V" Property ["by over rate delay"]: "Adds noise of up to V either way, which leaves no trace."
    "punch PROP by V" Property ["by over rate delay"]: "Adds a swing that dies away."
    "parallel { … }" Modifier: "Runs each statement as a branch, and waits for all."
    "race { … }" Modifier: "Runs each statement as a branch until one ends, and cancels the others."
    "fork STATEMENT" Statement: "Starts a statement without waiting for it. The anim, branch or handler around it waits."
    "at T STATEMENT" Value: "Schedules a statement for T after the start of its block."
    "loop [N] { … }" Count: "Repeats its block, N times or for ever. `break` leaves it."
    "for item[, index] in V { … }" NewName ["stagger"]: "Goes through a list, a range or a group."
    "if V { … } else { … }" Value:
        "Decides once. As an arm of `states`, it is active while its condition is the first that holds."
    "choose { … }" Modifier: "Runs one of its statements, picked at random."
    "let NAME = V" NewName: "Makes a local, which `set` can change."
    "when SIGNAL(params) { … }" Signal ["if queued"]:
        "Handles a signal, until the block around it is over. Another signal restarts the handler."
    "states { … }" Modifier: "Keeps just one of its `if`, `default` and `when` arms active. A change of arm cancels the old one."
    "with ACTOR { … }" Actor: "Makes the properties, clips, signals and anims in its block mean those of another actor."
    "base CLIP" Clip ["if speed fade random"]:
        "Says what loops when nothing is playing. With `base { rules }`, the first rule that holds is used."
    "release" Modifier ["track delay"]: "Lets go of a clip that is held."
    "forward ANIM(args)" Anim ["delay"]: "Moves an anim's timeline towards its end, and waits until it arrives."
    "reverse ANIM" Anim ["delay"]: "Moves an anim's timeline towards its start, and waits until it arrives."
    "toggle ANIM(args)" Anim ["delay"]: "Moves an anim's timeline the other way, or away from the end at which it rests."
    "reset ANIM" Anim ["delay"]: "Stops an anim's timeline, and puts it and its values at the start."
    "break" Modifier: "Leaves the `loop` or `for` around it."
    "return" Modifier: "Finishes this anim now, and cancels what it has running."
    "skip" Modifier: "Runs this playback to its end in no time. Every event and hook still happens."
    "rhai { … }" Modifier: "Runs Rhai. The functions of a top-level block can be called from anywhere in the file."
    "anim NAME(params) { … }" NewName ["slot realtime"]: "Declares statements to `run`, or for the game to start."
    "prop NAME = V" NewName: "Declares a property. An actor that already has it keeps its value."
    "clip NAME T" NewName: "Declares how long one of the game's clips lasts, and its marks."
    "curve NAME = EASE" NewName: "Gives an ease a name."
    "actor NAME { … }" NewName: "Declares another actor, or with `NAME[N]` a group."
    "import \"FILE\"" Path: "Takes in the anims, curves, actors and functions of a `.anim` or `.rhai` file, \
        or the clips of a `.gltf`, `.glb` or Aseprite `.json` file."
    "mark NAME at T" NewName: "Emits and signals its name when the clip passes T."
    "default { … }" Modifier: "The arm of `states` that is active when no condition holds."
    "weight V STATEMENT" Value: "How likely an option of `choose` is. A weight is 1 by default."
};

pub(super) const WAITS: &[Word] = words! {
    "for SIGNAL" Signal ["timeout"]: "Waits for a signal."
    "until V" Value: "Waits until a condition holds."
    "forever" Modifier: "Waits until it is cancelled or skipped."
};

/// What goes on from a finished statement or block.
pub(super) const SEQUELS: &[Word] = words! {
    "on MOMENT { … }" Moment: "A hook: Rhai that runs at an exact moment of the statement or anim before it."
    "else { … }" Statement: "Runs if no condition held, or if no signal came before the `timeout`."
};

pub(super) const MODIFIERS: &[Word] = words! {
    "to V" Value: "Where it ends."
    "from V" Value: "Where it starts: by default, at the current value."
    "by V" Value: "How far it goes from its start."
    "via [V, …]" Value: "Points on a smooth path, which is covered at an even pace before the ease applies."
    "over T" Value: "How long a pass takes. By default that is 1 s, or a clip's own length."
    "speed V" Value: "For a tween, units a second, instead of `over`. For a clip, its pace; below 0 it runs backward."
    "delay T" Value: "Waits first, before reading anything."
    "ease EASE" Ease: "How the motion speeds up and slows down: `Linear` by default."
    "steeper" Modifier: "Makes `EaseIn`, `EaseOut` and `EaseInOut` steeper."
    "curve EASE" Ease: "Reshapes the output of the ease."
    "loop [N]" Count: "Repeats the same pass, N times or for ever."
    "pingpong [N]" Count: "Goes there and retraces its way, N times or for ever."
    "shortest" Modifier: "Treats the number as degrees, and turns by 180 at most."
    "round" Modifier: "Gives whole numbers."
    "in SPACE" ColorSpace: "The space in which colours mix: `oklab` by default, or `srgb`."
    "additive" Modifier: "Adds its `by` to whatever else moves the property."
    "rate V" Value: "Turns a second: by default 20 for `shake`, and 5 for `punch`."
    "stiffness V" Value: "How hard the spring pulls: 170 by default."
    "damping V" Value: "How soon the spring calms down: 26 by default. With less, it swings."
    "fade T" Value: "Blends in over T from what was showing, and out over T when it is done."
    "hold" Modifier: "Stays on the last frame until another `play`, or a `release`."
    "track N" Value: "Each track, from 0 to 255, shows its own clips."
    "random [V]" Count: "Picks among `idle`, `idle2`, `idle_A` and so on. V is the weight of the plain name, against 1 for each other."
    "timeout T" Value: "Gives up after T, and runs the `else` block if there is one."
    "stagger T" Value: "Starts a branch for each item, T apart, instead of going one by one."
    "if V" Value: "Applies only if the condition holds."
    "queued" Modifier: "A signal that comes while the handler runs has its turn afterwards."
    "final" Modifier: "Nothing breaks in on this arm, and `states` ends with it."
    "slot NAME" Exclusion: "Starting this anim cancels the one that the actor has in the same slot."
    "realtime" Modifier: "This anim, and all that it runs, ignores the time scale."
};

pub(super) const MOMENTS: &[Word] = words! {
    "start { … }" Modifier: "When the statement starts, after its `delay`."
    "finish { … }" Modifier: "When it has come to its end."
    "cancel { … }" Modifier: "When it is cut short. Whatever has started either finishes or is cancelled."
    "loop { … }" Modifier: "Between two passes or round trips."
};

pub(super) const COLOR_SPACES: &[Word] = words! {
    "oklab" Modifier: "Mixes colours evenly to the eye."
    "srgb" Modifier: "Mixes the red, green and blue numbers, as most tools do."
};

pub(super) const CONSTANTS: &[Word] = words! {
    "true" Modifier: "A condition that holds."
    "false" Modifier: "A condition that does not hold."
    "self" Modifier: "The actor that the playback was started on."
    "not V" Value: "Holds if V does not."
};

pub(super) const PROGRESS: &[Word] = words! {
    "t" Modifier: "In a formula, the eased progress, from 0 to 1."
};

pub(super) const CURVES: &[Word] = words! {
    "bezier(x1, y1, x2, y2)" Modifier: "CSS's `cubic-bezier`."
    "steps(count, jump)" Modifier: "CSS's `steps`. The jump is `\"end\"` by default, or `\"start\"`, `\"both\"` or `\"none\"`."
    "keys(point, …)" Modifier: "Straight lines through points `(t, v)`, or a smooth curve through `(t, v, in_slope, out_slope)`."
};

pub(super) const FUNCTIONS: &[Word] = words! {
    "min(a, b)" Modifier: "The least of two or more values."
    "max(a, b)" Modifier: "The greatest of two or more values."
    "abs(value)" Modifier: "The value without its sign."
    "clamp(value, low, high)" Modifier: "The value, kept between two others."
    "floor(value)" Modifier: "Rounds down."
    "ceil(value)" Modifier: "Rounds up."
    "round(value)" Modifier: "Rounds to the nearest whole number."
    "sqrt(value)" Modifier: "The square root."
    "sin(degrees)" Modifier: "The sine."
    "cos(degrees)" Modifier: "The cosine."
    "lerp(from, to, t)" Modifier: "The value that is the share `t` of the way."
    "length(vector)" Modifier: "How long a vector is."
    "distance(a, b)" Modifier: "How far apart two points are."
    "len(list)" Modifier: "How many items a list or a group has."
    "rgb(r, g, b, a)" Modifier: "A colour, from numbers between 0 and 1. The alpha may be left out."
    "quat(x, y, z, w)" Modifier: "A rotation, as a quaternion."
    "euler(x, y, z)" Modifier: "A rotation that turns by these degrees about z, then x, then y."
    "random(low, high)" Modifier: "One of the playback's random numbers."
    "playing(anim)" Modifier: "Whether the actor is running an anim."
};

/// What a hook has besides Rhai's own functions. `next` is what its first argument names.
pub(super) const RHAI: &[Word] = words! {
    "get(name)" Property: "Reads a property, such as `\"hp\"` or `\"coins[2].position.x\"`."
    "set(name, value)" Property: "Writes a property."
    "emit(name, …)" Event: "Tells the game."
    "signal(name, …)" Signal: "Tells the scripts that are listening on the actor."
    "start(anim, …)" Anim: "Starts a new playback, once the hook has returned."
    "stop()" Modifier: "Stops this playback, once the hook has returned."
    "random(low, high)" Value: "One of the playback's random numbers."
    "print(value)" Value: "Sends a text to the game."
    "time" Modifier: "Seconds since the playback started."
    "actor" Modifier: "The current actor."
    "direction" Modifier: "`\"forward\"` or `\"reverse\"`."
    "skipping" Modifier: "Whether this is a skip."
};

/// The properties that start from a value of their own.
pub(super) const PRESET: &[Word] = words! {
    "scale" Modifier: "Starts at 1."
    "alpha" Modifier: "Starts at 1."
    "opacity" Modifier: "Starts at 1."
    "volume" Modifier: "Starts at 1."
    "color" Modifier: "Starts white."
    "visible" Modifier: "Starts `true`."
};

/// The other properties that the preview draws.
pub(super) const DRAWN: &[Word] = words! {
    "position" Modifier: "The preview draws the actor there."
    "rotation" Modifier: "The preview turns the actor by it, in degrees."
    "text" Modifier: "The preview writes it on the actor."
};

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ease::CurveKind;
    use crate::syntax::Keyword;
    use crate::value::Function;

    #[test]
    fn it_has_every_word_that_the_compiler_has() {
        let modifiers: Vec<_> = Keyword::ALL.iter().map(|it| it.spelling()).collect();
        let known =
            [(MODIFIERS, &*modifiers), (FUNCTIONS, Function::NAMES), (CURVES, &CurveKind::NAMES)];
        for (words, names) in known {
            names.iter().for_each(|name| assert!(find(words, name).is_some(), "{name}"));
        }
    }
}
