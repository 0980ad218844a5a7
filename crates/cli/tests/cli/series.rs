//! `tournament`, `compare` and `tune`. Their statistics are tested by simulation, in the league's crate.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Background, Yard, eventually};

const TIERS: [&str; 4] = ["house:rookie", "house:champion", "house:random", "house:veteran"];

/// Flat ground and no wind, where this bot's `reach` is right at 1.
const PLAIN: [&str; 8] =
    ["--set", "max_wind=0", "--set", "rounds=1", "--set", "max_turns=10", "--map", "plain.map"];
const LOBBER: &str = "let reach = 0.8;
function start(info) { reach = info.params.reach ?? reach; }
function act(obs) {
  const [left, right] = obs.tanks;
  const range = ((right.x ?? 170) - (left.x ?? 30)) * (reach + 0.3 * (Math.random() - 0.5));
  return { angle: obs.active_bot_id === 'left' ? 45 : 135, power: Math.sqrt(range * 9.8) / 120 };
}";

fn with_lobber() -> Yard {
    let yard = Yard::new();
    yard.write("plain.map", "20\n".repeat(200)).write("lobber.js", LOBBER);
    yard
}

fn column(result: &Value, field: &str) -> Value {
    result["standings"].as_array().unwrap().iter().map(|bot| bot[field].clone()).collect()
}

#[test]
fn every_format_finds_the_champion() {
    for format in ["round-robin", "swiss", "knockout"] {
        let result = Yard::new().json(
            &[&["tournament", "artillery", "--format", format, "--seed", "1", "--games", "60"], &TIERS[..]]
                .concat(),
        );
        assert_eq!(
            (&column(&result, "name")[0], &column(&result, "rank_range")[0]),
            (&json!("house:champion"), &json!([1, 1])),
            "{format}"
        );
    }
    let crowd = Yard::new().json(
        &[&["tournament", "robotank", "--seats", "3", "--seed", "1", "--games", "12"], &TIERS[..]].concat(),
    );
    assert_eq!(
        (column(&crowd, "name")[3].as_str(), crowd["seat_wins"].as_array().unwrap().len()),
        (Some("house:random"), 3)
    );
    Yard::new()
        .refuses(&[&["tournament", "artillery", "--seats", "3"], &TIERS[..]].concat(), "takes 2 bots, not 3");
}

#[test]
fn six_copies_of_one_bot_are_tied() {
    let result = Yard::new()
        .json(&[&["tournament", "artillery", "--games", "20"], &["house:veteran"; 6][..]].concat());
    assert_eq!(column(&result, "rank_range"), json!(vec![[1, 6]; 6]));
}

#[test]
fn a_killed_tournament_resumes_to_the_same_digest_and_can_be_repeated() {
    let yard = with_lobber();
    let bots = ["tournament", "artillery", "lobber.js", "house:rookie", "house:random"];
    let command = [&bots[..], &PLAIN, &["--games", "400", "--out", "run"]].concat();
    let running = Background::start(&mut yard.command(&command));
    eventually(|| fs::metadata(yard.path("run/results.jsonl")).is_ok_and(|file| file.len() > 0));
    drop(running);
    assert!(!yard.path("run/result.json").exists(), "it finished before it was killed");

    let resumed = yard.json(&command);
    assert_eq!(yard.read("run/matches.csv").lines().count(), 1 + 2 * 1200);
    fs::remove_file(yard.path("plain.map")).unwrap();
    let repeated = yard.run(&[&bots[..], &["--repeat", "run", "--jobs", "1", "--json"]].concat());
    assert_eq!(repeated.json(), resumed);
    assert_eq!(repeated.stderr, "Metered matches with a record: 1200. Each has the recorded digest.\n");

    let results = yard.read("run/results.jsonl");
    let digest = results.find("\"digest\":\"").unwrap() + 10;
    yard.write("run/results.jsonl", [&results[..digest], "0000", &results[digest + 4..]].concat());
    assert_eq!(yard.run(&[&bots[..], &["--repeat", "run/manifest.json"]].concat()).status, 1);
}

#[test]
fn a_folder_made_with_other_bots_or_settings_is_refused() {
    let yard = Yard::new();
    yard.write("mine.py", "from aim import act")
        .write("aim.py", "def act(obs): return {}")
        .write("unrelated.py", "");
    let command = ["tournament", "artillery", "mine.py", "house:idle", "--games", "2", "--out", "run"];
    let result = yard.json(&[&command[..], &["--seed", "1"]].concat());
    let refuses = |more: &[&str], cause| yard.refuses(&[&command[..], more].concat(), cause);
    refuses(&["--seed", "2"], "its `seed` is \"1\", not \"2\"");
    refuses(&["--set", "rounds=1"], "its `rounds` is 3, not 1");
    refuses(&["--format", "knockout"], "its `format` is \"round-robin\"");
    refuses(&["house:random"], "its bots are mine, house:idle");
    assert_eq!(yard.write("unrelated.py", "pass").json(&command), result);
    yard.write("aim.py", "def act(obs): return {'angle': 9}");
    refuses(&[], "mine has changed since");
}

#[test]
fn names_stay_text_in_the_report_and_the_sheets() {
    let yard = Yard::new();
    for name in ["=1+1.js", "<img src=x>.js"] {
        yard.write(name, "function act() { throw new Error('<b>'); }");
    }
    let maps = &yard.json(&["games"])[0]["maps"];
    let maps = [0, 1].map(|index| maps[index].as_str().unwrap());
    let result = yard.json(&[
        "tournament",
        "artillery",
        "=1+1.js",
        "<img src=x>.js",
        "--games",
        "4",
        "--out",
        "run",
        "-m",
        maps[0],
        "-m",
        maps[1],
    ]);
    assert!(
        column(&result, "by_map")[0].as_array().unwrap().iter().all(|record| record
            .as_object()
            .unwrap()
            .values()
            .filter_map(Value::as_u64)
            .sum::<u64>()
            == 2)
    );
    let (report, sheet) = (yard.read("run/report.html"), yard.read("run/standings.csv"));
    assert!(!report.contains("<img") && report.contains("Error: &#60;b&#62;") && report.contains(maps[1]));
    assert!(sheet.contains("\n'=1+1,") && yard.read("run/matches.csv").contains(",'=1+1,"));
    assert!(report.contains("href=\"replays/3.html\"") && yard.read("run/replays/3.html").contains("=1+1"));
}

#[test]
fn compare_gives_each_verdict_whatever_the_jobs() {
    let yard = Yard::new();
    let compare = |words: &[&str]| yard.json(&[&["compare", "artillery", "--seed", "1"], words].concat());
    let better = compare(&["house:champion", "house:veteran", "--jobs", "2"]);
    assert_eq!(better, compare(&["house:champion", "house:veteran", "--jobs", "1"]));
    assert!(better["verdict"] == "better" && better["elo_interval"][0].as_f64() > Some(0.0));
    assert_eq!(compare(&["house:veteran", "house:veteran"])["verdict"], "same");
    assert_eq!(
        compare(&["house:rookie", "house:champion", "--against", "house:veteran", "house:rookie"])["verdict"],
        "worse"
    );
    let hasty = compare(&["house:champion", "house:veteran", "--max-games", "10"]);
    assert_eq!((&hasty["verdict"], &hasty["games"]), (&json!("undecided"), &json!(10)));
    let lopsided =
        ["compare", "artillery", "house:champion", "house:idle", "--max-games", "40", "--seed", "1"];
    assert!(yard.run(&lopsided).stdout.starts_with("house:champion looks better than house:idle, but"));
}

#[test]
fn the_commands_for_the_worst_losses_play_those_losses() {
    let yard = with_lobber();
    yard.write("my bot's.js", LOBBER);
    let compared = yard.json(
        &[&["compare", "artillery", "my bot's.js@reach=0.9", "lobber.js@reach=1"], &PLAIN[..]].concat(),
    );
    let losses = compared["worst_losses"].as_array().unwrap();
    assert_eq!(losses.len(), 3);
    for loss in losses {
        let words = shlex::split(loss["command"].as_str().unwrap()).unwrap();
        let result = yard.json(&Vec::from_iter(words[1..words.len() - 1].iter().map(String::as_str)));
        let new =
            result["bots"].as_array().unwrap().iter().find(|bot| bot["name"] == compared["new"]["name"]);
        assert_eq!(new.unwrap()["rank"], 2);
    }
}

#[test]
fn tune_improves_a_mistuned_starter_and_resumes() {
    let yard = Yard::new();
    let starters = botyard_catalog::game("artillery").unwrap().starters();
    yard.write("bot.py", starters.iter().find(|starter| starter.file_name == "bot.py").unwrap().source);
    // The search starts in the middle of the range, where the bot learns nothing from a miss.
    let (mistuned, short) = ("bot.py@trust=0", ["--set", "rounds=1", "--set", "max_turns=16"]);
    let search = ["--param", "trust=-1..1", "--games", "320", "--seed", "1", "--out", "run"];
    let command = [&["tune", "artillery", mistuned], &search[..], &short].concat();
    let tuned = yard.json(&command);
    assert!(tuned["params"]["trust"].as_f64().unwrap() > 0.3, "{tuned}");
    assert_eq!(tuned["confirmation"]["verdict"], "better");
    assert!(yard.read("run/report.html").contains("<polyline points=\"0,50 "));
    let compare = ["compare", "artillery", tuned["bot"].as_str().unwrap(), mistuned, "--seed", "2"];
    assert_eq!(yard.json(&[&compare[..], &short].concat())["verdict"], "better");

    let results = yard.read("run/results.jsonl");
    yard.write("run/results.jsonl", &results[..results.len() / 2]);
    assert_eq!(yard.json(&command), tuned);
}

#[test]
fn params_that_are_bad_or_unread_are_refused() {
    let yard = with_lobber();
    yard.refuses(
        &[&["tune", "artillery", "lobber.js", "--param", "reach=0..2", "--param", "raech=0..1"], &PLAIN[..]]
            .concat(),
        "changing `raech` changed no match",
    );
    yard.refuses(&["tune", "artillery", "lobber.js", "--param", "reach=1"], "NAME=LOW..HIGH");
    yard.refuses(
        &["fight", "artillery", "lobber.js@reach=far", "house:idle"],
        "`reach=far` is not NAME=NUMBER",
    );
}
