//! The tutorial's scripts and commands work, and do what its text says.

#[path = "support/folder.rs"]
#[expect(dead_code, reason = "other tests use the rest")]
mod folder;
#[path = "support/preview.rs"]
mod preview;

use std::path::Path;
use std::{env, fs};

use folder::Folder;
use preview::Preview;
use serde_json::{Value, json};

const PAGE: &str = include_str!("../docs/tutorial.md");

/// The language and the text of each fenced block.
fn blocks(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// A numbered step, with its script saved as the reader would save it.
struct Step {
    text: &'static str,
    folder: Folder,
}

impl Step {
    fn new(number: usize) -> Self {
        let text = PAGE.split("\n## ").find(|it| it.starts_with(&format!("{number}. "))).unwrap();
        let (_, script) = blocks(text).find(|(language, _)| language.starts_with("anim")).unwrap();
        Self { text, folder: Folder::with_script("").with("first.anim", script) }
    }

    /// Ties a test to the words that it checks, so that neither changes alone.
    #[track_caller]
    fn says(&self, claim: &str) {
        assert!(self.text.replace('\n', " ").contains(claim), "the step no longer says: {claim}");
    }

    fn commands(&self) -> impl Iterator<Item = &'static str> {
        let shell = blocks(self.text).filter(|&(language, _)| language == "sh");
        shell.flat_map(|(_, text)| text.lines()).map(|it| it.strip_prefix("animscript ").unwrap())
    }

    fn records(&self, kind: &str, flags: &str) -> Vec<Value> {
        let lines = self.folder.stdout(&format!("run first.anim --format jsonl {flags}"));
        let records = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        records.filter(|record| record["type"] == kind).collect()
    }

    /// A field of each record of one kind.
    fn column(&self, kind: &str, field: &str, flags: &str) -> Value {
        self.records(kind, flags).iter().map(|record| record[field].clone()).collect()
    }

    /// A number of each sample, to two decimals. `position/0` is the x of a position.
    fn samples(&self, property: &str, flags: &str) -> Vec<f64> {
        let number = |sample: &Value| sample["values"].pointer(&format!("/{property}"))?.as_f64();
        let rounded = |sample| (number(sample).expect(property) * 100.0).round() / 100.0;
        self.records("sample", flags).iter().map(rounded).collect()
    }

    /// Runs the step's commands, and compares the picture that they make with the one shown.
    fn makes(&self, picture: &str) {
        for command in self.commands() {
            self.folder.stdout(command);
        }
        let made = fs::read(self.folder.path().join(picture)).unwrap();
        let shown = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(picture);
        if env::var_os("ANIMSCRIPT_UPDATE_PICTURES").is_some() {
            fs::write(&shown, &made).unwrap();
        }
        assert!(PAGE.contains(&format!("]({picture})")));
        let shown = fs::read(shown).unwrap();
        assert!(outline(&made) == outline(&shown), "set ANIMSCRIPT_UPDATE_PICTURES for {picture}");
    }
}

/// An SVG's lines, or a GIF's size and length: its pixels may differ between processors.
fn outline(picture: &[u8]) -> Vec<String> {
    let Ok(mut gif) = gif::DecodeOptions::new().read_info(picture) else {
        return str::from_utf8(picture).unwrap().lines().map(str::to_owned).collect();
    };
    let mut length = 0;
    while let Some(frame) = gif.next_frame_info().unwrap() {
        length += frame.delay;
    }
    [gif.width(), gif.height(), length].map(|number| number.to_string()).into()
}

#[test]
fn the_block_slides_and_then_turns() {
    let step = Step::new(1);
    step.says("slides to the right for a second, and then makes a quarter turn");
    assert_eq!(step.samples("self.position/0", "--at 0,0.5,1,1.5"), [0.0, 100.0, 200.0, 200.0]);
    assert_eq!(step.samples("self.rotation", "--at 1,1.5"), [0.0, 90.0]);

    let arguments = step.commands().next().unwrap().strip_prefix("preview ").unwrap();
    let preview = Preview::start(&step.folder, arguments);
    assert_eq!(preview::client().get(&preview.address).call().unwrap().status(), 200);
}

#[test]
fn the_ease_overshoots() {
    let step = Step::new(2);
    step.says("turns as it goes, overshoots to 220 and settles on 200");
    let xs = step.samples("self.position/0", "");
    assert_eq!(xs.iter().copied().fold(0.0, f64::max).round(), 220.0);
    assert_eq!(xs.last(), Some(&200.0));
    assert_eq!(step.samples("self.rotation", "--at 0.5"), [90.0]);

    let eases = step.folder.stdout(step.commands().next().unwrap());
    for ease in ["BounceOut", "ElasticOut", "SineInOut"] {
        step.says(ease);
        assert!(eases.contains(ease));
    }
}

#[test]
fn the_mistake_gets_the_message_that_is_quoted() {
    let step = Step::new(3);
    let [check, explain] = step.commands().collect::<Vec<_>>().try_into().unwrap();
    let checked = step.folder.command(&format!("{check} --format jsonl")).output().unwrap();
    let error: Value = serde_json::from_slice(&checked.stdout).unwrap();
    let [code, message, help] = ["code", "message", "help"].map(|it| error[it].as_str().unwrap());
    step.says(&format!("{message} {help}"));
    step.says(&format!("here `{code}`"));
    assert!(step.folder.stdout(explain).contains(code));
}

#[test]
fn the_button_answers_the_player() {
    let step = Step::new(4);
    step.says("Nothing moves yet");
    assert!(step.samples("self.scale", "").iter().all(|&scale| scale == 1.0));

    step.says("grows and turns orange, then dips and wobbles at the click");
    let inputs = "--set 0.5:hovered=true --signal 1:click --at 0.5,0.9,1.05,1.15,2";
    let scale = step.samples("self.scale", inputs);
    assert_eq!([scale[0], scale[1], scale[4]], [1.0, 1.2, 1.2]);
    assert!(scale[2] < 1.1 && scale[3] > 1.2, "{scale:?}");
    assert_eq!(step.samples("self.color/0", inputs)[..2], [0.3, 0.96]);

    step.says("it never pops, even if the mouse leaves halfway");
    let scale = step.samples("self.scale", "--set 0.5:hovered=true --set 0.57:hovered=false");
    assert!(scale.iter().any(|&it| it > 1.1) && scale.last() == Some(&1.0));
    assert!(scale.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.06), "{scale:?}");
}

#[test]
fn the_character_hops_twice() {
    let step = Step::new(5);
    step.says("squashes, hops, rests, and hops higher");
    assert_eq!(step.samples("self.scale/1", "--at 0.2"), [0.7]);
    assert_eq!(step.samples("self.position/1", "--at 0.5,1.5,2.2,2.5"), [-40.0, 0.0, -90.0, 0.0]);
    let clips = json!(["crouch", "jump", "idle", "crouch", "jump", "idle"]);
    assert_eq!(step.column("clip", "clip", ""), clips);

    step.says("`landed` comes at 0.8 s and at 2.5 s, at any frame rate");
    for flags in ["--fps 7", "--fps 144"] {
        assert_eq!(step.column("emit", "t", flags), json!([0.8, 2.5]));
    }
    step.makes("tutorial.svg");
}

#[test]
fn the_button_makes_the_hero_jump() {
    let step = Step::new(6);
    step.says("Click again while it is in the air: the button wobbles, but the jump goes on");
    let clicks = "--signal 1:click --signal 1.45:click --signal 3:click";
    let at = format!("{clicks} --at 1.5");
    assert_eq!(step.samples("hero.position/1", &at), [-90.0]);
    assert_eq!(step.samples("hero.rotation", &at), [180.0]);
    assert!(step.samples("self.scale/0", &at)[0] < 0.9);
    assert_eq!(step.column("emit", "t", clicks), json!([1.8, 3.8]));

    step.makes("tutorial.gif");
    let page = fs::read_to_string(step.folder.path().join("first.html")).unwrap();
    assert!(page.contains("somersault"));
}
