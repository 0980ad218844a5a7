//! The figures of the rule book, as a program measures them.

use botyard_assembler::Config;
use botyard_core::Game;

use crate::support::{Played, assert_near, map, play};

/// The program starts on `A`, and the other team halts.
#[track_caller]
fn measure(row: &str, source: &str) -> Vec<f32> {
    let mut played = play(&map(row), &[(0, source), (1, "")]);
    assert_eq!(played.problems, [""; 0]);
    played.printed.remove(0)
}

fn ranks(played: &Played) -> Vec<u32> {
    played.game.outcome().unwrap().placings.iter().map(|placing| placing.rank).collect()
}

#[test]
fn top_speed_takes_five_seconds_to_reach_and_five_to_lose() {
    let source = "
        speed 50
up:     wait | cmp bRealSpeed, 50 | jl up
        print bTime | print bPosX
        speed 0
down:   wait | cmp bRealSpeed, 0 | jg down
        print bTime | print bPosX";
    assert_near(&measure("A", source), &[5000.0, 16.0 + 125.5, 10_000.0, 16.0 + 250.0]);
}

#[test]
fn the_turn_rate_falls_with_speed() {
    for (speed, degrees) in [(50, 33.333), (10, 100.0)] {
        let source = format!(
            "speed {speed} | up: wait | cmp bRealSpeed, {speed} | jl up
             drive 170 | call second | print bRealDirection"
        );
        assert_near(&measure("A", &source), &[degrees]);
    }
}

#[test]
fn a_turn_goes_the_short_way_and_ninety_degrees_is_north() {
    let source = "
        drive -90 | print bWantedDirection | wait | print bRealDirection
        drive 90 | call second | speed 10 | call second | print bPosX | print bPosY";
    assert_near(&measure("A", source), &[270.0, 356.0, 16.0, 528.0 + 5.1]);
}

#[test]
fn only_the_innermost_ring_of_a_blast_counts_for_enemy_friend_and_shooter() {
    let victim = "call second | print bDamage";
    for (miss, damage) in
        [(0.0, 10.0), (4.9, 10.0), (5.0, 5.0), (19.9, 5.0), (20.0, 3.0), (39.9, 3.0), (40.0, 0.0)]
    {
        let shooter = format!("fire 0, 128 - {miss}");
        assert_eq!(play(&map("A...B"), &[(0, &shooter), (1, victim)]).printed[1], [damage], "{miss}");
        assert_eq!(play(&map("A...A"), &[(0, &shooter), (0, victim), (1, "")]).printed[1], [damage]);
        assert_eq!(measure("A", &format!("fire 0, {miss} | {victim}")), [damage]);
    }
}

#[test]
fn a_shell_flies_at_300_metres_a_second_over_walls() {
    let victim = "on: wait | cmp bDamage, 0 | je on | print bTime";
    assert_eq!(play(&map("A.#...............B"), &[(0, "fire 0, 600"), (1, victim)]).printed[1], [2000.0]);
}

#[test]
fn the_gun_fires_once_a_second() {
    let source = "
        mov ebx, bFireTime
spin:   fire bTime, 500
        cmp bFireTime, ebx | je spin
        mov ebx, bFireTime | print ebx | print bReload
        cmp ebx, 2000 | jl spin
        print bFireDirection | print bFireRange";
    assert_eq!(measure("A", source), [0.0, 1000.0, 1000.0, 1000.0, 2000.0, 1000.0, 200.0, 500.0]);
}

#[test]
fn a_bot_outlives_100_damage_and_no_more() {
    let source = "again: fire 0, 0 | call second | print bDamage | jmp again";
    let played = play(&map("A"), &[(0, source), (1, "")]);
    assert_eq!((played.printed[0].last(), played.ticks), (Some(&100.0), 501));
    assert_eq!(ranks(&played), [2, 1]);
}

#[test]
fn water_takes_two_percent_of_the_speed_on_each_tick() {
    let source = "
        speed 50
dry:    wait | cmp bTile, mWaterTile | jne dry
        print bRealSpeed | wait | print bRealSpeed";
    assert_near(&measure("A.....~~~", source), &[49.0, (49.0 + 0.2) * 0.98]);
}

#[test]
fn a_wall_halves_the_speed_and_costs_a_tenth_of_it() {
    let source = "
        speed 50
on:     wait | cmp bDamage, 0 | je on
        print bDamage | print bRealSpeed | print bTileX";
    assert_eq!(measure("A.....#", source), [5.0, 25.0, 5.0]);
    assert_eq!(measure("A", source), [5.0, 25.0, 31.0]);
}

#[test]
fn a_hole_kills() {
    let source = "speed 50 | on: mov eax, bTileX | print eax | wait | jmp on";
    let played = play(&map("A..O"), &[(0, source), (1, "")]);
    assert_eq!((played.printed[0].last(), ranks(&played)), (Some(&2.0), vec![2, 1]));
}

#[test]
fn a_program_reads_any_tile() {
    let source = "
        print bTileY
on:     tile ebx, eax, 16.9 | print ebx | inc eax | cmp eax, 4 | jl on
        tile ebx, -0.5, 3 | print ebx | tile ebx, 3, 32 | print ebx | print mHoleTile";
    assert_eq!(measure("A#~O", source), [16.0, 0.0, 1.0, 2.0, 3.0, 1.0, 1.0, 3.0]);
}

#[test]
fn a_scan_finds_the_nearest_body_that_touches_its_sector() {
    // At 320 m, a body reaches 0.895 degrees from its centre.
    let scans = [
        ("0, 0", 320.0),
        ("0.89, 0", 320.0),
        ("0.9, 0", 0.0),
        ("-10.8, 20", 320.0),
        ("11, 20", 0.0),
        ("180, 20", 0.0),
    ];
    for (scan, distance) in scans {
        let source = format!("scan eax, {scan} | print eax | print bTime");
        assert_eq!(measure("A...#.....B", &source), [distance, 20.0], "{scan}");
    }
    let look = "scan eax, 0, 1 | print eax";
    assert_eq!(play(&map("A.A.B"), &[(0, look), (0, ""), (1, "")]).printed[0], [64.0]);
    assert_eq!(measure(&format!("A{}B", ".".repeat(27)), look), [896.0]);
    assert_eq!(measure(&format!("A{}B", ".".repeat(28)), look), [0.0]);
}

#[test]
fn an_order_beyond_its_limits_is_limited_and_reported() {
    let source = "speed 80 | print bWantedSpeed | fire 0, 900 | scan eax, 0, 45 | print bFireRange";
    let played = play(&map("A"), &[(0, source), (1, "")]);
    assert_eq!(played.printed[0], [50.0, 700.0]);
    assert_eq!(
        played.problems,
        [
            "0: speed 80.0 was limited to 50",
            "0: range 900.0 was limited to 700",
            "0: scan width 45.0 was limited to 20"
        ]
    );
}

#[test]
fn at_five_minutes_teams_rank_by_survivors_and_then_by_damage() {
    let (waits, hurts_itself) = ("on: wait | jmp on", "fire 0, 0");
    let seats = [(0, "speed 50"), (0, ""), (1, hurts_itself), (1, ""), (2, waits), (2, "")];
    let played = play(&map("AO..A...B...B...C...C"), &seats);
    assert_eq!((played.ticks, ranks(&played)), (15_000, vec![3, 2, 1]));
}

#[test]
fn ids_count_within_a_team_and_rule_values_follow_the_settings() {
    let source = "print bId | print rTeamSize | print rTeams | print rBotMaxSpeed | print rTickCycles";
    let config = Config { max_speed: 30.0, tick_ms: 10, ..Config::default() };
    let played = play(&config, &[0, 0, 1, 1, 2, 2].map(|team| (team, source)));
    assert_eq!(played.printed[2], [0.0, 2.0, 3.0, 30.0, 10_000.0]);
    assert_eq!(played.printed[5][0], 1.0);
}
