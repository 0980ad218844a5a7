//! What is particular to these rules. The conformance suite checks what every game must do.

use botyard_core::{Game, Input, Report, Seed};

use crate::maps::MAPS;
use crate::{Action, Config, Gems, Spot};

/// The rovers and the gem stand on one line, at these distances from the west edge.
fn line(rovers: [f64; 2], gem: f64) -> Gems {
    let mut game =
        Gems::new(&Config { layout: vec![[gem, 30.0]], ..Config::default() }, &[0, 1], Seed(1)).unwrap();
    (game.rovers[0].at.x, game.rovers[1].at.x) = rovers.into();
    game
}

fn drive(game: &mut Gems, eastward: [f64; 2]) -> Report {
    let mut report = Report::default();
    game.step(&eastward.map(|dx| Input::Act { action: Action { dx, dy: 0.0 }, work: 0 }), &mut report);
    report
}

#[test]
fn a_gem_goes_to_the_nearer_rover_and_to_both_in_a_tie() {
    for (eastward, ranks) in [([2.0, -1.0], [1, 2]), ([1.0, -2.0], [2, 1]), ([2.0, -2.0], [1, 1])] {
        let mut game = line([46.0, 54.0], 50.0);
        drive(&mut game, eastward);
        assert_eq!(Vec::from_iter(game.outcome().unwrap().placings.iter().map(|team| team.rank)), ranks);
    }
}

#[test]
fn too_fast_is_corrected_and_the_edge_stops_a_rover() {
    let mut game = line([10.0, 99.0], 50.0);
    let report = drive(&mut game, [1e308, 2.0]);
    assert_eq!(game.rovers.map(|rover| rover.at), [12.0, 100.0].map(|x| Spot { x, y: 30.0 }));
    assert_eq!(Vec::from_iter(report.corrections.iter().map(|correction| correction.seat)), [0]);
}

#[test]
fn a_bad_map_is_refused_with_the_cause() {
    let too_many = "1 1\n".repeat(101);
    for (map, cause) in [
        ("1 2\n\n3", "line 3"),
        ("1 61", "line 1"),
        ("nan 1", "line 1"),
        ("", "1 to 100"),
        (&too_many, "1 to 100"),
    ] {
        assert!((MAPS.read)(&mut Config::default(), map).unwrap_err().0.contains(cause), "{map}");
    }
}
