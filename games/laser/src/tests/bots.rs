use super::*;
use crate::maps::MAPS;

const MAZE: &str = "\
S..#........
##.#.######.
...#.#....#.
.###.#.##.#.
.....#.#..#.
.#####.#.##.
.......#....
.#########.S
";

fn on(map: &str) -> Config {
    let mut config = Config::default();
    (MAPS.choose)(&mut config, map);
    config
}

#[test]
fn the_ladder_holds_on_the_other_maps_too() {
    for map in ["open", "obstacles"] {
        for (upper, lower) in [("rookie", "idle"), ("veteran", "rookie"), ("champion", "veteran")] {
            let score = score(&on(map), &house(upper), &house(lower), 200);
            assert!(score >= 0.75, "{upper} scores {score} against {lower} on {map}");
        }
    }
}

#[test]
fn the_drivers_never_meet_a_wall_and_find_an_enemy_through_a_maze() {
    let mut maze = Config::default();
    (MAPS.read)(&mut maze, MAZE).unwrap();
    for config in [Config::default(), maze.clone()] {
        for seed in 0..100 {
            let game = play(&config, &[&house("rookie"), &house("veteran")], 1, Seed(seed)).game;
            let other = play(&config, &[&house("champion"), &house("champion")], 1, Seed(seed)).game;
            for game in [game, other] {
                let is_clear = |tank: &Tank| game.terrain.grid.squared_clearance(tank.position) >= 144.0;
                assert!(game.tanks.iter().all(is_clear), "seed {seed}");
            }
        }
    }
    let score = score(&maze, &house("champion"), &house("idle"), 40);
    assert!(score > 0.9, "{score}");
}

#[test]
fn sixteen_tanks_play_alone_or_in_teams_and_the_better_bot_still_wins() {
    let (champion, rookie) = (house("champion"), house("rookie"));
    for team_size in [1, 2, 8] {
        let players = Vec::from_iter([&champion, &rookie].into_iter().cycle().take(16 / team_size));
        let mut wins = 0;
        for seed in 0..20 {
            let played = play(&Config::default(), &players, team_size, Seed(seed));
            assert_eq!((played.outcome.placings.len(), played.corrections), (players.len(), 0));
            wins += u32::from(played.outcome.placings.iter().step_by(2).any(|placing| placing.rank == 1));
        }
        assert!(wins >= 15, "champions win {wins} of 20 in teams of {team_size}");
    }
}
