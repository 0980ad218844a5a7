use std::collections::BTreeMap;
use std::fs;

use serde_json::{Value, json};

use super::{Caller, Server, database, gunner};
use crate::support::{Yard, eventually};

/// Four JavaScript bots and a Python one, on a ladder that has gone idle.
fn entered<'a>(yard: &'a Yard, flags: &[&str]) -> (Server<'a>, Vec<Caller>) {
    let server = Server::start(yard);
    server.edit(
        "artillery",
        &[&["--settle-matches", "2", "--bracket-size", "4", "--bracket-games", "4"], flags].concat(),
    );
    let teams = Vec::from_iter((0..5).map(|team| server.join(&format!("<team {team}>"))));
    for (team, power) in teams.iter().zip([0.26, 0.28, 0.3, 0.32]) {
        team.enter(power);
    }
    teams[4]
        .upload(
            "artillery",
            "a.py",
            "def act(obs):\n    print('secret')\n    return {'angle': 90, 'power': 0.1}\n",
        )
        .json();
    server.wait_until_idle();
    (server, teams)
}

fn state(yard: &Yard) -> Value {
    yard.json(&["admin", "finals", "artillery"])
}

fn play_finals(yard: &Yard) -> Value {
    yard.json(&["admin", "finals", "artillery", "start"]);
    wait_for_finals(yard)
}

fn wait_for_finals(yard: &Yard) -> Value {
    eventually(|| state(yard)["stages"] != json!(null) || state(yard)["failure"] != json!(null));
    assert_eq!(state(yard)["failure"], json!(null));
    yard.json(&["admin", "finals", "artillery", "peek"])
}

/// The answer to every read in the OpenAPI document, for many ids, and the metrics.
fn all_that_can_be_read(caller: &Caller) -> BTreeMap<String, (u16, Vec<u8>)> {
    let document = caller.get("openapi.json");
    let paths =
        document["paths"].as_object().unwrap().iter().filter(|(_, methods)| methods["get"].is_object());
    let with_ids = |path: String| {
        let ids = if path.contains('{') { 0..40 } else { 0..1 };
        ids.map(move |id| {
            ["{id}", "{number}", "{season}"]
                .iter()
                .fold(path.clone(), |path, name| path.replace(name, &id.to_string()))
        })
    };
    let paths = paths
        .flat_map(|(path, _)| with_ids(path.replace("{contest}", "artillery")))
        .chain(["/metrics".into()]);
    let read = |path: String| {
        let answer = caller.try_call("GET", &path, &[]).unwrap();
        let lines = answer.text().replace(',', "\n");
        // Only these change by themselves.
        let steady = lines.lines().filter(|line| {
            !["\"now\"", "http_requests", "free_bytes"].iter().any(|word| line.contains(word))
        });
        (path, (answer.status, Vec::from_iter(steady).join("\n").into()))
    };
    paths.map(read).collect()
}

#[test]
fn an_entrant_can_learn_nothing_that_has_not_been_revealed() {
    let yard = Yard::new();
    let (server, teams) = entered(&yard, &[]);
    let before = all_that_can_be_read(&teams[0]);
    let all = play_finals(&yard);
    let after = all_that_can_be_read(&teams[0]);
    let is_of_the_bracket = |path: &str| path.contains("/finals/");
    let changed = after.iter().filter(|(path, answer)| before[*path] != **answer && !is_of_the_bracket(path));
    assert_eq!(
        Vec::from_iter(changed.map(|(path, _)| path)),
        ["/api/contests/artillery", "/api/contests/artillery/finals"]
    );

    // Whatever the results are, an entrant reads the very same bytes.
    let sql = "UPDATE finals SET outcome = json_set(outcome, '$.table[0].points', 99, '$.rounds[0][0].winner', 1, '$.rounds[1][0].versions', json('[1,2]'))";
    let outcome: String =
        database(&yard).query_row("SELECT outcome FROM finals", [], |row| row.get(0)).unwrap();
    database(&yard).execute(sql, []).unwrap();
    assert_eq!(all_that_can_be_read(&teams[0]), after);
    database(&yard).execute("UPDATE finals SET outcome = ?", [outcome]).unwrap();
    assert!(yard.run(&["admin", "export", "artillery", "early"]).stdout.contains("export again once"));
    assert!(
        !yard.path("early/finals").exists() && !yard.read("early/site/index.html").contains("round robin")
    );

    let reveal =
        |stage: u64| server.admin.post("admin/contests/artillery/finals/reveal", json!({ "stage": stage }));
    for (revealed, watchable) in [(0, 0), (1, 0), (2, 8), (3, 12)] {
        if revealed > 0 {
            reveal(revealed as u64).json();
            reveal(revealed as u64).is_refusal(409, "stage to reveal");
        }
        for reader in [&teams[0], &server.admin] {
            let show = reader.get("contests/artillery/finals");
            assert_eq!(show["table"], if revealed == 0 { json!([]) } else { all["table"].clone() });
            assert_eq!(
                show["rounds"],
                json!(all["rounds"].as_array().unwrap()[..usize::max(revealed, 1) - 1])
            );
            let statuses = (0..14)
                .map(|number| reader.fetch(&format!("contests/artillery/finals/{number}/replay")).status);
            assert_eq!(Vec::from_iter(statuses), [vec![200; watchable], vec![404; 14 - watchable]].concat());
        }
    }
}

#[test]
fn finals_resume_after_a_kill_and_anyone_with_the_export_can_repeat_them() {
    let yard = Yard::new();
    let (server, teams) = entered(&yard, &["--finals-games", "60"]);
    yard.json(&["admin", "finals", "artillery", "start"]);
    teams[0].upload("artillery", "late.js", gunner(0.9)).json();
    let results = yard.path("botyard-data/finals/1/league/results.jsonl");
    eventually(|| fs::metadata(&results).is_ok_and(|file| file.len() > 0));
    let server = server.restart(&[]);
    let kept = fs::read_to_string(&results).unwrap();
    assert!(kept.lines().count() < 600, "they finished before the kill");
    let all = wait_for_finals(&yard);
    let whole = fs::read_to_string(&results).unwrap();
    assert!(whole.starts_with(&kept[..kept.rfind('\n').unwrap()]) && whole.lines().count() == 600);
    assert!(
        all["table"].as_array().unwrap().iter().all(|place| place["matches"] == 240 && place["version"] == 1)
    );

    yard.json(&["admin", "backup", "copy"]);
    (0..3).for_each(|_| drop(yard.json(&["admin", "finals", "artillery", "reveal", "--data", "copy"])));
    drop(server);
    yard.json(&["admin", "export", "artillery", "out", "--data", "copy"]);
    let bots = Vec::from_iter((1..=5).rev().map(|team| format!("out/bots/team-000{team}")));
    let repeat = |stage| {
        yard.run(
            &[
                &["tournament", "artillery", "--repeat", stage],
                &Vec::from_iter(bots.iter().map(String::as_str))[..],
            ]
            .concat(),
        )
    };
    let league = repeat("out/finals/league");
    assert_eq!(
        (league.status, league.stderr.as_str()),
        (0, "Metered matches with a record: 360. Each has the recorded digest.\n")
    );
    assert_eq!(repeat("out/finals/bracket").status, 0);
    let replays = Vec::from_iter(
        fs::read_dir(yard.path("out/finals/league/replays")).unwrap().map(|file| file.unwrap().path()),
    );
    assert_eq!(
        (replays.len(), &yard.json(&["replay", "verify", replays[0].to_str().unwrap()])["verified"]),
        (240, &json!(true))
    );
    assert!(!yard.run(&["replay", "export", replays[0].to_str().unwrap()]).stdout.contains("secret"));

    let site = yard.read("out/site/index.html");
    assert!(
        site.contains("&#60;team 0&#62;")
            && !site.contains("<team")
            && yard.path("out/site/final-0.html").exists(),
        "{site}"
    );
    let places = Vec::from_iter(
        yard.read("out/standings.csv").lines().skip(1).map(|row| row.split(',').nth(7).unwrap().to_string()),
    );
    assert_eq!(
        Vec::from_iter(
            ["1", "2", "3", "5"].map(|place| places.iter().filter(|other| *other == place).count())
        ),
        [1, 1, 2, 1]
    );
}

#[test]
fn disqualifying_a_finalist_keeps_the_others_matches_and_plays_the_bracket_again() {
    let yard = Yard::new();
    let (server, _) = entered(&yard, &[]);
    let before = play_finals(&yard);
    yard.json(&["admin", "finals", "artillery", "reveal"]);
    let league = yard.read("botyard-data/finals/1/league/results.jsonl");
    let leader = &before["table"][0];
    yard.json(&["admin", "disqualify", "artillery", leader["name"].as_str().unwrap()]);
    let after = wait_for_finals(&yard);

    assert_eq!(yard.read("botyard-data/finals/1/league/results.jsonl"), league);
    assert!(!after.to_string().contains(leader["name"].as_str().unwrap()));
    assert_eq!(
        (&after["table"][3]["matches"], &server.stranger().get("contests/artillery/finals")["revealed"]),
        (&json!(6), &json!(0))
    );
    yard.refuses(&["admin", "finals", "artillery", "start"], "started already");
    yard.json(&["admin", "finals", "artillery", "discard", "--yes"]);
    assert!(!yard.path("botyard-data/finals/1").exists());
    server.stranger().fetch("contests/artillery/finals").is_refusal(404, "not been started");
}

#[test]
fn a_move_after_the_freeze_changes_no_grade_and_loses_no_source() {
    let yard = Yard::new();
    let (server, teams) = entered(&yard, &[]);
    play_finals(&yard);
    (0..3).for_each(|_| drop(yard.json(&["admin", "finals", "artillery", "reveal"])));
    let places = || {
        Vec::from_iter(
            server
                .admin
                .list("admin/contests/artillery/people")
                .iter()
                .map(|grade| grade["final_place"].clone()),
        )
    };
    let before = places();
    teams[4].post("team/join", json!({ "invite": teams[1].get("me")["team"]["invite"] })).json();
    assert_eq!(places(), before);
    yard.json(&["admin", "export", "artillery", "out"]);
    assert!(yard.path("out/bots/team-0005/bot.py").exists());
    yard.refuses(&["admin", "contest", "artillery", "--deadline", "2099-01-01 10:00"], "frozen the entries");
}

#[test]
fn a_ruling_can_be_made_and_undone_after_a_finalist_is_deleted() {
    let yard = Yard::new();
    let (_server, _) = entered(&yard, &[]);
    let before = play_finals(&yard);
    let [deleted, ruled] = [0, 1].map(|place| before["table"][place]["name"].as_str().unwrap());
    yard.json(&["admin", "forget", deleted, "--yes"]);
    yard.json(&["admin", "disqualify", "artillery", ruled]);
    assert_eq!(wait_for_finals(&yard)["table"].as_array().unwrap().len(), 3);
    yard.json(&["admin", "disqualify", "artillery", ruled, "--undo"]);
    assert_eq!(wait_for_finals(&yard)["rounds"][1][0]["winner"], before["rounds"][1][0]["winner"]);
}

#[test]
fn finals_wait_for_a_submission_that_is_being_checked() {
    let yard = Yard::new();
    let (server, _) = entered(&yard, &[]);
    let (last, slow) = (
        server.join("last"),
        "import time\ndef act(obs):\n    time.sleep(1)\n    return {'angle': 90, 'power': 1}\n",
    );
    let upload = std::thread::spawn(move || last.upload("artillery", "a.py", slow).json());
    eventually(|| super::count(&database(&yard), "SELECT count(*) FROM arrivals") == 1);
    yard.refuses(&["admin", "finals", "artillery", "start"], "still being checked");
    assert_eq!(upload.join().unwrap()["status"], "accepted");
    assert_eq!(yard.json(&["admin", "finals", "artillery", "start"])["entries"], 6);
}
