//! Rosters, deadlines, milestones and rulings.

use std::fs;

use serde_json::{Value, json};

use super::{PASSWORD, Server, count, database, gunner};
use crate::support::{Yard, eventually};

const ROSTER: &str = "\u{feff}Class 4b;;\r\n\r\nNAME;E-mail;Team\r\nZoë Dubois;zoe@school.test;Red\r\n=1+1;sum@school.test;red\r\nThird Pupil;;\r\n;;\r\n";

fn claim(server: &Server, code: &Value, name: &str) -> super::Answer {
    server.stranger().post("join", json!({ "code": code, "name": name, "password": PASSWORD }))
}

fn status_of(yard: &Yard, account: &str) -> Value {
    let grades = yard.json(&["admin", "people", "artillery"]);
    grades.as_array().unwrap().iter().find(|grade| grade["account"] == account).unwrap().clone()
}

/// So many seconds from now, as the contest's form takes it.
fn from_now(seconds: i64) -> String {
    botyard_contest::utc(std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() as i64 + seconds).replace('Z', "")
}

#[test]
fn a_roster_is_previewed_and_each_of_its_codes_lets_one_person_in() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    yard.write("class.csv", ROSTER);
    assert_eq!(yard.json(&["admin", "roster", "class.csv"])["added"][0]["name"], "Zoë Dubois");
    assert_eq!(yard.json(&["admin", "people"]), json!([]));
    yard.json(&["admin", "roster", "class.csv", "--apply"]);
    assert!(yard.run(&["admin", "codes"]).stdout.contains("\n'=1+1,,sum@school.test,red,"));
    let codes = Vec::from_iter(
        yard.json(&["admin", "codes"]).as_array().unwrap().iter().map(|row| row["claim_code"].clone()),
    );

    let early = server.join("early");
    yard.json(&["admin", "code", "--off"]);
    claim(&server, &json!(server.code), "late").is_refusal(403, "not the join code");
    let zoe = server.with_token(&claim(&server, &codes[0], "zoe").json()["token"]);
    claim(&server, &codes[0], "other").is_refusal(403, "has been used");
    claim(&server, &codes[1], "zoe").is_refusal(409, "on the roster already");
    claim(&server, &codes[1], "sum").json();
    assert_eq!(
        (&zoe.get("me")["team"]["name"], &zoe.get("me")["team"]["members"]),
        (&json!("Red"), &json!(["zoe", "sum"]))
    );
    claim(&server, &codes[2], "early").json();
    assert_eq!(status_of(&yard, early.get("me")["name"].as_str().unwrap())["name"], "Third Pupil");

    yard.write("again.csv", "email,name\nZOE@school.test,Zoé Dubois\n,Newcomer\n");
    let changes = yard.json(&["admin", "roster", "again.csv", "--apply"]);
    assert_eq!(["added", "changed", "absent"].map(|part| changes[part].as_array().unwrap().len()), [1, 1, 2]);
    assert_eq!(status_of(&yard, "zoe")["name"], "Zoé Dubois");
    yard.write("twice.csv", "name\nSam Same\nOther\nsam  same\n")
        .refuses(&["admin", "roster", "twice.csv"], "line 4, sam same, seems to be line 2 again");
}

#[test]
fn the_organiser_sees_who_needs_help_and_who_reached_a_milestone() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    yard.write("one.toml", "rounds = 1\n").write("class.csv", "name\nAbsent\n").json(&[
        "admin",
        "roster",
        "class.csv",
        "--apply",
    ]);
    server.edit("artillery", &["--config", "one.toml", "--milestone", "idle:3/6", "champion:6/6"]);
    let [_, broken, crasher, good] = ["idle", "broken", "crasher", "=good"].map(|name| server.join(name));
    broken.upload("artillery", "a.js", "(");
    // It gets through its check, which has the same seeds for everyone, and through no other match.
    let seeds = [(1, 0), (2, 1)].map(|(seed, seat)| botyard_core::Seed(seed).for_seat(seat).to_string());
    let sly =
        format!("function start(info) {{ if (!{seeds:?}.includes(info.seed)) throw 1; }}\n{}", gunner(0.3));
    assert_eq!(crasher.upload("artillery", "a.js", sly).json()["status"], "accepted");
    let starter = good
        .list("contests/artillery/starters")
        .into_iter()
        .find(|starter| starter["file"] == "bot.js")
        .unwrap();
    good.upload("artillery", "bot.js", starter["text"].as_str().unwrap());
    good.enter(0.0);
    server.wait_until_idle();
    eventually(|| count(&database(&yard), "SELECT count(*) FROM attempts") == 6);

    let statuses = Vec::from_iter(
        server.admin.list("admin/contests/artillery/people").iter().map(|grade| grade["status"].clone()),
    );
    assert_eq!(
        json!(statuses),
        json!(["not_joined", "not_submitted", "only_rejected", "always_crashes", "ok"])
    );
    let milestones = &good.get("contests/artillery/progress")["milestones"];
    assert_eq!((&milestones[0]["reached"], &milestones[1]["reached"]), (&json!(true), &json!(false)));
    let sheet = server.admin.fetch("admin/contests/artillery/standings.csv").text();
    assert!(
        sheet.starts_with("\u{feff}name,id,") && sheet.contains(",beats idle on 3 of 6 seeds,"),
        "{sheet}"
    );
    let row = Vec::from_iter(sheet.lines().last().unwrap().split(','));
    assert_eq!((sheet.lines().count(), &row[3..7], row[14]), (6, &["'=good", "'=good", "ok", "2"][..], "1"));
}

#[test]
fn the_deadline_freezes_an_entry_while_practice_goes_on() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let one = server.join("one");
    let edit = |flags: &[&str]| server.edit("artillery", &[&["--time-zone", "UTC"], flags].concat());
    edit(&["--opens", &from_now(3600)]);
    one.upload("artillery", "a.js", gunner(0.3)).is_refusal(409, "opens at");
    edit(&["--opens", "none"]);
    one.enter(0.3);
    edit(&["--deadline", &from_now(0)]);
    std::thread::sleep(std::time::Duration::from_millis(1100));

    let late = one.upload("artillery", "a.js", gunner(0.4)).json();
    assert_eq!(
        late["warning"],
        "the deadline has passed, so this is practice, and version 1 is the one that counts"
    );
    server.settled("one", 2);
    assert_eq!(one.get("contests/artillery/progress")["final_version"], 1);
    server.join("tardy").enter(0.35);
    server.settled("tardy", 1);
    let graded = |team: &str| {
        let grades = server.admin.list("admin/contests/artillery/people");
        grades.into_iter().find(|grade| grade["team"] == team).unwrap()["standing"]["version"].clone()
    };
    assert_eq!([graded("one"), graded("tardy")], [json!(1), json!(null)]);
    yard.refuses(&["admin", "extend", "artillery", "one", &from_now(-3600)], "must end after");
    yard.json(&["admin", "extend", "artillery", "ONE", &from_now(3600)]);
    assert_eq!(one.get("contests/artillery/progress")["final_version"], 2);
    assert_eq!(graded("one"), 2);
    yard.refuses(&["admin", "finals", "artillery", "start"], "a team still has until");
    yard.refuses(&["admin", "contest", "artillery", "--time-zone", "Paris"], "not a time zone");
}

#[test]
fn a_disqualified_teams_results_count_for_nobody_until_that_is_undone() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let [one, two] = ["one", "two"].map(|name| server.join(name));
    let id = one.enter(0.3);
    two.enter(0.35);
    server.wait_until_idle();
    // With no room on the disk, nothing but the rulings changes the board.
    let server = server.restart(&["--free-space", "4000000000"]);
    let board = || server.stranger().get("contests/artillery/leaderboard");
    let (before, one) = (board(), server.with_token(&json!(one.token)));
    let theirs = count(&database(&yard), &format!("SELECT count(*) FROM sides WHERE version = {id}"));

    yard.json(&["admin", "disqualify", "artillery", "one"]);
    eventually(|| server.standing("one").is_none());
    assert_eq!(board()["matches"], before["matches"].as_i64().unwrap() - theirs);
    one.upload("artillery", "a.js", gunner(0.5)).is_refusal(409, "disqualified");
    yard.json(&["admin", "disqualify", "artillery", "one", "--undo"]);
    eventually(|| board() == before);

    let password = yard.json(&["admin", "reset-password", "one"])["password"].clone();
    one.fetch("me").is_refusal(401, "not valid");
    yard.json(&["admin", "rename", "one", "uno", "--person"]);
    yard.json(&["admin", "rename", "one", "The First"]);
    server.stranger().post("sign-in", json!({ "name": "uno", "password": password })).json();
    let deeds =
        Vec::from_iter(server.admin.list("admin/audit").iter().take(5).map(|deed| deed["deed"].clone()));
    let expected = [
        "renamed the team that is now The First",
        "renamed the account that is now uno",
        "reset the password of uno",
        "reinstated The First in artillery",
        "disqualified The First in artillery",
    ];
    assert_eq!(deeds, expected);
}

#[test]
fn a_deleted_person_leaves_no_name_source_or_log() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    yard.write("class.csv", "name,email\nForgettable Pupil,forgettable@school.test\n").json(&[
        "admin",
        "roster",
        "class.csv",
        "--apply",
    ]);
    let code = &yard.json(&["admin", "codes"])[0]["claim_code"];
    let gone = server.with_token(&claim(&server, code, "forgettable").json()["token"]);
    gone.put("contests/artillery/drafts/bot.js", json!({ "text": "// forgettable draft" }));
    let (id, other) = (gone.enter(0.31), server.join("other").enter(0.32));
    server.wait_until_idle();
    yard.json(&["admin", "rename", "forgettable", "Team Forgettable"]);
    let played = server.admin.list(&format!("versions/{id}/matches")).remove(0);
    let has_its_log = || server.admin.replay(&played["id"]).logs().unwrap().concat().contains("secret 0.31");
    assert!(has_its_log());

    yard.refuses(&["admin", "forget", "forgettable@school.test"], "add --yes");
    yard.json(&["admin", "forget", "forgettable@school.test", "--yes"]);
    eventually(|| server.standing("Team Forgettable").is_none());
    gone.fetch("me").is_refusal(401, "not valid");
    assert!(!has_its_log());
    assert_eq!([id, other].map(|id| server.admin.fetch(&format!("versions/{id}/source")).status), [404, 200]);
    assert_eq!(server.admin.get(&format!("matches/{}", played["id"]))["digest"], played["digest"]);
    for file in ["botyard-data/botyard.db", "botyard-data/botyard.db-wal", "server.log"] {
        assert!(
            !String::from_utf8_lossy(&fs::read(yard.path(file)).unwrap())
                .to_lowercase()
                .contains("forgettable"),
            "{file}"
        );
    }
    let unpacked = || {
        fs::read_dir(yard.path("botyard-data/unpacked"))
            .unwrap()
            .flatten()
            .filter_map(|bot| fs::read_to_string(bot.path().join("bot.js")).ok())
    };
    eventually(|| !unpacked().any(|source| source == gunner(0.31)));
}

#[test]
fn a_rehearsal_runs_from_roster_to_export() {
    let yard = Yard::new();
    let _server = Server::start(&yard);
    let words = [
        "admin",
        "rehearse",
        "--entrants",
        "50",
        "--like",
        "artillery",
        "--finalists",
        "6",
        "--ladder",
        "1",
        "--keep",
        "scratch",
    ];
    let report = yard.json(&words);
    assert_eq!(["joined", "accepted", "rejected"].map(|count| report[count].clone()), [49, 45, 3]);
    assert_eq!(
        (&report["finals_matches_played"], &report["finals_matches"]),
        (&json!(6 * 5 + 5 * 20), &json!(45 * 44 + 5 * 20))
    );
    assert!(report["finals_seconds"].as_f64() > Some(0.0) && report["finals_bytes"].as_u64() > Some(0));
    assert_eq!(yard.read("scratch/export/standings.csv").lines().count(), 51);
    assert_eq!(count(&database(&yard), "SELECT count(*) FROM people"), 0);
    yard.refuses(&words, "exists");
}

#[test]
fn a_claim_code_leads_into_no_other_team_than_the_rosters() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    yard.write("class.csv", ROSTER).json(&["admin", "roster", "class.csv", "--apply"]);
    let (codes, source) = (yard.json(&["admin", "codes"]), server.join("early").enter(0.3));
    claim(&server, &codes[0]["claim_code"], "early").json();
    let mate = server.with_token(&claim(&server, &codes[1]["claim_code"], "mate").json()["token"]);
    assert_eq!(
        (mate.get("me")["team"]["name"].clone(), mate.fetch(&format!("versions/{source}/source")).status),
        (json!("red"), 403)
    );
}

#[test]
fn a_team_of_slow_bots_holds_up_only_itself() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    server.edit("artillery", &["--milestone", "idle:1/100"]);
    let [slow, quick] = ["slow", "quick"].map(|name| server.join(name));
    let sleeper = |copy| {
        format!(
            "import time\ndef act(obs):\n    time.sleep(0.4)\n    return {{'angle': 90, 'power': 0.{copy}}}\n"
        )
    };
    std::thread::scope(|scope| {
        (0..4).for_each(|copy| {
            drop(scope.spawn({
                let slow = &slow;
                move || slow.upload("artillery", "a.py", sleeper(copy)).json()
            }))
        })
    });
    quick.enter(0.3);
    eventually(|| quick.get("contests/artillery/progress")["milestones"][0]["pending"] == false);
    eventually(|| server.standing("quick").is_some());
    let sheet = server.admin.fetch("admin/contests/artillery/standings.csv").text();
    assert!(sheet.lines().nth(1).unwrap().ends_with(",,"), "an untried milestone is no failure: {sheet}");
}
