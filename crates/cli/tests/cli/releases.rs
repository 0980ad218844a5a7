//! What users stored with any release must open in every later one. `tests/releases` has a folder for each, which is
//! never changed: replays, a tournament, a server's data, and all that the release itself answered about them.
//! Today's answers may say more, and nothing less or else.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use botyard_runner::replay::Replay;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::contest::{Caller, PASSWORD, Server, gunner};
use crate::support::{Background, Yard, eventually};

const RELEASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/releases");
const ANSWERS: &str = "answers.json.gz";
const TOURNAMENT: &str = "tournament artillery gunner.js house:rookie --games 2 --seed 1 --set rounds=1 \
                          --set max_turns=4 --out tournament";

/// Each is copied, since opening it may change it.
fn releases() -> Vec<(Yard, Value)> {
    let open = |folder: PathBuf| {
        let yard = Yard::new();
        copy(&folder.join("."), &yard.path(""));
        let answers = serde_json::from_reader(GzDecoder::new(File::open(yard.path(ANSWERS)).unwrap()));
        (yard, answers.unwrap())
    };
    let releases = Vec::from_iter(fs::read_dir(RELEASES).unwrap().map(|entry| open(entry.unwrap().path())));
    assert!(!releases.is_empty());
    releases
}

fn copy(from: &Path, to: &Path) {
    assert!(Command::new("cp").arg("-r").args([from, to]).status().unwrap().success());
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

#[track_caller]
fn assert_holds(now: &Value, then: &Value, place: &str) {
    match (now, then) {
        (Value::Object(_), Value::Object(fields)) => {
            fields.iter().for_each(|(key, then)| assert_holds(&now[key], then, &format!("{place}.{key}")));
        }
        (Value::Array(now), Value::Array(then)) => {
            assert_eq!(now.len(), then.len(), "{place}");
            for (index, (now, then)) in now.iter().zip(then).enumerate() {
                assert_holds(now, then, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(now, then, "{place}"),
    }
}

fn has_todays_rules(record: &Value) -> bool {
    botyard_catalog::game(record["game"].as_str().unwrap())
        .is_ok_and(|game| record["rules"] == game.info().rules)
}

fn about_replay(yard: &Yard, file: &str) -> Value {
    let export = yard.run(&["replay", "export", file]);
    assert_eq!(export.status, 0, "{file}: {}", export.stderr);
    let lines = Value::from_iter(export.stdout.lines().map(|line| line.parse::<Value>().unwrap()));
    json!({ "info": yard.json(&["replay", "info", file]), "export": lines })
}

/// The browser tests see that such a page draws them.
fn assert_is_served(yard: &Yard, file: &str, seed: &Value) {
    let mut viewer = Background::start(&mut yard.command(&["watch", file, "--port", "0", "--no-open"]));
    let url = viewer.stderr_line().replace("listening on ", "http://");
    let mut page = ureq::get(url).config().proxy(None).build().call().unwrap();
    assert!(page.body_mut().read_to_string().unwrap().contains(&format!("\"seed\":{seed}")), "{file}");
}

#[test]
fn stored_replays_open_whole() {
    for (yard, answers) in releases() {
        for (file, then) in answers["replays"].as_object().unwrap() {
            assert_holds(&about_replay(&yard, file), then, file);
            let header = &then["export"][0];
            assert_is_served(&yard, file, &header["seed"]);
            if has_todays_rules(header) {
                yard.json(&["replay", "verify", file]);
            }
        }
    }
}

#[test]
fn a_replay_opens_without_its_rules_or_its_game() {
    let (yard, answers) = &releases()[0];
    let steps = &answers["replays"]["artillery.replay"]["export"].as_array().unwrap()[1..];
    for (game, refusal) in [("artillery", "rules"), ("retired", "there is no game")] {
        let mut replay = Replay::read(File::open(yard.path("artillery.replay")).unwrap()).unwrap();
        (replay.header.game, replay.header.rules) = (game.into(), 999);
        yard.write("other.replay", replay.to_bytes());
        let now = about_replay(yard, "other.replay");
        assert_holds(&json!(now["export"].as_array().unwrap()[1..]), &json!(steps), game);
        assert_is_served(yard, "other.replay", &now["export"][0]["seed"]);
        let verified = yard.run(&["replay", "verify", "other.replay"]);
        assert!(verified.status != 0 && (verified.stderr + &verified.stdout).contains(refusal));
    }
}

#[test]
fn a_stored_tournament_resumes_unless_its_rules_have_changed() {
    for (yard, answers) in releases() {
        let results = yard.read("tournament/results.jsonl");
        if has_todays_rules(&yard.read("tournament/manifest.json").parse().unwrap()) {
            assert_holds(&yard.json(&words(TOURNAMENT)), &answers["tournament"], "tournament");
        } else {
            yard.refuses(&words(TOURNAMENT), "`rules`");
        }
        assert_eq!(yard.read("tournament/results.jsonl"), results);
    }
}

/// No disk is that free, so it plays no new match.
fn serve_as_it_is(yard: &Yard) -> Server<'_> {
    Server::launch(yard, &mut Server::command(yard, &["--data", "server", "--free-space", "4000000000"]))
}

fn sign_in(server: &Server) -> Caller {
    let form = json!({ "name": "Zoë", "password": PASSWORD });
    server.with_token(&server.stranger().post("sign-in", form).json()["token"])
}

fn ask(yard: &Yard, entrant: &Caller, path: &str) -> Value {
    let answer = entrant.fetch(path);
    assert_eq!(answer.status, 200, "{path}: {}", answer.text());
    match path.rsplit('/').next() {
        Some("source") => answer.text().into(),
        Some("replay") => about_replay(yard.write("fetched.replay", answer.body), "fetched.replay"),
        _ => answer.json(),
    }
}

#[test]
fn a_stored_server_keeps_its_people_sources_standings_and_replays() {
    for (yard, answers) in releases() {
        let server = serve_as_it_is(&yard);
        let entrant = sign_in(&server);
        for (path, then) in answers["server"].as_object().unwrap() {
            assert_holds(&ask(&yard, &entrant, path), then, path);
        }
    }
}

#[test]
#[ignore = "it writes this release's folder, and is run once for each release"]
fn store_this_release() {
    let yard = Yard::new();
    let (tournament, server) = (play_tournament(&yard), run_contest(&yard));
    let mut files = play_each_game(&yard);
    files.push("tournament/replays/0.replay".into());
    let replays = Value::from_iter(files.iter().map(|file| (file, about_replay(&yard, file))));

    let folder = Path::new(RELEASES).join(env!("CARGO_PKG_VERSION"));
    fs::create_dir(&folder).expect("a release's folder is never made again");
    for name in files.iter().map(String::as_str).filter(|file| !file.contains('/')) {
        copy(&yard.path(name), &folder);
    }
    ["gunner.js", "tournament", "server"].iter().for_each(|name| copy(&yard.path(name), &folder));
    let mut file = GzEncoder::new(File::create(folder.join(ANSWERS)).unwrap(), Compression::best());
    let answers = json!({ "replays": replays, "tournament": tournament, "server": server });
    serde_json::to_writer(&mut file, &answers).unwrap();
    file.finish().unwrap();
}

/// Each is the shortest of some matches.
fn play_each_game(yard: &Yard) -> Vec<String> {
    let play = |game: &str| {
        let fight = |seed: u32, more: &str| {
            yard.json(&words(&format!("fight {game} house:champion house:rookie --seed {seed} {more}")))
        };
        let seed = (0..20).min_by_key(|&seed| fight(seed, "")["steps"].as_u64()).unwrap();
        fight(seed, &format!("--replay {game}.replay"));
        format!("{game}.replay")
    };
    botyard_catalog::games().iter().map(|game| play(game.info().id)).collect()
}

/// Its replay has logs, a drawing, a correction and a fault.
fn play_tournament(yard: &Yard) -> Value {
    let bot = "let turns = 0;\nexport function act() {\n  console.log(\"é\");\n  if (turns++) throw new Error(\"jammed\");\n  \
               return { angle: 60, power: 7, draw: [{ kind: \"circle\", x: 1, y: 2, radius: 3 }] };\n}\n";
    let result = yard.write("gunner.js", bot).json(&words(TOURNAMENT));
    // These pages are large, and are made anew from the rest.
    for page in fs::read_dir(yard.path("tournament/replays")).unwrap().map(|entry| entry.unwrap().path()) {
        if page.extension().is_some_and(|ending| ending != "replay") {
            fs::remove_file(page).unwrap();
        }
    }
    result
}

/// Two entrants, revealed finals, and a season that has ended, so that no later change of rules can end it.
fn run_contest(yard: &Yard) -> Value {
    let server = Server::start(yard);
    server
        .edit("artillery", &words("--settle-matches 2 --finals-games 2 --bracket-size 2 --bracket-games 2"));
    let version = server.join("Zoë").enter(0.3);
    server.join("rival").enter(0.28);
    server.wait_until_idle();
    yard.json(&words("admin finals artillery start"));
    eventually(|| !yard.json(&words("admin finals artillery"))["stages"].is_null());
    for stage in 1..=2 {
        server.admin.post("admin/contests/artillery/finals/reveal", json!({ "stage": stage })).json();
    }
    yard.json(&words("admin backup server"));
    drop(server);

    let kept = Yard::new();
    copy(&yard.path("server"), &kept.path(""));
    let server = serve_as_it_is(&kept);
    let entrant = sign_in(&server);
    let season = entrant.get("contests/artillery/leaderboard")["season"].clone();
    let bout = entrant.get(&format!("versions/{version}/matches"))[0]["id"].clone();
    let paths = [
        "me".into(),
        "contests/artillery/versions".into(),
        format!("contests/artillery/seasons/{season}"),
        "contests/artillery/matches".into(),
        "contests/artillery/finals".into(),
        "contests/artillery/finals/0/replay".into(),
        format!("versions/{version}/source"),
        format!("matches/{bout}"),
        format!("matches/{bout}/replay"),
    ];
    let answers = Value::from_iter(paths.iter().map(|path: &String| (path, ask(&kept, &entrant, path))));
    assert!(answers[&paths[6]].as_str().unwrap().contains(&gunner(0.3)));
    answers
}
