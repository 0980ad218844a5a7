//! What no assembler program can reach: map files, and the actions of other bots. `botyard-asm` tests the rest.

use botyard_core::scene::{Scene, Shape};
use botyard_core::{Game, Input, Report, SeatSet, Seed};
use serde_json::{Value, json};

use crate::maps::MAPS;
use crate::{Assembler, Config, MapKind, Obs, TILES};

fn game(map: MapKind, teams: &[usize], seed: u128) -> Assembler {
    Assembler::new(&Config { map, ..Config::default() }, teams, Seed(seed)).unwrap()
}

/// Plays a tick in which only seat 0 acts, and gives the corrections.
fn act(game: &mut Assembler, action: Value) -> Vec<String> {
    let (mut inputs, mut report) = (vec![Input::Idle; game.rovers.len()], Report::default());
    inputs[0] = Input::Act { action: serde_json::from_value(action).unwrap(), work: 0 };
    game.step(&inputs, &mut report);
    report.corrections.into_iter().map(|correction| correction.cause).collect()
}

fn observe(game: &Assembler, seat: usize) -> Obs {
    let mut obs = Obs::default();
    game.observe(seat, &mut obs);
    obs
}

fn read(file: &str) -> Result<Config, String> {
    let mut config = Config::default();
    (MAPS.read)(&mut config, file).map(|()| config).map_err(|error| error.0)
}

/// Its first line starts with `corner`.
fn file(corner: &str) -> String {
    let mut file = (".".repeat(TILES) + "\n").repeat(TILES);
    file.replace_range(..corner.len(), corner);
    file
}

#[test]
fn a_team_takes_its_letters_in_turn_and_the_brief_hides_them() {
    let game = Assembler::new(&read(&file("A~AB")).unwrap(), &[0, 0, 0, 1], Seed(1)).unwrap();
    let places = [0, 1, 2, 3].map(|seat| (observe(&game, seat).x, observe(&game, seat).y));
    assert_eq!(places, [(16.0, 1008.0), (80.0, 1008.0), (16.0, 1008.0), (112.0, 1008.0)]);
    assert_eq!(observe(&game, 0).around, [2, 1, 1, 1, 1, 1, 0, 0]);
    assert!(game.brief(0).map[0].starts_with(".~..") && !json!(game.brief(0)).to_string().contains("~AB"));
}

#[test]
fn a_map_as_people_save_it_reads_alike() {
    let clean = file("A#~O");
    for form in [clean.to_lowercase(), clean.replace('\n', " \r\n"), format!("\u{feff}\n{clean}\n\n")] {
        assert_eq!(read(&form), read(&clean));
    }
}

#[test]
fn a_bad_map_is_refused_with_its_place() {
    let refusal = |file: &str| read(file).unwrap_err();
    assert_eq!(
        refusal(&file("..0")),
        "line 1, tile 3: `0` is not a tile; use . # ~ O, or A to D for a start"
    );
    assert_eq!(refusal(&file("")[1..]), "line 1 has 31 tiles, and needs 32");
    assert_eq!(refusal(&file("")[33..]), "a map needs 32 lines of tiles, and this has 31");
    let flooded = read(&file("A").replace('.', "~")).unwrap();
    assert!(Assembler::new(&flooded, &[0, 1], Seed(1)).unwrap_err().0.contains("no `B` and no ground"));
}

#[test]
fn every_map_is_alike_after_a_quarter_turn_and_starts_32_bots_apart_on_ground() {
    let teams = Vec::from_iter((0..32).map(|seat| seat / 8));
    let kinds = [MapKind::Lakes, MapKind::Fort, MapKind::Pits].into_iter().chain([MapKind::Random; 50]);
    for (kind, seed) in kinds.zip(0..) {
        let game = game(kind, &teams, seed);
        let mut squares = (0..32).flat_map(|column| (0..32).map(move |row| [column, row]));
        assert!(squares.all(|[x, y]| game.ground.tile([x, y]) == game.ground.tile([31 - y, x])), "{kind:?}");
        assert!(game.map.concat().contains(['#', '~', 'O']));
        for (seat, rover) in game.rovers.iter().enumerate() {
            assert_eq!(observe(&game, seat).tile, 0);
            assert!(
                game.rovers[..seat].iter().all(|other| other.position != rover.position),
                "{kind:?} {seed}"
            );
        }
    }
}

#[test]
fn the_seed_deals_the_corners_of_a_map_that_ships() {
    let corner = |seed| {
        let game = game(MapKind::Fort, &[0, 1], seed);
        let [first, second] =
            [0, 1].map(|seat| observe(&game, seat)).map(|obs| (obs.x > 512.0, obs.y > 512.0));
        assert_eq!(second, (!first.0, !first.1));
        first
    };
    assert_eq!(std::collections::BTreeSet::from_iter((0..30).map(corner)).len(), 4);
}

#[test]
fn a_sleeper_is_not_asked_and_keeps_its_orders() {
    let mut game = game(MapKind::Open, &[0, 1], 1);
    act(&mut game, json!({"speed": 10, "sleep": 2}));
    for _ in 0..2 {
        assert_eq!(game.to_act(), SeatSet::only(1));
        act(&mut game, json!({"speed": 0}));
    }
    assert!(game.to_act().contains(0));
    assert_eq!(observe(&game, 0).speed, 0.6);
}

#[test]
fn messages_beyond_the_limits_are_cut_and_reported() {
    let mut game = game(MapKind::Open, &[0, 0, 1], 1);
    let mut send = vec![json!({"channel": 4, "values": [1]}), json!({"channel": 1, "values": vec![2; 17]})];
    send.extend(vec![json!({"channel": 0, "values": [3]}); 40]);
    let expected = [
        "only the first 32 messages were sent",
        "there is no channel 4, so a message was dropped",
        "a message was cut to 16 values",
    ];
    assert_eq!(act(&mut game, json!({ "send": send })), expected);
    assert_eq!(observe(&game, 1).radio, [vec![3.0; 30], vec![2.0; 16], vec![], vec![]]);
    act(&mut game, json!({}));
    assert!(observe(&game, 1).radio.concat().is_empty());
}

#[test]
fn a_seats_view_has_its_own_teams_bodies_and_shells_and_its_own_scan() {
    let mut game = game(MapKind::Open, &[0, 0, 1], 1);
    act(&mut game, json!({"fire": {"direction": 0, "range": 500}, "scan": {"direction": 0, "width": 5}}));
    let seen_by = |wanted: fn(&Shape) -> bool| {
        let scene = Scene::of(&game);
        let shown = scene.items.iter().map(|item| &item.shown).find(|shown| wanted(&shown.what)).unwrap();
        json!(shown)["seen_by"].clone()
    };
    assert_eq!(seen_by(|shape| matches!(shape, Shape::Sprite { .. })), json!([0, 1]));
    assert_eq!(seen_by(|shape| matches!(shape, Shape::Shell { .. })), json!([0, 1]));
    assert_eq!(seen_by(|shape| matches!(shape, Shape::Sector { .. })), json!([0]));
}
