//! Runs everything that the tables of `docs/porting.md` offer.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use animscript::{Actor, ClipRequest, Ending, Error, EventKind, Runtime, Script, ShownClip, Time};

const PAGE: &str = include_str!("../docs/porting.md");

fn declarations() -> &'static str {
    PAGE.split("```").nth(1).and_then(|block| block.strip_prefix("anim\n")).unwrap()
}

/// The code in the middle columns: the Rust, and the script.
fn snippets() -> (BTreeSet<&'static str>, BTreeSet<&'static str>) {
    let rows = PAGE.lines().filter(|line| line.starts_with("| "));
    let cells = rows.map(|row| row.split('|').nth(2).unwrap().trim());
    cells
        .filter(|&cell| cell != "animscript")
        .inspect(|cell| assert!(cell.starts_with('`'), "this is not code: {cell}"))
        .flat_map(|cell| cell.split('`').skip(1).step_by(2))
        .partition(|code| code.starts_with("runtime."))
}

fn values(runtime: &Runtime, actor: Actor) -> BTreeMap<String, String> {
    let cast = runtime.cast(actor).unwrap().map(|member| {
        let index = member.index.map(|index| format!("[{index}]")).unwrap_or_default();
        (format!("{}{index}.", member.name), member.actor)
    });
    let mut values = BTreeMap::new();
    for (prefix, actor) in cast.chain([(String::new(), actor)]) {
        for name in runtime.properties(actor).unwrap() {
            let value = runtime.value(actor, name).unwrap();
            let shown = value.components().map_or(value.to_string(), |it| format!("{it:.2?}"));
            values.insert(format!("{prefix}{name}"), shown);
        }
    }
    values
}

/// The clips that show, unless that is just one in full on track 0.
fn mixed_clips(runtime: &Runtime, actor: Actor) -> Vec<String> {
    let is_mixed = runtime.clips(actor).unwrap().any(|clip| clip.weight < 1.0 || clip.track > 0);
    let describe = |ShownClip { track, name, time, weight, mask, additive, .. }| {
        let mask = mask.map(|bone| format!(" below {bone}")).unwrap_or_default();
        let verb = if additive { "adds" } else { "shows" };
        format!("{track} {verb} {name} {:.2} ×{weight:.2}{mask}", time.as_secs())
    };
    runtime.clips(actor).unwrap().filter(|_| is_mixed).map(describe).collect()
}

/// What a script does for a player who hovers from 0.5 s to 1.25 s, and clicks at both times.
fn story(code: &str) -> Result<String, Error> {
    let script = Script::compile("row.anim", &format!("{}{code}", declarations()))?;
    assert_eq!(script.warnings(), [], "{code}");
    let mut runtime = Runtime::new();
    let actor = runtime.add_actor();
    runtime.start(&script.main()?, actor)?;

    let (mut story, mut before) = (String::new(), values(&runtime, actor));
    for (time, hovered) in
        [(0.25, None), (0.5, Some(true)), (1.25, Some(false)), (1.75, None), (5.0, None)]
    {
        runtime.tick(time - runtime.now().as_secs())?;
        let mut news: Vec<_> = (runtime.drain_events())
            .filter_map(|event| match event.kind {
                EventKind::Emit { name, args, .. } => Some(format!("emit {name}{args:?}")),
                EventKind::Print { text, .. } => Some(format!("print {text}")),
                EventKind::Clip { name, .. } => Some(format!("play {name}")),
                EventKind::Window { name, open, .. } => Some(format!("window {name} {open}")),
                EventKind::Diagnostic(diagnostic) => panic!("{code}: {diagnostic:?}"),
                _ => None,
            })
            .collect();
        let now = values(&runtime, actor);
        let changes = now.iter().filter(|&(name, value)| before.get(name) != Some(value));
        news.extend(changes.map(|(name, value)| format!("{name} {value}")));
        news.extend(mixed_clips(&runtime, actor));
        if !news.is_empty() {
            write!(story, "\n    by {time}: {}", news.join(", ")).unwrap();
        }
        if let Some(hovered) = hovered {
            runtime.set_value(actor, "hovered", hovered)?;
            runtime.set_value(actor, "velocity", u32::from(hovered))?;
            runtime.signal(actor, "click", &[])?;
        }
        before = values(&runtime, actor);
    }
    assert!(!story.is_empty(), "`{code}` does nothing");
    Ok(story)
}

#[test]
fn the_script_rows() {
    let stories = snippets().1.into_iter().map(|code| code.to_owned() + &*story(code).expect(code));
    insta::assert_snapshot!(stories.collect::<Vec<_>>().join("\n"));
}

#[test]
fn the_rust_rows() -> Result<(), Error> {
    let open = Script::compile("row.anim", declarations())?.anim("open")?;
    let mut tested = BTreeSet::new();
    let squeezed = |code: &str| code.split_whitespace().collect::<String>();
    let (mut runtime, mut actor, mut playback);

    // Each row starts with `open` halfway and `walk` playing. Its check may name its result.
    macro_rules! rows {
        ($($code:expr => |$result:pat_param| $check:expr;)*) => {$(
            runtime = Runtime::new();
            actor = runtime.add_actor();
            playback = runtime.timeline(&open, actor).forward()?.unwrap();
            runtime.watch(runtime.existing_property::<f32>(actor, "x")?, 0)?;
            runtime.play_clip(actor, "walk")?;
            runtime.tick(0.5)?;
            assert!(runtime.is_running(playback));
            #[allow(clippy::let_unit_value, reason = "some rows give nothing")]
            let $result = $code;
            assert!($check, "{}", stringify!($code));
            tested.insert(squeezed(stringify!($code)));
        )*};
    }
    macro_rules! x_after {
        ($seconds:expr) => {{
            runtime.tick($seconds)?;
            runtime.value(actor, "x")?.as_number().unwrap()
        }};
    }
    macro_rules! clip_after {
        ($seconds:expr) => {{
            runtime.tick($seconds)?;
            runtime.clips(actor)?.next().map(|clip| (clip.name, clip.time.as_secs()))
        }};
    }

    rows! {
        runtime.start(&open, actor) => |_| x_after!(0.25) == 25.0;
        runtime.timeline(&open, actor).forward() => |it| it?.is_some() && x_after!(0.25) == 75.0;
        runtime.timeline(&open, actor).reverse() => |_| x_after!(0.25) == 25.0;
        runtime.timeline(&open, actor).toggle() => |_| x_after!(0.25) == 25.0;
        runtime.timeline(&open, actor).reset() => |_| x_after!(0.25) == 0.0;
        runtime.timeline(&open, actor).seek(0.25) => |_| x_after!(0.0) == 25.0;
        runtime.timeline(&open, actor).seek_progress(0.75) => |_| x_after!(0.0) == 75.0;
        runtime.timeline(&open, actor).progress() => |it| it == 0.5;
        runtime.timeline(&open, actor).is_reversing() => |it| !it;
        runtime.timeline(&open, actor).length() => |it| it == Some(Time::SECOND);
        runtime.skip(playback) => |_| x_after!(0.0) == 100.0;
        runtime.stop(playback) => |_| x_after!(0.25) == 50.0 && !runtime.is_running(playback);
        runtime.pause(playback) => |_| x_after!(0.25) == 50.0 && runtime.is_running(playback);
        runtime.resume(playback) => |it| it.is_ok() && x_after!(0.25) == 75.0;
        runtime.is_running(playback) => |it| it;
        runtime.set_speed(playback, 2.0) => |_| x_after!(0.125) == 75.0;
        runtime.set_time_scale(0.5) => |_| x_after!(0.5) == 75.0;
        runtime.remove_actor(actor) => |_| !runtime.is_running(playback);
        runtime.changed::<f32>() => |it| it.map(|change| change.value()).eq([50.0]);
        runtime.save() => |it| Runtime::new().load(&it).is_ok();
        runtime.clips(actor) => |it| it?.map(|clip| clip.name).eq(["walk"]);
        runtime.play_clip(actor, "jump") => |_| clip_after!(0.25) == Some(("jump", 0.25));
        runtime.queue_clip(actor, "attack", 0.5) => |_| clip_after!(1.25) == Some(("attack", 0.25));
        runtime.release_clip(actor, 0) => |_| clip_after!(0.0).is_none();
        runtime.stop_all() => |_| x_after!(0.25) == 50.0 && runtime.is_idle();
        runtime.stop_all_on(actor) => |_| x_after!(0.25) == 50.0 && runtime.is_idle();
        runtime.stop_anim(actor, "open") => |_| x_after!(0.25) == 50.0 && !runtime.is_idle();
        runtime.is_playing(actor, "open") => |it| it?;
        runtime.ended(playback) => |it| x_after!(0.5) == 100.0 && it.ending() == Some(Ending::Finished);
        runtime.set_value(actor, "velocity", 2) => |_| runtime.value(actor, "velocity")? == 2.into();
        runtime.signal(actor, "click", &[]) => |it| it.is_ok() && runtime.next_due() == Some(runtime.now());
        runtime.set_actor_speed(actor, 0.5) => |_| clip_after!(0.5) == Some(("walk", 0.75));
        runtime.watch_clips(actor)
            => |_| x_after!(0.25) == 75.0 && runtime.drain_played_clips(actor)?.count() == 1;
        runtime.play_clip(actor, ClipRequest::new("jump").fade(0.5))
            => |_| x_after!(0.25) == 75.0 && runtime.clips(actor)?.map(|it| it.weight).eq([0.5; 2]);
        runtime.set_base_clip(actor, ClipRequest::new("walk").speed(2.0))
            => |_| clip_after!(0.75) == Some(("walk", 0.5));
    }
    assert_eq!(tested, snippets().0.into_iter().map(squeezed).collect());
    Ok(())
}

#[test]
fn the_card_hand_is_the_examples_and_no_longer_than_in_dotween() {
    let steps = |language: &str| -> Vec<Vec<&str>> {
        let block = PAGE.split("```").find_map(|block| block.strip_prefix(language)).unwrap();
        block
            .trim()
            .split("\n\n")
            .map(|step| step.lines().skip(1).map(str::trim).collect())
            .collect()
    };
    let (ours, theirs) = (steps("rust\n"), steps("csharp\n"));
    let example: Vec<_> = include_str!("../examples/cards.rs").lines().map(str::trim).collect();
    assert_eq!((ours.len(), theirs.len()), (5, 5));
    for (ours, theirs) in ours.iter().zip(&theirs) {
        assert!(example.windows(ours.len()).any(|lines| lines == ours), "{ours:?}");
        assert!(ours.len() <= theirs.len(), "{ours:?}");
    }
    assert!(ours.concat().concat().len() <= theirs.concat().concat().len());
}
