//! Closures and futures for the end of a playback.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::Pin;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Wake, Waker};

use animscript::Ending::{Failed, Finished, Stopped};
use animscript::{Ended, Ending, Limits, Playback, Runtime};

use crate::Scene;

#[derive(Default)]
struct Wakes(AtomicUsize);

impl Wake for Wakes {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

/// A closure and a future for the same playback.
struct Waiter {
    calls: Receiver<Ending>,
    future: Ended,
    wakes: Arc<Wakes>,
    was_pending: bool,
}

impl Waiter {
    fn new(runtime: &mut Runtime, playback: Playback) -> Self {
        let (sender, calls) = channel();
        runtime.on_end(playback, move |_, ending| _ = sender.send(ending));
        let future = runtime.ended(playback);
        let mut waiter = Self { calls, future, wakes: Arc::default(), was_pending: false };
        waiter.was_pending = waiter.poll().is_pending();
        waiter
    }

    fn of(scene: &mut Scene) -> Self {
        Self::new(&mut scene.runtime, scene.playback)
    }

    fn poll(&mut self) -> Poll<Ending> {
        Pin::new(&mut self.future).poll(&mut Context::from_waker(&Waker::from(self.wakes.clone())))
    }

    #[track_caller]
    fn waits(&mut self) {
        assert!(self.poll().is_pending() && self.calls.try_recv().is_err());
    }

    #[track_caller]
    fn got(mut self, ending: Ending) {
        assert_eq!(self.wakes.0.load(Ordering::Relaxed), usize::from(self.was_pending));
        assert_eq!((self.poll(), self.future.ending()), (Poll::Ready(ending), Some(ending)));
        assert_eq!(self.calls.try_iter().collect::<Vec<_>>(), [ending]);
    }
}

/// A script, what the game does to it at 0.5 s, and how it has ended by 1 s.
type Case = (&'static str, fn(&mut Scene), Ending);

const CASES: [Case; 9] = [
    ("tween x to 1", |_| {}, Finished),
    ("parallel { tween x to 1; wait 0.75 }", |_| {}, Finished),
    ("wait 0.75; set x = 1 / y", |_| {}, Failed),
    ("wait forever", |it| it.runtime.skip(it.playback).unwrap(), Finished),
    ("wait forever", |it| it.runtime.stop(it.playback).unwrap(), Stopped),
    ("wait 9 on cancel { print(1) }", |it| it.runtime.stop_all(), Stopped),
    ("tween x to 1 loop", |it| it.runtime.remove_actor(it.actor).unwrap(), Stopped),
    ("tween x to 1", |it| it.runtime.set_value(it.actor, "x", 5).unwrap(), Finished),
    ("tween x to 1 loop", |it| it.runtime.set_value(it.actor, "x", 5).unwrap(), Finished),
];

#[test]
fn every_end_is_told_once_whenever_the_game_asks_and_if_no_event_is_kept() {
    for ((source, act, ending), most_events) in CASES.into_iter().flat_map(|it| [(it, 0), (it, 99)])
    {
        let (mut scene, mut limits) = (Scene::new(source), Limits::default());
        limits.events = most_events;
        scene.runtime.set_limits(limits);
        let mut early = Waiter::of(&mut scene);
        act(scene.at(0.5));
        scene.log();
        early.waits();
        let between = Waiter::of(&mut scene);
        assert!(!scene.runtime.is_idle());
        scene.at(1.0);
        [early, between].into_iter().for_each(|waiter| waiter.got(ending));
        assert!(scene.runtime.is_idle());

        // Another playback has the slot by now.
        let other = scene.runtime.add_actor();
        scene.runtime.start(&scene.script.main().unwrap(), other).unwrap();
        scene.at(1.1);
        let late = Waiter::of(&mut scene);
        assert!(!late.was_pending && scene.runtime.next_due() == Some(scene.runtime.now()));
        scene.at(1.1);
        late.got(ending);
    }
}

#[test]
fn a_closure_comes_after_the_values_and_the_hooks_and_in_the_order_of_the_ends() {
    let mut scene =
        Scene::new(r#"tween x to 4 on finish { set("y", 2) }; anim short { wait 0.5 }"#);
    let (actor, seen) = (scene.actor, Arc::new(Mutex::new(Vec::new())));
    let short = scene.runtime.start(&scene.script.anim("short").unwrap(), actor).unwrap();
    for (playback, name) in [(scene.playback, "x"), (scene.playback, "y"), (short, "none")] {
        let seen = seen.clone();
        scene.runtime.on_end(playback, move |runtime, _| {
            seen.lock().unwrap().push(runtime.value(actor, name).ok());
        });
    }
    scene.at(5.0);
    assert_eq!(*seen.lock().unwrap(), [None, Some(4.into()), Some(2.into())]);
}

#[test]
fn closures_that_add_one_another_take_a_tick_each_and_end_with_the_runtime() {
    fn again(runtime: &mut Runtime, futures: Arc<Mutex<Vec<Ended>>>) {
        let actor = runtime.add_actor();
        let playback = runtime.animate(animscript::Animation::wait(1e6).on(actor)).unwrap();
        futures.lock().unwrap().push(runtime.ended(playback));
        runtime.on_end(Playback::from_bits(0), |runtime, _| again(runtime, futures));
    }
    let (mut runtime, futures) = (Runtime::new(), Arc::<Mutex<Vec<_>>>::default());
    again(&mut runtime, futures.clone());
    runtime.tick(1.0).and(runtime.tick(1.0)).unwrap();
    drop(runtime);
    assert!(futures.lock().unwrap().iter().map(Ended::ending).eq([Some(Stopped); 4]));
}

#[test]
fn dropping_the_runtime_or_loading_stops_those_who_wait() {
    let mut scene = Scene::new("wait 1");
    let waiter = Waiter::of(&mut scene);
    scene.runtime.load(&scene.runtime.save()).unwrap();
    scene.at(0.0);
    assert!(scene.runtime.is_running(scene.playback));
    waiter.got(Stopped);

    let waiter = Waiter::of(&mut scene);
    std::thread::spawn(|| drop(scene)).join().unwrap();
    waiter.got(Stopped);
}

#[test]
fn a_restore_stops_only_those_whose_playback_it_takes_away() {
    let mut scene = Scene::new("wait 1");
    let (snapshot, anim) = (scene.runtime.snapshot(), scene.script.main().unwrap());
    let mut older = Waiter::of(&mut scene);
    scene.at(0.5);
    let playback = scene.runtime.start(&anim, scene.actor).unwrap();
    let newer = Waiter::new(&mut scene.runtime, playback);

    scene.runtime.restore(&snapshot);
    assert_eq!(scene.runtime.start(&anim, scene.actor).unwrap(), playback);
    let mut again = Waiter::new(&mut scene.runtime, playback);
    scene.at(0.5);
    newer.got(Stopped);
    older.waits();
    again.waits();
    scene.at(1.0);
    [older, again].into_iter().for_each(|waiter| waiter.got(Finished));
}

#[test]
fn a_stop_that_is_rolled_back_is_forgotten() {
    let mut scene = Scene::new("wait 1");
    let snapshot = scene.runtime.snapshot();
    scene.runtime.stop(scene.playback).unwrap();
    scene.runtime.restore(&snapshot);
    scene.at(1.0);
    assert_eq!(scene.runtime.ended(scene.playback).ending(), Some(Finished));
}

#[test]
fn a_closure_that_panics_keeps_no_other_from_running() {
    let mut scene = Scene::new("wait 1");
    scene.runtime.on_end(scene.playback, |_, _| std::panic::resume_unwind(Box::new("mine")));
    let waiter = Waiter::of(&mut scene);
    let panic = catch_unwind(AssertUnwindSafe(|| scene.runtime.tick(1.0))).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"mine"));
    waiter.got(Finished);
    assert!(scene.at(2.0).runtime.is_idle());
}

#[test]
fn waiting_costs_a_warm_tick_no_allocation() {
    fn shareable(_: &(impl Send + Sync + Unpin)) {}
    let mut scene = Scene::new("loop { tween x by 1 over 0.1 }");
    let mut waiter = Waiter::of(&mut scene);
    shareable(&(&scene.runtime, &waiter.future));
    let mut play = |frames| (0..frames).for_each(|_| scene.runtime.tick(0.02).unwrap());
    play(2_000);
    assert_eq!(allocation_counter::measure(|| play(100)).count_total, 0);
    waiter.waits();
}
