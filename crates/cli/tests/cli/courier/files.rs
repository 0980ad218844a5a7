use super::{FILES, MAP, PACKAGES, yard};

#[test]
fn a_generated_scenario_is_written_in_the_judges_formats_and_plays_the_same() {
    let yard = yard();
    for kind in ["islands", "open", "maze", "rooms", "fractal"] {
        let settings = ["--seed=4", "--set=width=33", "--set=height=20", "--start=(1,1)"];
        yard.json(&[&["map", "courier", kind, "--out", kind], &settings[..]].concat());
        let (map, packages) = (format!("{kind}.map"), format!("{kind}.packs"));
        assert_eq!(Vec::from_iter(yard.read(&map).lines().map(str::len)), [33; 20]);
        assert_eq!(yard.read(&packages).matches("Mk {uid=").count(), 25);
        let fight = |flags: &[&str]| yard.json(&[&["fight", "courier", "house:rookie"], flags].concat());
        let from_files = fight(&["--map", &map, "--packages", &packages]);
        assert_eq!(from_files["digest"], fight(&[&["--map", kind], &settings[..]].concat())["digest"]);
        assert!(from_files["bots"][0]["score"].as_u64() >= Some(25));
    }
}

#[test]
fn an_error_names_the_file_and_the_place_and_the_host_does_not_open() {
    let refuses = |map: &str, packages: &str, flags: &[&str], cause| {
        let yard = yard();
        yard.write("pond.map", map).write("pond.packs", packages);
        yard.refuses(
            &[&["host", "courier", "-o", "1", "-p", "0", "--no-open"], &FILES[..], flags].concat(),
            cause,
        );
    };
    refuses("..#.\n.@.\n", PACKAGES, &[], "pond.map: line 2: this row has 3 tiles, but the first has 4");
    refuses(
        MAP,
        &PACKAGES.replace("=4,", "=3,"),
        &[],
        "pond.packs: line 2, column 3: the id 3 is used twice",
    );
    refuses(MAP, &PACKAGES.replace("(1,2)", "(4,1)"), &[], "in water; the map's rows look upside down");
    refuses(
        MAP,
        PACKAGES,
        &["--set=starts=[[3,2]]"],
        "(3,2), which is in a wall; give it another square in `starts`",
    );
    refuses(MAP, PACKAGES, &["-j", "[(1,1)"], "--starts: line 1, column 7: expected `,` or `]`");
    refuses(MAP, PACKAGES, &["-f", "1000000001"], "--money");
}

#[test]
fn both_starters_deliver_everything_and_play_alike() {
    let yard = yard();
    yard.write("bot.py", include_str!("../../../../../games/courier/starters/bot.py"));
    yard.write("bot.js", include_str!("../../../../../games/courier/starters/bot.js"));
    let [python, script] = ["bot.py", "bot.js"]
        .map(|bot| yard.json(&[&["fight", "courier", bot, "--strict"], &FILES[..]].concat()));
    assert_eq!((&python["bots"][0]["score"], &python["digest"]), (&56.into(), &script["digest"]));
}
