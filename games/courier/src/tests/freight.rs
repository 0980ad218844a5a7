//! `Pick` and `Drop`.

use super::*;

fn ids(packages: &[Package]) -> Vec<PackageId> {
    let mut ids = Vec::from_iter(packages.iter().map(|package| package.id));
    ids.sort();
    ids
}

#[test]
fn pick_takes_what_is_there_and_fits_in_the_order_listed() {
    let here = |weight| ([1, 1], [2, 1], weight);
    let mut game = stocked("1.", &[here(30), here(25), here(20), here(0), ([2, 1], [1, 1], 0)]);
    game.play(["1 Pick 0 1 4 77 2 2 3"]);
    assert_eq!((ids(&game.obs(0).carrying), game.obs(0).load), (vec![0, 2, 3], 50));
    assert_eq!(ids(&game.obs(0).here), [1]);
    assert_eq!(game.corrections(), ["Pick skipped package 1, which does not fit, and 3 more"]);
}

#[test]
fn weights_at_the_limit_do_not_overflow() {
    let config = layout("1", &[([1, 1], [1, 1], 1_000_000_000); 6]);
    let mut game = Table::new(&Config { capacity: 1_000_000_000, ..config }, 1);
    for _ in 0..6 {
        assert_eq!(game.play(["1 Pick 0 1 2 3 4 5"]).obs(0).carrying.len(), 1);
        game.play(["1 Drop 0 1 2 3 4 5"]);
    }
    assert_eq!(game.game.outcome().unwrap().placings[0].score, 6_000_000_000);
}

#[test]
fn drop_delivers_on_the_destination_and_leaves_a_package_anywhere_else() {
    let mut game = stocked("1..", &[([1, 1], [2, 1], 7), ([1, 1], [3, 1], 8)]);
    game.play(["1 Pick 0 1"]).play(["1 Move E"]).play(["1 Drop 0 1 0"]);
    assert_eq!((game.score(0), game.place(0), game.place(1)), (7, Place::Gone, Place::Lying(at(2, 1))));
    assert_eq!(game.corrections(), ["Drop skipped package 0, which is not carried"]);
    assert_eq!(game.play(["1 Pick 1"]).play(["1 Move E"]).play(["1 Drop 1"]).score(0), 15);
}

#[test]
fn nobody_can_drop_or_pick_what_another_carries() {
    let mut game = Table::new(&Config { starts: vec![[1, 1]; 2], ..layout(".", &[([1, 1], [1, 1], 7)]) }, 1);
    game.play(["1 Pick 0", "1 Drop"]).play(["1 Drop", "1 Drop 0"]).play(["1 Drop", "1 Pick 0"]);
    assert_eq!((game.place(0), game.score(1), game.corrections().len()), (Place::Carried(0), 0, 1));
}

#[test]
fn being_beaten_to_a_package_is_no_slip() {
    let mut game = Table::new(&Config { starts: vec![[1, 1]; 2], ..layout(".", &[([1, 1], [1, 1], 7)]) }, 1);
    game.play(["1 Pick 0", "2 Pick 0"]);
    assert_eq!((game.place(0), game.corrections().len()), (Place::Carried(1), 0));
}

#[test]
fn an_empty_list_waits() {
    let mut game = board("12");
    game.play(["1 Pick", "1 Drop"]);
    assert!(game.corrections().is_empty() && game.obs(0).robots.iter().all(|robot| robot.events.is_empty()));
    assert_eq!(game.picture(), "12");
}

#[test]
fn a_dead_robots_packages_vanish() {
    for fatal in ["1 Move W", "0 Drop", "timeout"] {
        let mut game = stocked("~12", &[([2, 1], [3, 1], 1), ([2, 1], [3, 1], 1)]);
        game.play(["1 Pick 0", "1 Drop"]).play([fatal, "1 Drop"]);
        assert_eq!((game.place(0), game.place(1)), (Place::Gone, Place::Lying(at(2, 1))));
    }
}

#[test]
fn a_robot_is_told_nothing_of_packages_elsewhere_or_of_others_bids() {
    let seen = |parcel, rival| {
        let mut game = stocked("1.2", &[([1, 1], [2, 1], 1), parcel]);
        game.play(["1 Drop", rival]);
        (game.game.brief(0), game.obs(0))
    };
    assert_eq!(seen(([2, 1], [1, 1], 5), "1 Drop"), seen(([3, 1], [2, 1], 9), "400 Pick"));
}
