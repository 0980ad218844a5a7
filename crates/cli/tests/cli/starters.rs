//! `new` and `rules`: every starter of every game, built by the commands that `new` prints.

use std::process::Command;
use std::sync::Mutex;

use serde_json::{Value, json};

use crate::support::{SHORT, Yard, finish};

const BUILT: [&str; 3] = ["ts", "c", "rust"];

/// Each game's id, and its starters' languages.
fn games() -> Vec<(String, Vec<String>)> {
    let listed = Yard::new().json(&["games"]);
    let game = |game: &Value| serde_json::from_value(json!([game["id"], game["languages"]])).unwrap();
    let example = ("gems".into(), ["python", "js", "ts", "c", "rust"].map(String::from).into());
    listed.as_array().unwrap().iter().map(game).chain([example]).collect()
}

/// `step` is one of the commands that `new` gave, if the language has it.
fn build(yard: &Yard, step: &Value) {
    // All Rust bots share one unoptimised build of their dependencies, and so the name of its product.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let Some(line) = step.as_str() else { return };
    let _turn = ONE_AT_A_TIME.lock();
    let built = finish(Command::new("sh").args(["-c", line]).current_dir(yard.path("")).envs([
        ("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/starters")),
        ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"),
        ("CARGO_PROFILE_RELEASE_INCREMENTAL", "false"),
        ("CARGO_NET_OFFLINE", "true"),
        ("npm_config_prefer_offline", "true"),
        ("npm_config_audit", "false"),
    ]));
    let has_warned = built.stderr.contains("warning");
    assert!(built.status == 0 && !has_warned, "{line}\n{}{}", built.stdout, built.stderr);
}

fn passes(game: &str, language: &str, step: &str) -> Yard {
    let (yard, starter) = (Yard::new(), format!("{game} in {language} ({step})"));
    let made = yard.json(&["new", game, "mine", "--lang", language]);
    build(&yard, &made["install"]);
    build(&yard, &made[step]);

    let report = yard.run(&["check", game, "mine", "--json"]).json();
    // Only a warning about time can be the machine's doing.
    let is_its_own = |found: &&Value| {
        found["severity"] == "error" || !["near_limit", "timeout"].contains(&found["kind"].as_str().unwrap())
    };
    let errors = report["findings"].as_array().unwrap().iter().filter(is_its_own);
    assert_eq!(Vec::from_iter(errors), [] as [&Value; 0], "{starter}");
    assert_eq!([&report["passed"], &report["repetition"]["repeats"]], [true, true], "{starter}");
    yard
}

fn passes_and_wins(game: &str, language: &str, step: &str) {
    let yard = passes(game, language, step);
    for opponent in ["house:random", "house:idle"] {
        let score = score(&yard, game, opponent);
        assert!(score >= 0.75, "{game} in {language} ({step}) scores {score} against {opponent}");
    }
}

/// Over 400 matches, or fewer once the score is three standard errors above three quarters.
fn score(yard: &Yard, game: &str, opponent: &str) -> f64 {
    let (mut points, mut matches) = (0.0, 0.0);
    for seed in 1..=10 {
        let flags = ["--games", "40", "--jobs", "1", "--seed", &seed.to_string()];
        let result = yard.json(&[&["tournament", game, "mine", opponent], &flags[..]].concat());
        let mine = result["standings"].as_array().unwrap().iter().find(|bot| bot["name"] == "mine").unwrap();
        assert!(mine["faults"].as_object().unwrap().values().all(|count| count == 0), "{game}: {mine}");
        points += mine["wins"].as_f64().unwrap() + mine["draws"].as_f64().unwrap() / 2.0;
        matches += 40.0;
        if points / matches > 0.75 + 3.0 * f64::sqrt(0.75 * 0.25 / matches) {
            break;
        }
    }
    points / matches
}

/// The conformance suite sees that these win.
#[test]
fn starters_that_need_no_build_pass_the_check() {
    for (game, languages) in games() {
        assert!(
            ["python", "js"].iter().all(|wanted| languages.iter().any(|listed| listed == wanted)),
            "{game}"
        );
        for language in languages.iter().filter(|language| !BUILT.contains(&language.as_str())) {
            passes(&game, language, "build");
        }
    }
}

#[test]
fn typescript_starters_pass_the_check_and_win() {
    games().iter().for_each(|(game, _)| passes_and_wins(game, "ts", "build"));
}

#[test]
fn c_starters_pass_the_check_and_win() {
    games().iter().for_each(|(game, _)| passes_and_wins(game, "c", "build"));
}

#[test]
fn c_starters_pass_the_check_and_win_as_wasm() {
    games().iter().for_each(|(game, _)| passes_and_wins(game, "c", "build_wasm"));
}

#[test]
fn rust_starters_pass_the_check_and_win() {
    games().iter().for_each(|(game, _)| passes_and_wins(game, "rust", "build"));
}

/// Each prints half a line, draws, fires a weapon whose name comes back to it, and has no power on its third turn.
const PROBES: [(&str, &str); 2] = [
    (
        "c",
        r#"#include <math.h>
        #include <stdio.h>
        #include "botyard/botyard.h"
        static const Start *kept;
        void start(const Start *info) { kept = info; }
        Action act(const Obs *obs) {
          size_t turns = obs->turn_history.count;
          if (turns / 2 == 1) printf("%s %s", kept->game, obs->turn_history.items[turns - 2].action.requested_weapon);
          draw((Shape){SHAPE_KIND_CIRCLE, .x = SOME(1), .y = SOME(2), .radius = SOME(3)});
          draw((Shape){SHAPE_KIND_TEXT, .x = SOME(1), .y = SOME(2), .text = SOME("hi"), .color = SOME(SHAPE_COLOR_RED)});
          return (Action){.weapon = SOME("é\"\\\t\1"), .angle = SOME(param("angle", 0)), .power = SOME(turns / 2 == 2 ? NAN : 1)};
        }"#,
    ),
    (
        "rust",
        r#"use crate::*;
        pub struct Mine(Start);
        impl Bot for Mine {
            fn start(info: &Start) -> Self { Self(info.clone()) }
            fn act(&mut self, obs: &Obs) -> Action {
                let turns = obs.turn_history.len();
                if turns / 2 == 1 { print!("{} {}", self.0.game, obs.turn_history[turns - 2].action.requested_weapon) }
                let at = Shape { x: Some(1.0), y: Some(2.0), ..Shape::default() };
                draw(Shape { kind: ShapeKind::Circle, radius: Some(3.0), ..at.clone() });
                draw(Shape { kind: ShapeKind::Text, text: Some("hi".into()), color: Some(ShapeColor::Red), ..at });
                let (angle, power) = (Some(self.0.param("angle", 0.0)), Some(if turns / 2 == 2 { f64::NAN } else { 1.0 }));
                Action { weapon: Some("é\"\\\t\u{1}".into()), angle, power, ..Action::default() }
            }
        }"#,
    ),
];

#[test]
fn the_support_files_carry_text_numbers_prints_and_drawings() {
    for (language, source) in PROBES {
        let yard = Yard::new();
        let made = yard.json(&["new", "artillery", "probe", "--lang", language]);
        build(yard.write(made["source"].as_str().unwrap(), source), &made["build"]);
        for angle in ["-12.345", "180.00000000000003", "-1e-7"] {
            let fought = yard.fight(&format!("probe@angle={angle}"), &["--replay", "match.replay"]);
            fought.has(3, [0, 1, 0]).because("NaN").logged(&format!("angle {angle} was clamped"));
            fought.logged(": artillery é\"\\\t");
            assert!(!fought.log.contains(": \n"), "{}", fought.log);
        }
        let replay =
            botyard_runner::replay::Replay::read(&std::fs::read(yard.path("match.replay")).unwrap()[..]);
        let drawn =
            json!(replay.unwrap().notes(0).unwrap().iter().find(|page| !page.draw.is_empty()).unwrap().draw);
        assert_eq!([&drawn[0]["kind"], &drawn[1]["text"], &drawn[1]["color"]], ["circle", "hi", "red"]);
    }
}

#[test]
fn new_prints_commands_that_work_whatever_the_name() {
    let yard = Yard::new();
    for (name, written) in
        [("my bot's", "\"my bot's\""), ("house:x", "./house:x"), ("deep/er", "deep/er"), ("-x", "./-x")]
    {
        let said = yard.run(&["new", "artillery", "--", name]).stdout;
        assert!(
            said.contains(&format!("\n  botyard fight artillery {written} house:random --watch\n")),
            "{said}"
        );
        assert_eq!(
            yard.run(
                &[&["fight", "artillery", written.trim_matches('"'), "house:idle"], &SHORT[..]].concat()
            )
            .status,
            0
        );
    }
}

#[test]
fn new_overwrites_nothing_and_names_what_it_lacks() {
    let yard = Yard::new();
    yard.write("mine/notes", "dear").write("file", "dear").write("fresh/.git/HEAD", "");
    yard.refuses(&["new", "artillery", "mine"], "mine: it is not empty");
    yard.refuses(&["new", "artillery", "file"], "file: Not a directory");
    yard.refuses(&["new", "artillery", "other", "--lang", "pyhton"], "did you mean `python`?");
    yard.refuses(&["new", "artillery", "other", "--lang", "asm"], "artillery has no starter in `asm`");
    assert!(!yard.path("mine/bot.py").exists() && !yard.path("other").exists());
    assert_eq!(yard.json(&["new", "artillery", "fresh", "--lang", "JavaScript"])["source"], "fresh/bot.js");
}

#[test]
fn the_rules_alone_have_every_field_and_a_bot_that_plays() {
    fn keys(schema: &Value) -> Vec<String> {
        let own = schema["properties"].as_object().into_iter().flat_map(|fields| fields.keys().cloned());
        let within = schema.as_object().into_iter().flat_map(|all| all.values());
        own.chain(within.chain(schema.as_array().into_iter().flatten()).flat_map(keys)).collect()
    }
    let yard = Yard::new();
    for (game, _) in games() {
        let rules = yard.run(&["rules", &game]).stdout;
        for key in keys(&yard.json(&["rules", &game, "--schema"])) {
            let forms =
                [format!("  {key}: "), format!("  {key}?: "), format!("{key}` | "), format!("`{key}.")];
            assert!(forms.iter().any(|form| rules.contains(form)), "{game} does not explain {key}");
        }
        let printed = Vec::from_iter(rules.split("# A bot to start from: ").skip(1));
        assert!(!printed.is_empty());
        for (file, rest) in printed.iter().map(|section| section.split_once("\n\n```\n").unwrap()) {
            yard.write(file, rest.split_once("\n```").unwrap().0);
            yard.json(&["fight", &game, file, "house:idle", "--seed", "1", "--strict"]);
        }
    }
}

#[test]
fn the_rules_give_the_figures_of_the_settings() {
    let rules = Yard::new()
        .run(&["rules", "artillery", "--set", "gravity=3.7", "--set", "weapons.mirv.cost=5"])
        .stdout;
    for figure in
        ["`gravity = 3.7`", "| `gravity` | `3.7` |", "`weapons.mirv.cost = 5`", "`rounds = 3`", "| 5000 ms |"]
    {
        assert!(rules.contains(figure), "{figure}");
    }
    assert!(!rules.contains("`gravity = 9.8`"));
}
