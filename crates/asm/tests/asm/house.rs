//! The house bots as teams and on rough ground. The conformance suite has their duels.

use botyard_assembler::{Config, MapKind, Obs};
use botyard_core::{Game, Seed};
use botyard_runner::{Entrant, MatchResult, Options, Source};

use crate::support::{map, play_bots};

fn play(config: &Config, names: &[&str], team_size: usize, seed: u128) -> MatchResult {
    let kit = botyard_asm::kit();
    let house =
        |name| Entrant::new(name, Source::House(kit.house.iter().position(|bot| bot.name == name).unwrap()));
    let entrants = Vec::from_iter(names.iter().copied().map(house));
    let options = Options { team_size, ..Options::default() };
    botyard_runner::play(&kit, config, &Vec::from_iter(&entrants), Seed(seed), options).unwrap().result
}

#[test]
fn four_teams_of_eight_play_every_map_with_no_correction() {
    for map in [MapKind::Open, MapKind::Lakes, MapKind::Fort, MapKind::Pits, MapKind::Random] {
        let result =
            play(&Config { map, ..Config::default() }, &["champion", "veteran", "rookie", "random"], 8, 1);
        assert!(result.bots.iter().all(|bot| bot.first_correction.is_none()), "{map:?}");
    }
}

#[test]
fn those_that_steer_keep_out_of_holes() {
    let mut config = Config { map: MapKind::Pits, time_limit_s: 60, ..Config::default() };
    for ring in [&mut config.blast.inner, &mut config.blast.middle, &mut config.blast.outer] {
        ring.damage = 0.0;
    }
    let survivors = Vec::from_iter(
        play(&config, &["champion", "veteran", "rookie", "random"], 8, 1)
            .bots
            .iter()
            .map(|bot| bot.score.unwrap()),
    );
    assert!(survivors[..3] == [8; 3] && survivors[3] < 8, "{survivors:?}");
}

#[test]
fn a_champion_team_beats_a_veteran_team() {
    let wins = (0..20)
        .filter(|&seed| play(&Config::default(), &["veteran", "champion"], 4, seed).winner() == Some(1));
    assert!(wins.count() >= 15);
}

#[test]
fn a_champion_takes_up_the_target_that_its_leader_calls() {
    // Left to itself, the second champion finds the northern enemy, which is beyond the first one's scanner.
    let mut config = Config { time_limit_s: 6, acceleration: 0.1, ..map("A...................A") };
    config.tiles[5].replace_range(31.., "B");
    config.tiles[22].replace_range(6..7, "B");
    let house = botyard_asm::kit().house;
    let northern_damage = |radio_channels| {
        let config = Config { radio_channels, ..config.clone() };
        let played = play_bots(&config, &[0, 0, 1, 1], |start| (house[[4, 4, 0, 0][start.seat]].new)(start));
        let mut obs = Obs::default();
        played.game.observe(2, &mut obs);
        obs.damage
    };
    // Targets are called on the second channel.
    let [alone, called] = [1, 4].map(northern_damage);
    assert!(alone >= 30.0 && called <= 10.0, "{alone}, {called}");
}
