//! Named maps and map files.

use super::*;
use crate::maps::MAPS;

fn read(file: &str) -> Result<Config, String> {
    let mut config = Config::default();
    (MAPS.read)(&mut config, file).map(|()| config).map_err(|error| error.0)
}

#[test]
fn a_written_map_reads_back_as_the_same_match() {
    for name in MAPS.names {
        let mut config = plain();
        (MAPS.choose)(&mut config, name);
        let copy = Config { max_wind: 0.0, ..read(&(MAPS.write)(&config, Seed(5)).unwrap()).unwrap() };
        assert_eq!(Duel::seeded(&copy, 5).obs(LEFT), Duel::seeded(&config, 5).obs(LEFT), "{name}");
    }
}

#[test]
fn a_ridge_always_hides_the_tanks_and_a_flat_map_never_does() {
    for seed in 0..50 {
        let in_sight = |map| Duel::seeded(&Config { map, ..Config::default() }, seed).game.round.in_sight;
        assert!(!in_sight(MapKind::Ridge) && in_sight(MapKind::Flat));
    }
}

#[test]
fn the_layout_of_a_file_makes_no_difference() {
    let heights: Vec<String> = (0..50).map(|x| format!("{x}.25")).collect();
    let expected = read(&heights.join("\n")).unwrap();
    assert_eq!((expected.map_width, expected.heights[49]), (50, 49.25));
    for separator in ["\r\n", "\r", " ", "\t", "  \n\n"] {
        assert_eq!(read(&format!("\u{feff}{}{separator}", heights.join(separator))), Ok(expected.clone()));
    }
}

#[test]
fn a_tall_map_raises_the_ceiling() {
    assert_eq!(read(&"150 ".repeat(40)).unwrap().map_height, 150.0);
}

#[test]
fn a_bad_value_is_reported_with_its_line() {
    for (value, message) in [
        ("12,5", "line 3: `12,5` has a comma"),
        ("ten", "line 3: `ten` is not a number"),
        ("1\u{a0}000", "line 3: `1\\u{a0}000` is not a number"),
        ("-1", "line 3: `-1` is not a height from 0 to 1000"),
        ("NaN", "line 3: `NaN` is not a height"),
        ("1e999", "line 3: `1e999` is not a height"),
        ("4", "a map needs 40 to 2000 heights, and this has 4"),
    ] {
        let error = read(&format!("1 2\r\n\r\n3 {value}\r\n")).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}
