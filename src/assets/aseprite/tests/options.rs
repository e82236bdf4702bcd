//! Random sprites, exported with each mixture of options.

use fastrand::Rng;

use super::exporter::{Options, duration, export, sprites};
use crate::assets::aseprite::read;
use crate::time::Time;

const FILENAME_FORMATS: [&str; 8] = [
    "{frame}",
    "{title}_{frame001}",
    "{title} {layer} {frame}",
    "{frame} {title}",
    "{tag}",
    "{tag}{tagframe}",
    "{title}/{tag}/{frame001}.png",
    "{title}_{tag}_{layer}_{tagframe}",
];

#[derive(Debug, PartialEq)]
enum Verdict {
    Right,
    RightWithWarning,
    WrongWithWarning,
    SilentlyWrong,
}

/// Exports sprites with the options that `choose` gives, and reads them back.
fn trials(choose: impl Fn(&mut Rng) -> (usize, Options)) -> Vec<(Verdict, bool, String)> {
    let trial = |seed| {
        let rng = &mut Rng::with_seed(seed);
        let (count, options) = choose(rng);
        let export = export(&sprites(rng, count), &options);
        let asset = read("sheet", export.json.as_bytes());
        if export.clips.is_empty() {
            return None;
        }
        let context = format!("seed {seed}: {options:?}\n{}", export.json);
        let asset = match asset {
            Ok(asset) => asset,
            Err(fault) if fault.contains("`--") => {
                return Some((Verdict::WrongWithWarning, false, context));
            }
            Err(fault) => panic!("{fault}\n{context}"),
        };
        let indices = asset.clips.iter().map(|clip| {
            let indices: Vec<_> = clip.frames.iter().map(|frame| frame.index).collect();
            let length = indices.iter().map(|&index| f64::from(duration(index))).sum::<f64>();
            assert_eq!(clip.length, Time::clamped(length / 1000.0));
            indices
        });
        let is_right = indices.eq(export.clips);
        let is_whole = export.is_complete && !options.split_layers;
        let verdict = match &asset.warning {
            Some(_) if is_right => Verdict::RightWithWarning,
            Some(_) => Verdict::WrongWithWarning,
            None if is_right && is_whole => Verdict::Right,
            None => Verdict::SilentlyWrong,
        };
        Some((verdict, is_whole, format!("{context}\n{:?}", asset.warning)))
    };
    (0..300).filter_map(trial).collect()
}

fn any_options(rng: &mut Rng) -> Options {
    Options {
        is_hash: rng.bool(),
        ignore_empty: rng.u8(..3) == 0,
        split_tags: rng.bool(),
        split_layers: rng.u8(..4) == 0,
        only_tag: (rng.u8(..5) == 0).then(|| rng.usize(..8)),
        filename_format: None,
        tagname_format: rng.choice([None, Some("{title}-{tag}"), Some("{tag}_{title}")]).unwrap(),
    }
}

#[track_caller]
fn assert_none(trials: &[(Verdict, bool, String)], is_bad: impl Fn(&Verdict, bool) -> bool) {
    let mut bad: Vec<_> = trials.iter().filter(|it| is_bad(&it.0, it.1)).collect();
    bad.sort_by_key(|(.., context)| context.len());
    let shortest =
        bad.iter().take(4).map(|(verdict, _, context)| format!("{verdict:?}, {context}\n"));
    assert!(bad.is_empty(), "{} trials failed\n{}", bad.len(), shortest.collect::<String>());
}

#[test]
fn one_sprite_plays_the_right_frames_and_warns_only_of_what_is_missing() {
    let mut trials = trials(|rng| (1, any_options(rng)));
    // With its first frame left out, a sheet can look just as if it had `{frame1}`.
    trials.retain(|(.., context)| !context.contains("may or may not count"));
    assert_none(&trials, |verdict, is_whole| {
        *verdict != if is_whole { Verdict::Right } else { Verdict::RightWithWarning }
    });
}

#[test]
fn several_sprites_are_certain_with_the_options_that_the_warning_names() {
    let trials = trials(|rng| {
        let split_tags = rng.bool();
        let tagname_format = (!split_tags || rng.bool()).then_some("{title}-{tag}");
        (3, Options { is_hash: rng.bool(), split_tags, tagname_format, ..Options::default() })
    });
    assert_none(&trials, |verdict, _| *verdict != Verdict::Right);
}

#[test]
fn the_likeliest_reading_of_several_sprites_is_nearly_always_right() {
    let trials = trials(|rng| (3, Options { is_hash: rng.bool(), ..Options::default() }));
    let wrong = trials.iter().filter(|it| it.0 == Verdict::WrongWithWarning).count();

    assert!(wrong * 25 < trials.len(), "{wrong} were wrong");
}

#[test]
fn no_mixture_of_options_goes_silently_wrong() {
    let trials = trials(|rng| (rng.usize(1..=3), any_options(rng)));
    assert_none(&trials, |verdict, _| *verdict == Verdict::SilentlyWrong);
}

#[test]
fn no_filename_format_goes_silently_wrong() {
    let trials = trials(|rng| {
        let filename_format = rng.choice(FILENAME_FORMATS);
        // Other names can hide a layer or a missing frame so well that no reader could tell.
        let options = Options { ignore_empty: false, split_layers: false, ..any_options(rng) };
        let sprites = if options.only_tag.is_some() { 1 } else { rng.usize(1..=3) };
        (sprites, Options { filename_format, ..options })
    });
    assert_none(&trials, |verdict, _| *verdict == Verdict::SilentlyWrong);
}

#[test]
fn one_whole_sprite_is_right_in_any_filename_format() {
    let trials = trials(|rng| {
        (1, Options { filename_format: rng.choice(FILENAME_FORMATS), ..Options::default() })
    });
    assert_none(&trials, |verdict, _| *verdict != Verdict::Right);
}
