//! What a recording keeps of a run that is too large for it.

use animscript::Script;
use animscript::studio::recording::Recording;
use animscript::studio::scenario::Scenario;
use animscript::studio::simulation::{Plan, Sampling};
use animscript::studio::{Recorder, Result, RunSize};

fn plan(source: &str) -> Plan {
    Scenario::default().plan(Some(&Script::compile("a.anim", source).unwrap())).unwrap()
}

fn record(recorder: Recorder, source: &str) -> Result<Recording> {
    recorder.record(&plan(source), &Sampling::Ticks(1.0))
}

#[test]
fn a_frame_has_room_only_for_the_statements_that_are_lit() {
    let room =
        |recorder, source: &str| record(recorder, source).unwrap().frames[0].statements.capacity();
    let crowd = "actor crowd[1000]; for one in crowd stagger 0 { tween one.x to 1 }";
    assert_eq!(room(Recorder::default(), crowd), 0);
    assert!(matches!(room(Recorder::with_statements(), crowd), 1..=2));
    assert_eq!(room(Recorder::with_statements(), &"fork wait 1\n".repeat(600)), 500);
}

#[test]
fn long_texts_that_keep_changing_are_refused() {
    let long = format!("const long = \"{}\"", "a".repeat(60_000));
    let steady = format!("{long}; set text = long; wait 1200");
    assert_eq!(record(Recorder::default(), &steady).unwrap().frames.len(), 1_201);

    let changing = format!("{long}; for i in 0..1200 {{ set text = long + i; wait 1 }}");
    assert_eq!(
        record(Recorder::default(), &changing).err().unwrap().to_string(),
        "by 1118 s, the run's texts are more than the 64 MiB that can be recorded; shorten them \
         or the run"
    );
}

#[test]
fn a_long_name_counts_as_a_text_of_each_frame() {
    let source = format!("clip a 1200; play a mask \"{}\"", "a".repeat(60_000));
    let refusal = record(Recorder::default(), &source).err().unwrap().to_string();
    assert!(refusal.starts_with("by 1118 s, the run's texts"), "{refusal}");
}

#[test]
fn each_upper_track_adds_to_the_size_of_a_frame() {
    let values = |source| RunSize::of(&plan(source)).unwrap().values;
    assert_eq!(values("clip a 1; play a"), 1);
    assert_eq!(
        values("clip a 1; wait 1; play a track 1; play a track 2; play a track 1; wait 1"),
        3
    );
}

#[test]
fn the_actors_and_properties_that_are_left_out_are_told_of() {
    let properties: String = (0..70).map(|index| format!("set p{index} = 1\n")).collect();
    let recording =
        record(Recorder::default(), &format!("actor crowd[256]\n{properties}")).unwrap();
    let expected =
        ["1 more actor not shown", "an actor shows its first 64 properties; 6 more not shown"];
    assert_eq!(Vec::from_iter(recording.warnings()), expected);
}
