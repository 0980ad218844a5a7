use super::*;
use crate::maps::MAPS;

/// How often each seat ranks first.
fn wins(config: &Config, names: &[&str], matches: u64) -> Vec<u32> {
    let mut wins = vec![0; names.len()];
    for seed in (0..matches).map(|index| Seed(7).nth(index)) {
        let mut game = fresh(config, names.len(), seed);
        let outcome = game.play(&mut game.house(names, seed), |_| ());
        wins.iter_mut()
            .zip(outcome.placings)
            .for_each(|(wins, placing)| *wins += u32::from(placing.rank == 1));
    }
    wins
}

#[test]
fn the_hunter_destroys_the_target_and_the_rabbit() {
    for (prey, seed) in ["targetpractice", "rabbit"].into_iter().cycle().zip((0..60).map(Seed)) {
        let mut game = fresh(&Config::default(), 2, seed);
        game.play(&mut game.house(&["simplehunter", prey], seed), |_| ());
        assert!(game.is_out(1), "{prey} survived on seed {seed}");
    }
}

#[test]
fn the_rabbit_munches_for_five_seconds() {
    let (config, mut moving) = (Config { radar_range: [1.0; 2], ..Config::default() }, String::new());
    let mut game = field_with(&config, &[(400.0, 300.0, NORTH), (0.0, 0.0, NORTH)]);
    game.play(&mut game.house(&["rabbit", "idle"], Seed(1)), |game| {
        moving.push(if game.tanks[0].hull.chains == [0.0; 2] { '.' } else { 'm' });
    });
    let rests = Vec::from_iter(moving.trim_matches('.').split('m').map(str::len).filter(|&ticks| ticks > 5));
    // It takes up to eight ticks to stop.
    assert!(rests.len() > 5 && rests.iter().all(|ticks| (92..=101).contains(ticks)), "{rests:?}");
}

#[test]
fn the_rabbit_runs_from_what_it_sees_ahead() {
    for seed in (0..20).map(Seed) {
        let config = Config { time_limit: 4.0, ..Config::default() };
        let mut game = field_with(&config, &[(450.0, 300.0, EAST), (550.0, 300.0, NORTH)]);
        game.play(&mut game.house(&["rabbit", "idle"], seed), |_| ());
        assert!((game.tanks[0].hull.position - game.tanks[1].hull.position).length() > 150.0, "seed {seed}");
    }
}

#[test]
fn no_seat_is_favoured_among_four() {
    let wins = wins(&Config::default(), &["veteran"; 4], 1000);
    assert!(wins.iter().all(|wins| (205..=295).contains(wins)), "{wins:?}");
}

#[test]
fn the_champion_wins_far_more_than_its_share_of_a_melee_of_sixteen() {
    let (mut config, mut names) = (Config::default(), ["veteran"; 16]);
    (MAPS.choose)(&mut config, "large");
    names[5] = "champion";
    let wins = wins(&config, &names, 40);
    assert!(wins[5] >= 12, "{wins:?}");
}
