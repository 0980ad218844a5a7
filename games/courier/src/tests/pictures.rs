//! What the viewer is given.

use botyard_core::scene::Scene;
use serde_json::{Value, json};

use super::*;

fn items(table: &Table, kind: &str) -> Vec<Value> {
    let items = Scene::of(&table.game).items.into_iter().map(|item| json!(item.shown));
    items.filter(|item| item["kind"] == kind).collect()
}

fn events(table: &Table) -> Vec<Value> {
    let mut film = table.report.film.clone().unwrap();
    film.beat(1.0, &table.game);
    film.beats[0].events.iter().map(|event| json!(event)).collect()
}

#[test]
fn a_robots_own_view_has_its_destinations_and_only_the_pile_under_it() {
    let mut game = stocked("1.2", &[([1, 1], [2, 1], 4), ([1, 1], [2, 1], 5), ([2, 1], [3, 1], 6)]);
    game.play(["1 Pick 0", "1 Drop"]);
    let pile = |x, weight| json!({"x": x, "y": 0, "count": 1, "weight": weight});
    let all = json!({"kind": "piles", "piles": [pile(0, 5), pile(1, 6)], "seen_by": []});
    let own = json!({"kind": "piles", "piles": [pile(0, 5)], "seen_by": [0], "belief": true});
    assert_eq!(items(&game, "piles"), [all, own]);
    let destinations = json!({"kind": "destinations", "piles": [pile(1, 4)], "seat": 0, "seen_by": [0]});
    assert_eq!(items(&game, "destinations"), [destinations]);
}

#[test]
fn a_panel_shows_the_score_the_bid_the_load_and_the_money() {
    let mut game = stocked("1", &[([1, 1], [1, 1], 4), ([1, 1], [1, 1], 5)]);
    game.play(["1 Pick 0 1"]).play(["-7 Drop 1"]);
    let shown = |kind, label, field| {
        items(&game, kind).into_iter().find(|it| it["label"] == label).unwrap()[field].clone()
    };
    assert_eq!([shown("readout", "Score", "text"), shown("readout", "Bid", "text")], ["5", "-7"]);
    assert_eq!([shown("gauge", "Load", "value"), shown("gauge", "Money", "value")], [4.0, 4992.0]);
}

#[test]
fn a_drowning_shows_the_bid_the_push_and_the_culprit() {
    let mut game = board("12~");
    let events = events(game.play(["9 Move E", "1 Drop"]));
    assert!(events.contains(&json!({"kind": "call", "text": "9", "seat": 0, "seen_by": [0]})));
    assert!(events.contains(&json!({"kind": "push", "target": 1, "direction": 0.0, "seat": 0})));
    assert!(events.contains(&json!({"kind": "destroyed", "target": 1, "seat": 0})));
    let wreck = &items(&game, "sprite")[1];
    assert_eq!((&wreck["x"], &wreck["wrecked"]), (&json!(2.5), &json!(true)));
}

#[test]
fn a_pick_redraws_few_of_ten_thousand_piles() {
    let parcels = Vec::from_iter((0..10_000).map(|index| ([index % 100 + 1, index / 100 + 1], [1, 1], 1)));
    let picture = format!("{} ", ".".repeat(100)).repeat(100);
    let mut game = Table::new(&Config { starts: vec![[1, 1]], ..layout(&picture, &parcels) }, 1);
    let before = items(&game, "piles");
    let after = items(game.play(["1 Pick 0"]), "piles");
    let piles = |item: &Value| item["piles"].as_array().unwrap().len();
    assert_eq!(after.iter().map(piles).sum::<usize>(), 9999);
    assert!(after.iter().filter(|item| !before.contains(item)).map(piles).sum::<usize>() < 200);
}

proptest! {
    #![proptest_config(trials(50))]

    #[test]
    fn kept_pictures_of_piles_and_destinations_are_never_stale(brawl in brawls()) {
        brawl.follow(|_, _, after| {
            let freight = &after.game.world.freight;
            let drawn = freight.pictures_of_piles().flat_map(|(_, piles)| piles.to_vec());
            let lying = freight.consignments().map(|(at, it)| u64::from(at.x) * u64::from(it.weight));
            assert_eq!(drawn.map(|pile| u64::from(pile.x + 1) * pile.weight).sum::<u64>(), lying.sum::<u64>());
            let drawn = freight.pictures_of_destinations(0).flat_map(|(_, piles)| piles.to_vec());
            assert_eq!(drawn.map(|pile| pile.weight).sum::<u64>(), freight.load(0));
        });
    }
}
