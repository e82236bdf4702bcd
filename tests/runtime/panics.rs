//! A function of the game's that panics.

use std::panic::{AssertUnwindSafe, catch_unwind};

use animscript::{Compiler, Runtime};

use crate::describe;

#[test]
fn a_panic_fails_its_playback_and_reaches_the_game_when_the_tick_is_over() {
    for faulty in [
        "wait 1; set x = boom(); emit never",
        "wait 1 on finish { boom() }; emit never",
        "wait 1; rhai { boom() }",
        "wait 1; forward t",
    ] {
        let compiler = Compiler::new().function("boom", || -> f64 { panic!("boom") });
        let source = format!(
            "anim t {{ wait boom() }}\nanim faulty {{ {faulty} }}\nanim sound {{ wait 1; rhai {{ emit(\"on\") }}; wait 0.5 }}"
        );
        let (script, mut runtime) =
            (compiler.compile("test.anim", &source).unwrap(), Runtime::new());
        let actor = runtime.add_actor();
        for anim in ["faulty", "sound"] {
            runtime.start(&script.anim(anim).unwrap(), actor).unwrap();
        }

        let payload = catch_unwind(AssertUnwindSafe(|| runtime.tick(2.0))).unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&"boom"));
        let log: Vec<_> = runtime.drain_events().map(describe).collect();
        assert!(log[0].starts_with("1 rhai at line"), "{log:?}");
        assert_eq!(log[1..], ["1 Failed", "1 on", "1.5 Finished"], "{faulty}");
        runtime.tick(1.0).unwrap();
        assert_eq!(runtime.now().as_secs(), 3.0);
    }
}
