//! Courier's strong house bots, through the binary.

use serde_json::Value;

use crate::support::{Background, Yard, finish};

const BOTS: [&str; 2] = ["house:radical", "house:champion"];

/// Hosts one match, with `bot` dialled in on the 2002 wire after any bots among the `flags`.
fn hosted(yard: &Yard, bot: &str, flags: &[&str]) -> Value {
    let host =
        ["host", "courier", "--one=1", "--port=0", "--viewer-port=0", "--no-open", "--no-timeout", "--json"];
    let mut host = Background::start(&mut yard.command(&[&host, flags].concat()));
    let address = std::iter::repeat_with(|| host.stderr_line())
        .find_map(|line| line.strip_prefix("listening on ").map(String::from))
        .unwrap();
    let client = finish(&mut yard.command(&["connect", "courier", &address, bot]));
    assert_eq!(client.status, 0, "{}", client.stderr);
    serde_json::from_str(&host.stdout_line()).unwrap()
}

#[test]
fn each_delivers_everything_through_connect() {
    let yard = Yard::new();
    yard.write("bay.map", "@..~..\n.#.~.@\n......\n").write(
        "bay.packs",
        "[((1,3),[Mk {uid=1, dest=(6,3), weight=30}, Mk {uid=2, dest=(3,3), weight=40}]),
          ((6,2),[Mk {uid=3, dest=(1,1), weight=7}])]",
    );
    for bot in BOTS {
        let result = hosted(&yard, bot, &["--map=bay.map", "--packages=bay.packs"]);
        let robot = &result["bots"][0];
        assert!(robot["score"] == 77 && robot["corrections"] == 0, "{result}");
        assert!(result["steps"].as_u64().unwrap() < 50, "{result}");
    }
}

/// Radical leaves nothing to chance, so the wire must give it the very match that it plays in the host's process.
#[test]
fn radical_needs_only_what_the_wire_tells_it() {
    let yard = Yard::new();
    let local = yard.json(&["fight", "courier", "house:champion", "house:radical", "--seed=4"]);
    let wired = hosted(&yard, "house:radical", &["house:champion", "--seed=4"]);
    assert_eq!(wired["digest"], local["digest"]);
}

#[test]
fn the_champion_wins_a_duel_through_connect() {
    let result = hosted(&Yard::new(), "house:champion", &["house:rookie", "--seed=4"]);
    assert!(result["bots"][1]["rank"] == 1 && result["bots"][0]["rank"] == 2, "{result}");
}

#[test]
fn their_plans_are_drawn_in_a_replay_and_drawing_changes_nothing() {
    let yard = Yard::new();
    for bot in BOTS {
        let fight = ["fight", "courier", bot, "--seed=2"];
        let recorded = yard.json(&[&fight[..], &["--replay=plans.replay"]].concat());
        assert_eq!(recorded["digest"], yard.json(&fight)["digest"]);
        let has_rings = |flags: &[&str]| {
            let export = yard.run(&[&["replay", "export", "plans.replay"], flags].concat());
            export.stdout.contains(r#""radius":0.45,"color":"green""#)
        };
        assert!(has_rings(&[]) && !has_rings(&["--public"]), "{bot}");
    }
}
