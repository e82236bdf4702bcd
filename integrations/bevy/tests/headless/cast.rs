use bevy::prelude::*;
use bevy_animscript::prelude::*;

use crate::game::{Game, HOME};

fn child(game: &mut Game, parent: Entity, name: &'static str) -> Entity {
    game.world().spawn((Name::new(name), HOME, ChildOf(parent))).id()
}

#[test]
fn a_declared_actor_is_the_nearest_descendant_of_its_name() {
    for moving in
        ["tween door.position.x to 8", "with door { tween position.x to 8 }", "run door.open"]
    {
        let mut game =
            Game::new(&format!("actor door; anim open {{ tween position.x to 8 }}; {moving}"));
        let house = game.world().spawn(HOME).id();
        let [cellar, wall] = ["cellar", "wall"].map(|name| child(&mut game, house, name));
        let cupboard = child(&mut game, cellar, "cupboard");
        let [far, near] = [cupboard, wall].map(|parent| child(&mut game, parent, "door"));
        let animator = Animator::new(game.script());
        game.entity(house).insert(animator);
        game.settle();
        game.run(0.5);
        assert_eq!([house, far, near].map(|it| game.x(it)), [0.0, 0.0, 4.0], "{moving}");
    }
}

#[test]
fn a_group_is_all_of_its_name_in_order_however_many() {
    let mut game =
        Game::new("actor coins[2]; for coin, i in coins { set coin.position.x = i + 1 }");
    let coin = || (Name::new("coins"), HOME);
    let purse = game.start((HOME, children![coin(), coin(), coin()]));
    let coins = game.get::<Children>(purse).iter();
    assert_eq!(coins.map(|coin| game.x(coin)).collect::<Vec<_>>(), [1.0, 2.0, 3.0]);
}

#[test]
fn any_entity_can_be_given_a_role() {
    let mut game = Game::new("actor target; tween position.x = target.position.x loop");
    let target = game.spawn(Transform::from_xyz(5.0, 0.0, 0.0));
    let camera = game.spawn((Animator::new(game.script()).with_actor("target", target), HOME));
    assert_eq!(game.x(camera), 5.0);
    game.get_mut::<Transform>(target).translation.x = 7.0;
    game.frame(0.125);
    assert_eq!(game.x(camera), 7.0);
}

#[test]
fn a_role_is_taken_up_by_a_child_that_comes_late() {
    let mut game = Game::new("actor door; when open { tween door.position.x by 8 }");
    let house = game.start(HOME);
    game.assert_logged(&["no entity plays `door`", "with_actor"]);
    for _ in 0..2 {
        let door = child(&mut game, house, "door");
        game.entity(house).signal("open");
        game.run(0.5);
        assert_eq!(game.x(door), 4.0);
        game.entity(door).despawn();
        game.run(1.0);
    }
}

#[test]
fn a_member_can_go_from_one_cast_to_another_as_a_newcomer_takes_its_place() {
    for (from, to) in [(0, 1), (1, 0)] {
        let mut game = Game::new("actor coins[1]; when spin { tween coins.position.x by 8 }");
        let purses = [(); 2].map(|()| game.start((HOME, children![(Name::new("coins"), HOME)])));
        let coin = game.get::<Children>(purses[from])[0];
        child(&mut game, purses[from], "coins");
        game.entity(purses[to]).add_child(coin).signal("spin");
        game.run(0.5);
        assert_eq!(game.x(coin), 4.0);
    }
}

#[test]
fn a_role_that_the_script_lacks_is_logged() {
    let mut game = Game::new("wait 1");
    let other = game.spawn(HOME);
    game.spawn(Animator::new(game.script()).with_actor("dor", other));
    game.assert_logged(&["main.anim declares no actor `dor`"]);
}

#[test]
fn a_member_hears_signals_and_can_run_a_script_of_its_own() {
    let mut game = Game::with_files(&[
        ("main.anim", "actor bell; wait for bell.pull; signal bell.ring"),
        ("bell.anim", "when ring { set position.x = 1 }"),
    ]);
    let bell = (Name::new("bell"), HOME, Animator::new(game.load("bell.anim")));
    let tower = game.start((HOME, children![bell]));
    let bell = game.get::<Children>(tower)[0];
    game.entity(bell).signal("pull");
    game.frame(0.0);
    assert_eq!(game.x(bell), 1.0);
}

#[test]
fn a_child_is_found_below_its_parent() {
    let mut game = Game::new("actor panel { actor label }; set label.position.x = 1");
    let label = || (Name::new("label"), HOME);
    let panel = (Name::new("panel"), HOME, children![label()]);
    let screen = game.start((HOME, children![label(), panel]));
    let [outer, panel] = game.get::<Children>(screen)[..] else { panic!("one has moved") };
    assert_eq!([outer, game.get::<Children>(panel)[0]].map(|it| game.x(it)), [0.0, 1.0]);
}

#[test]
fn a_loose_child_is_put_under_its_parent_once() {
    let mut game = Game::new("actor panel { actor stars[2] }; tween panel.position.x to 8");
    let star = || (Name::new("stars"), Transform::from_xyz(1.0, 0.0, 0.0));
    let screen = game.start((HOME, children![star(), (Name::new("panel"), HOME), star()]));
    game.run(0.5);
    let [panel] = game.get::<Children>(screen)[..] else { panic!("the stars are still there") };
    let [first, second] = game.get::<Children>(panel)[..] else { panic!("not two stars") };
    assert_eq!([first, second].map(|it| game.get::<GlobalTransform>(it).translation().x), [5.0; 2]);

    game.entity(screen).add_children(&[first, second]);
    game.settle();
    assert_eq!(game.get::<ChildOf>(first).parent(), screen);
}

#[test]
fn a_child_with_another_place_in_the_hierarchy_is_logged() {
    let mut game = Game::new("actor panel { actor star }; wait 1");
    let star = game.spawn(children![Name::new("panel")]);
    let panel = game.get::<Children>(star)[0];
    game.spawn(Animator::new(game.script()).with_actor("panel", panel).with_actor("star", star));
    game.assert_logged(&["`star` is declared inside `panel`"]);
    assert!(!game.entity(star).contains::<ChildOf>());
}
