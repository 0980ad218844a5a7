//! The house tiers are a ladder, and no seat is favoured.

use botyard_core::{Game, Kit, Seed};
use botyard_links::WarmInterpreters;
use botyard_runner::Entrant;
use botyard_system::Core;

use crate::for_every_game;
use crate::support::{house, play, seeds};

for_every_game! {
    fn each_tier_scores_three_quarters_against_the_one_below(kit) {
        for (upper, lower) in [("rookie", "idle"), ("rookie", "random"), ("veteran", "rookie"), ("champion", "veteran")] {
            let score = score(&kit, &house(&kit, upper), &house(&kit, lower), 400);
            assert!(score >= 0.75, "{upper} scores {score} against {lower}");
        }
    }

    fn every_starter_beats_random_and_idle(kit) {
        let game = botyard_catalog::game(G::INFO.id).unwrap();
        assert!(!kit.starters.is_empty());
        // The command line's tests build the others.
        for starter in kit.starters.iter().filter(|starter| botyard_scaffold::runs_as_it_is(starter)) {
            let folder = tempfile::tempdir().unwrap();
            let path = folder.path().join(starter.file_name);
            std::fs::write(&path, starter.source).unwrap();
            let bot = &botyard_catalog::entrants(game, &[path.to_str().unwrap()]).unwrap()[0];
            for lower in ["idle", "random"] {
                let score = score(&kit, bot, &house(&kit, lower), 400);
                assert!(score >= 0.75, "{} scores {score} against {lower}", starter.file_name);
            }
        }
    }

    fn no_seat_is_favoured_in_mirror_matches(kit) {
        let veteran = house(&kit, "veteran");
        let winners = Vec::from_iter(seeds(4000).map(|seed| play(&kit, [&veteran, &veteran], seed, false).result.winner()));
        let share = |wanted| winners.iter().filter(|&&winner| winner == wanted).count() as f64 / 4000.0;
        let first_seat = share(Some(0)) + share(None) / 2.0;
        assert!((0.47..=0.53).contains(&first_seat), "the first seat scores {first_seat}");
        assert!(share(None) < 0.15, "{} are drawn", share(None));
    }
}

/// Each seed is played from both seats.
fn score<G: Game>(kit: &Kit<G>, bot: &Entrant, opponent: &Entrant, matches: u64) -> f64 {
    let points = |seed, seat: usize| {
        let result = play(kit, if seat == 0 { [bot, opponent] } else { [opponent, bot] }, seed, false).result;
        assert_eq!(result.bots[seat].first_fault, None);
        result.winner().map_or(0.5, |winner| f64::from(winner == seat))
    };
    // As in a tournament, or the Python starters would take minutes.
    let (seeds, cores) = (Vec::from_iter(seeds(matches / 2)), Core::available());
    let play_share = |(share, core): (&[Seed], &Core)| {
        core.hold_this_thread();
        let _warm = WarmInterpreters::on_this_thread();
        share.iter().map(|&seed| points(seed, 0) + points(seed, 1)).sum::<f64>()
    };
    let shares = seeds.chunks(seeds.len().div_ceil(cores.len())).zip(&cores);
    std::thread::scope(|scope| {
        let threads = Vec::from_iter(shares.map(|share| scope.spawn(move || play_share(share))));
        threads.into_iter().map(|thread| thread.join().unwrap()).sum::<f64>() / matches as f64
    })
}
