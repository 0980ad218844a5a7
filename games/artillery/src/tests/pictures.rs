//! Scenes and films.

use botyard_core::scene::{Event, Scene, Shape, Shown};
use botyard_core::{FaultKind, Film};

use super::*;

fn film(duel: &mut Duel, input: Input<Action>) -> Film {
    duel.feed(input, Report { film: Some(Film::default()), ..Report::default() }).film.unwrap()
}

fn film_lob(duel: &mut Duel, x: f64) -> Film {
    let action = serde_json::from_value(duel.lob_action(Weapon::StandardShell, x)).unwrap();
    film(duel, Input::Act { action, work: 0 })
}

fn is_seen<T>(shown: &Shown<T>, seat: Seat) -> bool {
    shown.seen_by.is_none_or(|seats| seats.contains(seat))
}

fn kinds(film: &Film) -> Value {
    let of_beat = |events: &[Shown<Event>]| events.iter().map(|event| json!(event)["kind"].clone()).collect();
    film.beats.iter().map(|beat| Value::Array(of_beat(&beat.events))).collect()
}

#[test]
fn a_knockout_plays_as_aim_flight_impact_and_banner_before_the_reset() {
    let mut duel = Duel::on_plain();
    duel.tank(RIGHT).hp = 5;
    let film = film_lob(&mut duel, 160.0);
    assert_eq!(kinds(&film), json!([["caption"], ["shot"], ["blast", "hit", "destroyed"], ["banner"]]));

    let field_ids = |scene: &Scene| -> Vec<u32> {
        let field = scene.items.iter();
        field
            .filter(|item| matches!(item.shown.what, Shape::Terrain { .. } | Shape::Sprite { .. }))
            .map(|item| item.id)
            .collect()
    };
    let last = &film.beats[3].scene;
    assert!(last.items.iter().any(|item| matches!(item.shown.what, Shape::Sprite { wrecked: true, .. })));
    assert!(field_ids(&Scene::of(&duel.game)).iter().all(|id| !field_ids(last).contains(id)));
}

#[test]
fn a_fault_is_captioned_and_raises_only_dust() {
    let film = film(&mut Duel::on_plain(), Input::Failed(FaultKind::Timeout));
    assert_eq!(json!(film.beats[0].events[0])["text"], "loses the turn (timeout) and fires a dud");
    assert_eq!(json!(film.beats[2].events[0])["style"], "dust");
}

#[test]
fn a_blind_seat_sees_only_the_tail_of_a_shot() {
    let mut duel = Duel::new(&walled(15.0), 40.0, 160.0);
    let film = film_lob(&mut duel, 140.0);
    let seen = |seat| {
        film.beats[1].events.iter().filter(move |event| is_seen(event, seat)).map(|event| json!(event))
    };
    let [tail] = &seen(RIGHT).collect::<Vec<_>>()[..] else { panic!("one shot is seen") };
    let published: Vec<_> =
        duel.last().projectile_path_tail.iter().map(|point| [point.x as f32, point.y as f32]).collect();
    assert_eq!((&tail["path"], &tail["belief"]), (&json!(published), &json!(true)));
    assert!(tail["from"].as_f64().unwrap() > 0.9);
    assert_eq!(seen(LEFT).map(|shot| shot["path"][0].clone()).collect::<Vec<_>>(), [json!([40.0, GROUND])]);
}

#[test]
fn a_seats_picture_shows_nothing_that_its_observation_hides() {
    let mut beliefs = 0;
    for seed in 0..12 {
        play_match(&Config::default(), ["random", "veteran"], seed, |duel, obs, _| {
            let seat = obs.active_bot_id.seat();
            let picture = |duel: &Duel| {
                let mut items = Scene::of(&duel.game).items;
                items.retain(|item| is_seen(&item.shown, seat));
                items
            };
            let mut other = duel.clone().in_wind(1.2345);
            if obs.opponent().x.is_none() {
                other.tank(1 - seat).position = Vec2::new(77.0, 7.0);
            }
            let items = picture(duel);
            assert_eq!(items, picture(&other));
            assert!(items.is_sorted_by(|one, next| one.id < next.id));
            beliefs += items.iter().filter(|item| item.shown.belief).count();
        });
    }
    assert!(beliefs > 100);
}

#[test]
fn filming_changes_nothing() {
    let config = Config { gust: 1.0, ..Config::default() };
    let mut filmed = Duel::seeded(&config, 6);
    play_match(&config, ["random", "rookie"], 6, |_, obs, action| {
        assert_eq!(&filmed.obs(obs.active_bot_id.seat()), obs);
        film(&mut filmed, Input::Act { action: action.clone(), work: 0 });
    });
}
