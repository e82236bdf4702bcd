//! Sheets that are written out by hand.

mod exporter;
mod options;

use super::read;
use crate::time::Time;

const HASH: &str =
    r#"{"f 9": {"duration": 100}, "f 10": {"duration": 200}, "f 10": {"duration": 400}}"#;
const ARRAY: &str = r#"[{"duration": 100}, {"duration": 200}, {"duration": 400}]"#;

fn sheet(frames: &str, tag: &str) -> String {
    format!(r#"{{"frames": {frames}, "meta": {{"frameTags": [{{"name": "t", {tag}}}]}}}}"#)
}

/// The frames of the first clip, and its length in seconds.
fn played(bytes: impl AsRef<[u8]>) -> Result<(Vec<u32>, f64), String> {
    let clips = read("hero", bytes.as_ref())?.clips;
    let clip = clips.iter().next().unwrap();
    Ok((clip.frames.iter().map(|frame| frame.index).collect(), clip.length.as_secs()))
}

#[test]
fn tags_play_in_their_direction() {
    for (options, frames, length) in [
        (r#""direction": "forward""#, vec![0, 1, 2], 0.7),
        (r#""direction": "reverse""#, vec![2, 1, 0], 0.7),
        (r#""direction": "pingpong""#, vec![0, 1, 2, 1], 0.9),
        (r#""direction": "pingpong_reverse""#, vec![2, 1, 0, 1], 0.9),
        (r#""repeat": 1.0"#, vec![0, 1, 2], 0.7),
        (r#""repeat": "2""#, vec![0, 1, 2, 0, 1, 2], 1.4),
        (r#""direction": "pingpong", "repeat": 2"#, vec![0, 1, 2, 1, 0], 1.0),
    ] {
        for form in [HASH, ARRAY] {
            let text = sheet(form, &format!(r#""from": 0, "to": 2, {options}"#));
            assert_eq!(played(text), Ok((frames.clone(), length)), "{options}");
        }
    }
    let still = sheet(ARRAY, r#""from": 1, "to": 1, "direction": "pingpong""#);
    assert_eq!(played(still), Ok((vec![1], 0.2)));
}

#[test]
fn a_sheet_without_tags_is_one_clip_named_after_the_file() {
    let clips = read("hero", format!(r#"{{"frames": {HASH}}}"#).as_bytes()).unwrap().clips;
    let frame_at = |seconds| clips.get("hero").unwrap().frame_at(Time::clamped(seconds), false);
    assert_eq!([0.099, 0.1, 0.299, 0.3].map(frame_at), [0, 1, 1, 2].map(Some));
}

fn hash(names: &[&str]) -> String {
    let frame = |(index, name)| format!(r#""{name}": {{"duration": {}}}"#, 100 << index);
    format!("{{{}}}", names.iter().enumerate().map(frame).collect::<Vec<_>>().join(", "))
}

#[test]
fn sorted_keys_go_back_to_the_order_of_their_numbers() {
    let frames = hash(&["r2d2 10.ase", "r2d2 8.ase", "r2d2 9.ase"]);
    assert_eq!(played(sheet(&frames, r#""from": 0, "to": 1"#)), Ok((vec![0, 1], 0.6)));
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (text, fault) in [
        (
            sheet(ARRAY, r#""from": 1, "to": 3"#),
            "`t` goes from frame 1 to 3, but the sheet has 0 to 2",
        ),
        (sheet(ARRAY, r#""from": 0, "to": 2, "repeat": "4000000000""#), "more than 1048576 frames"),
        (sheet(ARRAY, r#""from": 0, "to": 2, "repeat": "often""#), "not a count"),
        (sheet(ARRAY, r#""from": 0, "to": 2, "direction": "up""#), "`up`"),
        (r#"{"frames": [{"duration": -5}]}"#.to_owned(), "frame 0 lasts -5 ms"),
        ("{\"frames\": [\n{}]}".to_owned(), "missing field `duration` at line 2"),
        ("{\"frames\": [\n".to_owned(), "cut short at line 2"),
        (sheet(ARRAY, r#""from": -1, "to": 2"#), "`-1`, expected a whole number from 0 up"),
        (sheet("[{\"duration\": {}}]", ""), "found an object, expected a number"),
        (r#"{"frames": {"a.png": {"rotated": true}}}"#.to_owned(), "TexturePacker"),
        (r#"{"textures": []}"#.to_owned(), "TexturePacker"),
        (sheet(ARRAY, r#""from": 0.5, "to": 2"#), "`0.5`, expected a whole number from 0 up"),
        (r#"{"frames": []}"#.to_owned(), "it has no frames"),
    ] {
        let found = played(text).unwrap_err();
        assert!(found.contains(fault), "{found}");
    }
}

/// Each clip of a sheet as `name 0 1 2`, and its warning. `names` and `tags` have commas between
/// them, and a tag is its name, its first and last frame, and maybe its direction and its count.
fn clips(is_hash: bool, names: &str, tags: &str) -> (String, String) {
    let frames = names.split(", ").map(|name| match is_hash {
        true => format!(r#""{name}": {{"duration": 100}}"#),
        false => format!(r#"{{"filename": "{name}", "duration": 100}}"#),
    });
    let frames = frames.collect::<Vec<_>>().join(", ");
    let frames = if is_hash { format!("{{{frames}}}") } else { format!("[{frames}]") };
    let tags = tags.split(", ").map(|tag| {
        let words: Vec<_> = tag.split(' ').collect();
        let [from, to] = [1, 2].map(|place| words[place].parse::<u64>().unwrap());
        let (direction, repeat) = (words.get(3).unwrap_or(&"forward"), words.get(4));
        serde_json::json!({"name": words[0], "from": from, "to": to, "direction": direction, "repeat": repeat})
    });
    let tags = serde_json::Value::from_iter(tags);
    let text = format!(r#"{{"frames": {frames}, "meta": {{"frameTags": {tags}}}}}"#);
    let asset = read("hero", text.as_bytes()).unwrap();
    let clips = asset.clips.iter().map(|clip| {
        clip.frames.iter().fold(clip.name.to_string(), |text, it| format!("{text} {}", it.index))
    });
    let warning = asset.warning.map(|it| format!("{} ({:?})", it.message, it.help));
    (clips.collect::<Vec<_>>().join(", "), warning.unwrap_or_default())
}

/// Each case has names, tags, the clips, and a part of the warning, which is empty if there is none.
#[track_caller]
fn assert_clips(forms: &[bool], cases: &[[&str; 4]]) {
    for &is_hash in forms {
        for &[names, tags, expected, advice] in cases {
            let (clips, warning) = clips(is_hash, names, tags);
            let is_right = warning.contains(advice) && warning.is_empty() == advice.is_empty();
            assert!(clips == expected && is_right, "{names} / {tags}\n{clips}\n{warning}");
        }
    }
}

#[test]
fn a_tag_inside_a_tag_keeps_its_repeats_and_its_direction() {
    let names = "h 0, h 1, h 2, h 3";
    assert_clips(
        &[true],
        &[
            [names, "a 0 3, b 1 2 forward 2", "a 0 1 2 1 2 3, b 1 2 1 2", ""],
            [names, "a 0 3 reverse, b 1 2 forward 2", "a 3 2 1 2 1 0, b 1 2 1 2", ""],
            [names, "a 0 3, b 0 2 pingpong", "a 0 1 2 1 0 3, b 0 1 2 1", ""],
            [names, "a 0 3, b 1 3 reverse, c 2 2 forward 2", "a 0 3 2 2 1, b 3 2 2 1, c 2 2", ""],
            [names, "a 0 2 pingpong, b 1 1 forward 2", "a 0 1 1 2 1 1, b 1 1", ""],
            [names, "a 0 1, b 0 1 reverse, c 1 2 forward 2", "a 0 1, b 1 0, c 1 2 1 2", ""],
        ],
    );
}

#[test]
fn keys_are_put_in_order_only_where_their_numbers_show_damage() {
    assert_clips(
        &[true],
        &[
            ["bush, tree10, tree2", "a 0 0, b 1 2", "a 0, b 1 2", ""],
            ["tile10, tile2, tile3", "a 0 1", "a 0 1", "as they stand"],
            ["tile10, tile8, tile9", "a 0 1", "a 0 1", "order of their numbers"],
            ["#a 0, #t 0, #t 1", "t 0 1, a 2 2", "t 1 2, a 0", ""],
            ["a 1.ase, a 0.ase, b 0.ase", "t 0 1", "t 0 1", "json-array"],
        ],
    );
}

#[test]
fn sheets_of_other_tools_count_their_own_frames() {
    assert_clips(
        &[true, false],
        &[
            ["a0, a1, b0, b1", "idle 0 1, walk 2 3", "idle 0 1, walk 2 3", ""],
            [
                "a0, a1, b0, b1",
                "walk 2 3, idle 0 1, all 0 3",
                "walk 2 3, idle 0 1, all 0 1 2 3",
                "",
            ],
            [
                "idle_1, idle_2, walk_1",
                "idle 0 1, walk 2 2, all 0 2",
                "idle 0 1, walk 2, all 0 1 2",
                "",
            ],
            ["f001, f002, f003", "a 1 2", "a 1 2", ""],
            ["f10, f20, f30", "a 1 2", "a 1 2", ""],
            ["sun, moon, star, sky", "a 1 2", "a 1 2", ""],
        ],
    );
}

#[test]
fn names_that_could_mislead() {
    assert_clips(
        &[true, false],
        &[
            ["walk 0.ase, walk 1.ase, walk 2.ase", "idle 0 0, walk 1 2", "idle 0, walk 1 2", ""],
            ["r2 #a1.ase, r2 #a2.ase", "a1 3 3, a2 5 5", "a1 0, a2 1", ""],
            ["t1.ase, t2.ase", "a 0 0, b 0 0", "a 0, b 1", "--tagname-format"],
            ["h 1.ase, h 2.ase", "a 1 2", "a 0 1", ""],
            ["h 0.ase, h 2.ase, h 3.ase", "a 0 3", "a 0 1 2", "--ignore-empty"],
            ["h 0.ase, h 1.ase", "a 0 1, b 2 3", "a 0 1", "--frame-range"],
            ["h #a 0.ase, h #a 1.ase", "a 2 3, b 3 3, c 4 5", "a 0 1, b 1", "--tag"],
            ["h (Layer 1).ase, h (Layer 2).ase", "a 0 0", "a 0", "--split-layers"],
            ["h 0.ase, h 0.ase, h 1.ase, h 1.ase", "a 0 1", "a 0 2", "--split-grid"],
            ["a 0.ase, a 1.ase, b 0.ase, b 1.ase", "t 0 1", "t 0 1", "--tagname-format"],
            ["a 0.ase, a 1.ase, b 0.ase, b 1.ase", "b-t 0 1", "b-t 2 3", ""],
            [
                "ant s 0, ant m 1, bee 0 0, bee 1 1, fog",
                "ant-s 0 0, ant-m 1 1, bee-0 0 0, bee-1 1 1, fog 0 0",
                "ant-s 0, ant-m 1, bee-0 2, bee-1 3, fog 4",
                "",
            ],
            [
                "a_run_0, a_run_1, a_run_2, b_hop_0, b_hop_1",
                "a_run 0 2, b_hop 0 1 reverse",
                "a_run 0 1 2, b_hop 4 3",
                "",
            ],
            ["0, 1, 2", "a 0 1, b 2 4", "b 0 1 2", "taken to be those of the tag `b`"],
            ["h 0, h 1", "a 0 4294967295", "a 0 1", "lacks frames"],
        ],
    );
}

#[test]
fn some_old_releases_moved_their_tags_over_empty_frames() {
    let frames = hash(&["h 0.ase", "h 2.ase", "h 3.ase", "h 4.ase"]);
    let text = |version| {
        let meta = format!(r#""meta": {{"version": "{version}", "#);
        sheet(&frames, r#""from": 2, "to": 3"#).replace(r#""meta": {"#, &meta)
    };
    assert_eq!(played(text("1.2.25-x64")).unwrap().0, [2, 3]);
    assert_eq!(played(text("1.2.40")).unwrap().0, [1, 2]);
}
