use super::*;
use crate::{Crowd, Event};

#[test]
fn a_push_moves_a_whole_line_and_stops_at_a_gap() {
    assert_eq!(board("123.4.").play(["2 Move E", "1 Drop", "1 Drop", "1 Drop"]).picture(), ".1234.");
}

#[test]
fn a_pushed_robot_loses_its_command_but_only_for_that_turn() {
    let mut game = board("... 12.");
    assert_eq!(game.play(["2 Move E", "1 Move N"]).picture(), "... .12");
    assert_eq!(game.play(["2 Drop", "1 Move N"]).picture(), "..2 .1.");
}

#[test]
fn a_robot_that_has_moved_can_still_be_pushed() {
    let mut game = board("1.. .2.");
    assert_eq!(game.play(["1 Move E", "2 Move N"]).picture(), ".12 ...");
    assert_eq!(game.obs(0).robots[1].events, [Event::Move(Direction::N), Event::Move(Direction::E)]);
}

#[test]
fn against_a_wall_nobody_moves_but_the_line_still_counts_as_pushed() {
    for picture in [".... 123#", "... 123"] {
        let mut game = stocked(picture, &[([3, 1], [1, 2], 1)]);
        game.play(["1 Drop", "1 Drop", "1 Pick 0"]).play(["2 Move E", "1 Move N", "1 Move N"]);
        assert_eq!((game.picture().as_str(), game.place(0)), (picture, Place::Lying(at(3, 1))));
    }
}

#[test]
fn only_the_front_of_a_line_is_pushed_into_water() {
    let mut game = board("123~");
    assert_eq!(game.play(["2 Move E", "1 Drop", "1 Drop"]).picture(), ".12~");
    assert_eq!((game.death(2), game.obs(0).robots[2].events.len()), (Some(Death::Drowned), 0));
}

#[test]
fn a_drowned_robot_is_out_of_the_way_at_once() {
    assert_eq!(board("21~").play(["2 Move E", "1 Move E"]).picture(), ".2~");
}

#[test]
fn a_pushed_robot_drops_one_random_package_where_it_stood() {
    let mut counts = [0; 3];
    for seed in 0..300 {
        let mut game = Table::new(&layout("12.", &[([2, 1], [1, 1], 1); 3]), seed);
        game.play(["1 Drop", "1 Pick 0 1 2"]).play(["2 Move E", "1 Drop"]);
        let [fallen] = game.obs(0).here[..] else { panic!("{:?}", game.obs(0).here) };
        assert_eq!(game.obs(0).robots[1].events, [Event::Drop(fallen.id), Event::Move(Direction::E)]);
        assert_eq!(game.obs(1).carrying.len(), 2);
        counts[fallen.id as usize] += 1;
    }
    assert!(counts.iter().all(|count| (70..130).contains(count)), "{counts:?}");
}

#[test]
fn each_push_costs_a_package() {
    let mut game = stocked("... 12. ..3", &[([2, 2], [1, 1], 1); 3]);
    game.play(["1 Drop", "1 Pick 0 1 2", "1 Drop"]).play(["3 Move E", "1 Drop", "2 Move N"]);
    assert_eq!(game.picture(), "..2 .13 ...");
    assert_eq!([game.obs(0).here.len(), game.obs(2).here.len(), game.obs(1).carrying.len()], [1, 1, 1]);
}

#[test]
fn a_push_never_delivers() {
    let mut game = stocked("12.", &[([2, 1], [2, 1], 5)]);
    game.play(["1 Drop", "1 Pick 0"]).play(["2 Move E", "1 Drop 0"]);
    assert_eq!((game.place(0), game.score(0), game.score(1)), (Place::Lying(at(2, 1)), 0, 0));
}

#[test]
fn one_package_is_saved_from_a_drowning() {
    let mut game = stocked("12~", &[([2, 1], [1, 1], 1); 3]);
    game.play(["1 Drop", "1 Pick 0 1 2"]).play(["2 Move E", "1 Drop"]);
    assert_eq!((game.obs(0).here.len(), game.game.world.freight.left()), (1, 1));
}

#[test]
fn robots_that_share_a_square_leave_it_freely_and_are_pushed_together() {
    let config =
        Config { starts: vec![[2, 1], [2, 1], [2, 1], [1, 1]], ..layout("... ...", &[([1, 1], [1, 1], 1)]) };
    let mut game = Table::new(&config, 1);
    game.play(["9 Move N", "1 Drop", "1 Move N", "5 Move E"]);
    assert_eq!([0, 1, 2, 3].map(|seat| game.obs(seat).at), [at(2, 2), at(3, 1), at(3, 1), at(2, 1)]);
}

proptest! {
    #![proptest_config(trials(200))]

    #[test]
    fn a_bot_that_looks_ahead_with_a_crowd_sees_what_the_game_does(brawl in brawls()) {
        brawl.follow(|before, inputs, after| {
            let (world, queue) = (&before.game.world, &after.game.queue);
            let mut crowd = Crowd::<5>::new(world.crowd.at);
            crowd.alive = queue.iter().copied().collect();
            for &seat in queue {
                if let Input::Act { action: Action { command: Command::Move(way), .. }, .. } = inputs[seat] {
                    crowd.run_move(&world.board, seat, way);
                }
            }
            let real = &after.game.world.crowd;
            assert_eq!((&crowd.at[..], crowd.alive, crowd.pushed), (&real.at[..5], real.alive, real.pushed));
        });
    }
}
