//! How long the language server keeps a person waiting in a long script. The real program is timed
//! over the real protocol, from sending a keystroke's new text to having read the answer.

#[path = "../tests/lsp/client.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod client;
#[path = "../tests/support/folder.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod folder;

use std::thread;
use std::time::{Duration, Instant};

use client::{Editor, list};

const KEYSTROKES: usize = 40;
/// A fast typist's. With none, an answer may queue behind the diagnostics of the keystroke before.
const PAUSE: Duration = Duration::from_millis(80);

/// Twenty lines, in which `NTH` stands for a number.
const SECTION: &str = r#"// Enemy NTH, 敌人 😀.
prop hp_NTH = 100
clip attack_NTH 0.6 { mark hit_NTH at 0.25 }
actor enemy_NTH { prop position = (NTH, 0); clip idle 2 }
anim strike_NTH(power, tint = #f80) {
    let reach = clamp(power * 2, 10, 80)
    parallel {
        play attack_NTH fade 0.1
        tween enemy_NTH.position.x by reach, color to tint over 0.3 ease BackOut
        at 0.25 shake scale by 0.2 over 0.2
    }
    wait for hit_NTH timeout 1 else { emit missed(power) }
    tween alpha from 1 to 0.5 over 0.1 pingpong 2 on finish { set("hp_NTH", get("hp_NTH") - power) }
}
anim guard_NTH {
    states {
        if hp_NTH > 50 { run strike_NTH(12) }
        default { spring rotation to 90 damping 12 }
    }
}
"#;

/// What a request is called, what is being typed, and how the answer is awaited and checked.
type Case = (&'static str, &'static str, fn(&mut Editor, &str));

const CASES: [Case; 5] = [
    ("completion of a value", "tween alpha to hp‸", |editor, text| offers(editor, text, "hp_0")),
    ("completion of an ease", "tween alpha to 1 ease ‸", |editor, text| {
        offers(editor, text, "BounceOut");
    }),
    ("diagnostics, no errors", "wait 1", |editor, text| {
        assert_eq!(editor.check("a.anim", text), [""; 0]);
    }),
    ("diagnostics, half written", "run strike_x(1); tween alpha to", |editor, text| {
        assert_eq!(editor.check("a.anim", text).len(), 2);
    }),
    ("hover", "run str‸ike_0(1)", |editor, text| {
        assert!(editor.ask("hover", text)["contents"].to_string().contains("anim strike_0"));
    }),
];

fn offers(editor: &mut Editor, text: &str, label: &str) {
    assert!(list(&editor.ask("completion", text)).iter().any(|item| item["label"] == label));
}

fn main() {
    let script: String = (0..100).map(|nth| SECTION.replace("NTH", &nth.to_string())).collect();
    println!(
        "{} lines, {} kB; {KEYSTROKES} keystrokes",
        script.lines().count(),
        script.len() / 1000
    );
    println!("{:28}{:>10}{:>10}{:>10}", "ms", "median", "90%", "slowest");
    for (name, typed, answer) in CASES {
        let mut editor = Editor::new();
        let keystroke = |count| {
            // No two texts are alike, so no answer can be remembered.
            let text = format!("{script}wait {count}\n{typed}");
            thread::sleep(PAUSE);
            let start = Instant::now();
            answer(&mut editor, &text);
            start.elapsed().as_secs_f64() * 1e3
        };
        let mut times: Vec<_> = (0..KEYSTROKES).map(keystroke).collect();
        times.sort_by(f64::total_cmp);
        let [median, most, all] = [50, 90, 100].map(|share| times[KEYSTROKES * share / 100 - 1]);
        println!("{name:28}{median:10.1}{most:10.1}{all:10.1}");
    }
}
