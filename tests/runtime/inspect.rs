//! Seeing why. `tests/promises` checks that looking changes nothing.

use animscript::inspect::{Verdict, Wait};
use animscript::{Animation, Color, Ease, Error, Runtime, Spring, Time, Tween};

use crate::Scene;

impl Scene {
    fn report(&self) -> String {
        self.runtime.inspect(self.actor).unwrap().to_string()
    }

    /// Those of the first `states`.
    fn verdicts(&self) -> Vec<Verdict> {
        let chains = self.runtime.inspect_playback(self.playback).unwrap().chains;
        chains
            .iter()
            .find(|it| !it.arms.is_empty())
            .unwrap()
            .arms
            .iter()
            .map(|it| it.verdict)
            .collect()
    }

    fn send(&mut self, signal: &str) -> &mut Self {
        self.runtime.signal(self.actor, signal, &[]).unwrap();
        self.runtime.tick(0.0).unwrap();
        self
    }
}

#[test]
fn every_kind_of_wait() {
    let mut scene = Scene::new(
        r#"prop keys = 1; prop name = "a"; clip creak 2
actor door; actor coins[3]
anim open { tween y from 0 to 8 over 4 }
anim knock(times) { wait until keys > times and name == "b" or playing(open) and keys < 0 }
signal coins[1].landed delay 0.25
fork wait forever
fork forward open
fork run door.knock(2)
at 3 emit late
when poke if keys > 0 { wait 1 }
parallel {
    wait for coins.landed
    wait for go timeout 2 else { emit gone }
    tween position.x to 10,
        color to #f00 over 3
    tween alpha to 0 over 2
    set alpha = 0.5 delay 0.5
    shake position by (0, 0) over 5
    tween angle by 90 loop
    play creak track 2
    emit soon delay 2.5
}"#,
    );
    let before_tick = scene.report();
    scene.at(0.5);
    let coin = scene.runtime.cast(scene.actor).unwrap().nth(2).unwrap().actor;
    scene.runtime.signal(coin, "landed", &[]).unwrap();
    scene
        .runtime
        .queue_clip(scene.actor, animscript::ClipRequest::new("creak").track(2), 0.0)
        .unwrap();
    scene.at(1.0);
    scene.runtime.set_speed(scene.playback, 0.1).unwrap();
    scene.runtime.pause(scene.playback).unwrap();
    let report = scene.report();
    insta::assert_snapshot!(format!("{before_tick}\n\n{report}"));
    assert_eq!(scene.through_a_save().report(), report);

    let chains = scene.runtime.inspect_playback(scene.playback).unwrap().chains;
    let open: Vec<_> =
        chains.iter().filter(|it| it.wait.may_never_end()).map(|it| it.place.line).collect();
    assert_eq!(open, [12, 10, 6, 4]);
    let guests = scene.runtime.inspect(scene.other()).unwrap().playbacks;
    assert!(guests.iter().map(|it| it.playback).eq([scene.playback]));
}

const KNIGHT: &str = "prop pace = 0; prop hp = 3; prop airborne = false
clip idle 2; clip walk 1; clip sprint 0.5; clip fall 1; clip chop 1; clip hit 1
blend move by abs(pace) { walk at 1; sprint at 3 }
base { fall if airborne; move fade 0.1 if pace != 0; idle }
states {
    default { wait forever }
    if hp <= 0 final priority 2 { play hit hold; wait 9 }
    if pace > 1 { tween lean to 10 }
    if pace > 0 { tween lean to 5 }
    when attack if not airborne { play chop }
    when hurt priority 1 { freeze 0.5; play hit }
}";

#[test]
fn a_character_says_which_arm_and_rule_hold_and_why_the_others_do_not() {
    use Verdict::{Behind, False, Holds, Listening, Next, Refused};
    let (mut scene, mut story) = (Scene::new(KNIGHT), Vec::new());
    assert_eq!(scene.at(1.0).verdicts(), [Holds, False, False, False, Listening, Listening]);
    scene.runtime.set_value(scene.actor, "pace", -2.5).unwrap();
    story.push(scene.report());
    scene.runtime.set_value(scene.actor, "pace", 2.5).unwrap();
    assert_eq!(scene.verdicts(), [Holds, False, Next, Behind, Listening, Listening]);
    assert_eq!(scene.at(1.5).verdicts(), [Behind, False, Holds, Behind, Listening, Listening]);
    story.push(scene.report());
    assert_eq!(scene.send("attack").verdicts(), [Behind, False, Refused, Behind, Holds, Listening]);
    assert_eq!(scene.send("hurt").verdicts(), [Behind, False, Refused, Behind, Refused, Holds]);
    story.push(scene.at(1.75).report());
    scene.runtime.set_value(scene.actor, "hp", 0).unwrap();
    assert_eq!(scene.verdicts()[1], Next);
    assert_eq!(scene.at(5.0).verdicts(), [Behind, Holds, Behind, Behind, Refused, Refused]);
    story.push(scene.report());
    insta::assert_snapshot!(story.join("\n\n"));
}

#[test]
fn an_animation_from_code_shows_its_values() -> Result<(), Error> {
    let mut runtime = Runtime::new();
    let [hand, card] = [(); 2].map(|()| runtime.add_actor());
    let x = runtime.property::<f32>(card, "x")?;
    let red = Color { r: 1.0, g: 0.0, b: 0.0, a: 1.0 };
    let steps = (1..=4_u8).map(|step| x.by(step.into(), 0.25).ease(Ease::Steps(step.into())));
    let others = Tween::to("color", red, 2.0)
        .delay(1.0)
        .hold()
        .loops(2)
        .and(Spring::to("y", 3).delay(2.0).bounce(0.5));
    runtime.animate(Animation::sequence(steps).and(others).on(hand))?;
    runtime.tick(0.625)?;
    insta::assert_snapshot!(format!("{}\n\n{}", runtime.inspect(hand)?, runtime.inspect(card)?));
    Ok(())
}

#[test]
fn a_place_is_exact_and_a_script_cannot_steer_the_terminal() {
    let source = format!(
        "prop é = \"\\u{{1b}}[2J\"\r\n/* é */ wait until é == \"\u{7}{}\"",
        "a".repeat(999)
    );
    let mut scene = Scene::new(&source);
    scene.at(1.0);
    let chain = scene.runtime.inspect_playback(scene.playback).unwrap().chains.remove(0);
    assert_eq!((chain.place.line, chain.place.column, chain.place.span.end), (2, 9, source.len()));
    assert!(source[chain.place.span].starts_with("wait") && chain.place.text.ends_with("aaa…"));
    assert!(scene.report().chars().all(|it| it == '\n' || !it.is_control()));
}

#[test]
fn what_is_gone_is_refused_and_what_is_idle_says_so() {
    let mut scene = Scene::new("wait 1");
    scene.at(0.75);
    let Wait::Time { left, .. } =
        scene.runtime.inspect_playback(scene.playback).unwrap().chains[0].wait
    else {
        panic!("it waits for a time");
    };
    assert_eq!(Some(left), Time::from_secs(0.25));
    assert_eq!(scene.at(1.0).report(), "actor 0v0: nothing is happening");
    assert!(matches!(scene.runtime.inspect_playback(scene.playback), Err(Error::StalePlayback)));
    scene.runtime.remove_actor(scene.actor).unwrap();
    assert!(matches!(scene.runtime.inspect(scene.actor), Err(Error::StaleActor)));
}
