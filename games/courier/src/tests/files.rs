//! Map files, package files and the judges' flags.

use botyard_core::FlagEffect;

use super::*;
use crate::files::{MAPS, flags};
use crate::scenario;
use crate::world::Opening;

const MAP: &str = "..#\n~..\n@..\n";
const PACKAGES: &str =
    "[((1,1),[Mk {uid=0, dest=(1,3), weight=11}, Mk {uid=7, dest=(3,2), weight=0}]),\n((2,2),[])]";

/// As the command line applies a map and then flags.
fn load(map: &str, given: &[(&str, &str)], robots: usize) -> Result<Opening, String> {
    let mut config = Config::default();
    (MAPS.read)(&mut config, map).map_err(|error| error.0)?;
    for (long, text) in given {
        match flags().into_iter().find(|flag| flag.long == *long).unwrap().effect {
            FlagEffect::Parses(read) | FlagEffect::Reads { read, .. } => read(&mut config, text),
            FlagEffect::Sets(_) => unreachable!(),
        }
        .map_err(|error| error.0)?;
    }
    scenario::opening(&config, robots, Seed(1)).map_err(|error| error.0)
}

fn refusal(map: &str, packages: &str) -> String {
    load(map, &[("packages", packages)], 1).err().expect("it is refused")
}

#[test]
fn bare_rows_run_north_first_and_rows_after_a_size_south_first() {
    let saved = [
        MAP,
        "..#\r~..\r@..\r",
        "3 3\n@..\n~..\n..#",
        "\u{feff}\r\n..# \r\n~..\r\n@..\r\n\r\n",
        "\u{feff} 3\t3 \r\n@..\n\n~..\n..#\n",
    ];
    for text in saved {
        assert_eq!(
            Vec::from_iter(load(text, &[], 1).unwrap().board.rows()),
            ["@..", "~..", "..#"],
            "{text:?}"
        );
    }
}

#[test]
fn a_bad_map_is_refused_with_its_place() {
    let cases = [
        ("...\n\n..\n", "line 3: this row has 2 tiles, but the first has 3"),
        ("...\n.é.\n", "line 2: column 2 has 'é', but a tile is `.`, `~`, `#` or `@`"),
        ("3 2\n...\n", "line 1: the size is given as 3 x 2, but the rows make 3 x 1"),
        ("3 2\n", "line 2: expected a row of `.`, `~`, `#` and `@`"),
        ("", "line 1: expected a row of `.`, `~`, `#` and `@`"),
        (&".".repeat(1001), "line 1: a row has at most 1000 tiles, and this has 1001"),
        (&".\n".repeat(1001), "line 1001: a board has at most 1000 rows"),
    ];
    cases.into_iter().for_each(|(map, error)| assert_eq!(refusal(map, "[]"), error));
}

#[test]
fn packages_may_be_spaced_freely_weigh_nothing_and_lie_off_the_bases() {
    let read = |text: &str| load(MAP, &[("packages", text)], 1).unwrap().packages;
    let package = |id, to, weight| (at(1, 1), Package { id, to, weight });
    assert_eq!(read(PACKAGES), [package(0, at(1, 3), 11), package(7, at(3, 2), 0)]);
    assert_eq!(read(&PACKAGES.replace(' ', "")), read(PACKAGES));
    let airy =
        String::from_iter(PACKAGES.split_inclusive(['(', ',', '=', '[', '}']).flat_map(|it| [it, " \r\n\t"]));
    assert_eq!(read(&format!("\u{feff}{airy}")), read(PACKAGES));
    assert_eq!(read("[((2,2),[Mk {weight=1, uid=3, dest=(1,1)},])]")[0].0, at(2, 2));
}

#[test]
fn a_bad_package_is_refused_with_its_place() {
    let cases = [
        ("uid=7", "uid=0", "line 1, column 45: the id 0 is used twice"),
        ("(3,2)", "(1,2)", "line 1, column 45: package 7 is addressed to (1,2), which is in water"),
        (
            "(3,2)",
            "(4,1)",
            "line 1, column 45: package 7 is addressed to (4,1), which is off the 3 x 3 board",
        ),
        ("(1,1)", "(1,2)", "line 1, column 10: package 0 lies at (1,2), which is in water"),
        ("=11", "=1000000001", "line 1, column 10: package 0 weighs 1000000001, and the most is 1000000000"),
        ("=11", "=-1", "line 1, column 40: expected a weight from 0 to 1000000000, but found `-1},`"),
        (", weight=0", "", "line 1, column 45: a package needs `uid`, `dest` and `weight`"),
        ("[])]", "[])", "line 2, column 11: expected `,` or `]`, but found the end"),
        ("[])]", "[])] []", "line 2, column 13: expected nothing more, but found `[]`"),
    ];
    for (right, wrong, error) in cases {
        assert_eq!(refusal(MAP, &PACKAGES.replace(right, wrong)), error);
    }
}

#[test]
fn packages_that_would_fit_the_map_upside_down_say_so() {
    let error = refusal(MAP, &PACKAGES.replace("(3,2)", "(3,3)"));
    assert!(error.contains("(3,3), which is in a wall; the map's rows look upside down"), "{error}");
}

#[test]
fn ten_thousand_packages_are_the_limit() {
    let file = |count| layout("1", &vec![([1, 1], [1, 1], 1); count]).packages;
    assert_eq!(load(MAP, &[("packages", &file(10_000))], 1).unwrap().packages.len(), 10_000);
    assert!(refusal(MAP, &file(10_001)).ends_with("there may be at most 10000 packages"));
}

#[test]
fn robots_start_on_one_one_unless_the_flags_say() {
    let starts = |given| Vec::from_iter(load(MAP, given, 3).unwrap().robots.iter().map(|it| it.1.unwrap()));
    assert_eq!(starts(&[]), [at(1, 1); 3]);
    assert_eq!(starts(&[("starts", "[(2,2)]")]), [at(2, 2), at(1, 1), at(1, 1)]);
    assert_eq!(starts(&[("start", "(3, 1)"), ("starts", "[(2,2), (1,3)]")]), [at(2, 2), at(1, 3), at(3, 1)]);
}

#[test]
fn a_start_in_water_or_a_wall_names_starts() {
    for (map, given, place) in [
        ("~.", &[][..], "(1,1), which is in water"),
        (".#", &[("start", "(2,1)")], "(2,1), which is in a wall"),
    ] {
        let error = load(map, given, 1).err().unwrap();
        assert!(error.contains(place) && error.contains("`starts`"), "{error}");
    }
}
