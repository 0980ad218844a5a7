use botyard_core::scene::Scene;
use botyard_core::{Film, Game};

use super::*;

/// The items or events of one kind.
fn of_kind(all: Value, kind: &str) -> Vec<Value> {
    all.as_array().unwrap().iter().filter(|item| item["kind"] == kind).cloned().collect()
}

fn shapes(field: &Field, kind: &str) -> Vec<Value> {
    of_kind(json!(Scene::of(&field.game).items), kind)
}

fn events_of_tick(field: &mut Field, order: Value) -> Value {
    field.report.film = Some(Film::default());
    field.tick([order]);
    let mut film = field.report.film.take().unwrap();
    film.beat(Laser::INFO.step_seconds, &field.game);
    json!(Vec::from_iter(film.beats.iter().flat_map(|beat| &beat.events)))
}

#[test]
fn a_seats_view_shows_its_cone_and_only_the_tanks_that_it_sees() {
    let field = Field::new(&plain(), &[[200.0, 496.0, 10.0], [500.0, 496.0, 0.0]]);
    let audiences = Vec::from_iter(shapes(&field, "sprite").iter().map(|sprite| sprite["seen_by"].clone()));
    assert_eq!(audiences, [json!([0]), json!([0, 1])]);
    let cone = &shapes(&field, "sector")[0];
    assert_eq!(
        json!([cone["direction"], cone["width"], cone["radius"], cone["seen_by"]]),
        json!([10.0, 72.0, 560.0, [0]])
    );
}

#[test]
fn a_beam_runs_from_the_shooter_to_what_stops_it() {
    let events = events_of_tick(&mut Field::duel(), fire(0.5));
    let beam = &of_kind(events.clone(), "beam")[0];
    assert_eq!(
        json!([beam["from"], beam["to"], beam["width"]]),
        json!([[200.0, 496.0], [485.5, 496.0], 5.0])
    );
    assert_eq!(of_kind(events, "hit")[0]["absorbed"], true);
}

#[test]
fn terrain_wears_in_the_picture() {
    let mut field = Field::duel().with_obstacle(10, 15);
    let tile = |field: &Field| shapes(field, "tiles")[0]["rows"][31 - 15].as_str().unwrap().as_bytes()[10];
    for symbol in *b"962." {
        assert_eq!(tile(&field), symbol);
        field.tick([fire(1.0)]);
        field.wait(24);
    }
}

#[test]
fn a_surge_shows_as_a_shield_and_a_thought_as_a_badge() {
    let mut field = Field::duel();
    field.tank(0).energy = 80.0;
    let thought = Input::Act { action: Action::default(), work: field.game.config.work_per_tick };
    field.feed(&[Input::Act { action: action(json!({ "special": "surge" })), work: 0 }, thought]);
    assert_eq!(shapes(&field, "sprite")[0]["shielded"], true);
    let badges = shapes(&field, "badge");
    assert_eq!((badges.len(), &badges[0]["badge"], &badges[0]["seat"]), (1, &json!("thinking"), &json!(1)));
    field.wait(1);
    assert!(shapes(&field, "badge").is_empty());
}

#[test]
fn the_end_says_how_a_tank_died_and_who_won() {
    let mut field = Field::new(&plain(), &[[12.1, 496.0, 180.0], [500.0, 496.0, 0.0]]);
    let events = events_of_tick(&mut field, json!({ "speed": 1 }));
    assert_eq!(of_kind(events.clone(), "caption")[0]["text"], "drives off the edge");
    assert_eq!(of_kind(events, "banner"), [json!({ "kind": "banner", "text": "wins", "seat": 1 })]);
    assert_eq!(shapes(&field, "sprite")[0]["wrecked"], true);
}

#[test]
fn a_still_world_draws_the_same_scene() {
    let mut field = Field::duel().with_obstacle(3, 3);
    field.wait(200);
    let before = Scene::of(&field.game);
    field.wait(1);
    assert_eq!(Scene::of(&field.game), before);
}
