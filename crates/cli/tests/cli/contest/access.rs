//! Who may call what, and who may see what.

use std::collections::BTreeSet;

use serde_json::json;

use super::{Caller, PASSWORD, Server, gunner};
use crate::support::{Yard, eventually};

/// Written out here, so that a new route fails this test until somebody has decided who may call it.
const ROUTES: &str = "
    anyone  POST /join | POST /sign-in | POST /password | POST /sign-in/admin | POST /sign-out | GET /me | GET /contests
    anyone  GET /contests/{contest} | GET /contests/{contest}/rules | GET /contests/{contest}/starters
    anyone  GET /contests/{contest}/leaderboard | GET /contests/{contest}/seasons/{season} | GET /contests/{contest}/queue
    anyone  GET /contests/{contest}/matches | GET /versions/{id} | GET /versions/{id}/matches | GET /versions/{id}/source
    anyone  GET /matches/{id} | GET /matches/{id}/replay | GET /matches/{id}/watch
    member  POST /tokens | PUT /team | POST /team/join | POST /team/leave | GET /trial/replay | GET /trial/watch
    member  GET /contests/{contest}/drafts | PUT /contests/{contest}/drafts/{file} | POST /contests/{contest}/trials
    member  GET /contests/{contest}/versions | POST /contests/{contest}/versions | POST /contests/{contest}/versions/url
    member  POST /contests/{contest}/versions/remote | GET /contests/{contest}/seat | PUT /contests/{contest}/entry
    member  POST /contests/{contest}/challenges | GET /contests/{contest}/progress
    anyone  GET /contests/{contest}/finals | GET /contests/{contest}/finals/{number}/replay
    anyone  GET /contests/{contest}/finals/{number}/watch
    admin   DELETE /admin/join-code | GET /admin/contests/{contest}/people | GET /admin/contests/{contest}/standings.csv
    admin   GET /admin/contests/{contest}/export.zip | GET /admin/contests/{contest}/finals
    admin   POST /admin/contests/{contest}/finals | DELETE /admin/contests/{contest}/finals
    admin   POST /admin/contests/{contest}/finals/reveal | GET /admin/people | POST /admin/roster
    admin   GET /admin/claim-codes.csv | DELETE /admin/roster/{id} | POST /admin/people/{id}/password
    admin   PUT /admin/people/{id} | DELETE /admin/people/{id} | PUT /admin/teams/{id}
    admin   PUT /admin/contests/{contest}/teams/{id}/extension | PUT /admin/contests/{contest}/teams/{id}/ruling
    admin   GET /admin/site | POST /admin/join-code | PUT /admin/allowed-hosts | GET /admin/games | GET /admin/audit
    admin   GET /admin/contests/{contest} | PUT /admin/contests/{contest} | POST /admin/contests/{contest}/prune";

#[test]
fn every_route_admits_only_those_that_it_is_for() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let listed = ROUTES.trim().lines().flat_map(|line| {
        let (who, routes) = line.trim().split_once(' ').unwrap();
        routes.split('|').map(move |route| (who.to_string(), route.trim().replace(" /", " /api/")))
    });
    let (listed, document) = (BTreeSet::from_iter(listed), server.stranger().get("openapi.json"));
    let documented = document["paths"].as_object().unwrap().iter().flat_map(|(path, methods)| {
        let route = move |(method, operation): (&String, &serde_json::Value)| {
            (operation["x-who"].as_str().unwrap().to_string(), format!("{} {path}", method.to_uppercase()))
        };
        methods.as_object().unwrap().iter().map(route)
    });
    assert_eq!(listed, documented.collect());

    let member = server.join("one");
    let forger = server.with_token(&json!("0".repeat(64)));
    for (who, route) in listed.iter().filter(|(_, route)| !route.ends_with("/sign-out")) {
        let (method, path) = route.split_once(' ').unwrap();
        let path = [("{contest}", "artillery"), ("{file}", "bot.js")]
            .iter()
            .fold(path.to_string(), |path, (from, to)| path.replace(from, to));
        let path =
            Vec::from_iter(path.split('/').map(|part| if part.starts_with('{') { "999" } else { part }))
                .join("/");
        let refusal = |caller: &Caller| {
            Some(caller.try_call(method, &path, &[]).unwrap().status)
                .filter(|status| [401, 403].contains(status))
        };
        let expected = match who.as_str() {
            "anyone" => [None, None, None],
            "member" => [Some(401), None, Some(403)],
            _ => [Some(401), Some(403), None],
        };
        assert_eq!([&server.stranger(), &member, &server.admin].map(refusal), expected, "{route}");
        assert!(who == "anyone" || refusal(&forger) == Some(401), "{route}");
    }
}

#[test]
fn source_and_logs_are_for_their_team_and_the_admin() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    let [one, two, three] = ["one", "two", "three"].map(|name| server.join(name));
    let (first, second) = (one.enter(0.31), two.enter(0.32));
    let id = &one.post("contests/artillery/challenges", json!({ "opponent": second })).json()["matches"][0];
    eventually(|| one.fetch(&format!("matches/{id}")).status == 200);

    let readers = [
        (&one, [true, false]),
        (&two, [false, true]),
        (&three, [false; 2]),
        (&server.stranger(), [false; 2]),
        (&server.admin, [true; 2]),
    ];
    for (reader, sees) in readers {
        let replay = reader.replay(id);
        assert_eq!(Vec::from_iter(replay.logs().unwrap().iter().map(|log| log.contains("secret"))), sees);
        let page = reader.fetch(&format!("matches/{id}/watch")).text();
        assert!(page.contains(&format!("\"notes\":{}", json!(replay.for_viewer().notes))));
        for ((version, power), sees) in [(first, 0.31), (second, 0.32)].into_iter().zip(sees) {
            let source = reader.fetch(&format!("versions/{version}/source"));
            assert_eq!((source.status, source.text() == gunner(power)), (if sees { 200 } else { 403 }, sees));
        }
    }
    yard.write("theirs.replay", three.fetch(&format!("matches/{id}/replay")).body)
        .write("bot.js", gunner(0.31));
    assert_eq!(yard.json(&["replay", "verify", "theirs.replay"])["verified"], true);
    assert_eq!(
        yard.json(&["replay", "rerun", "theirs.replay", "--seat", "0", "bot.js"])["first_difference"],
        json!(null)
    );
}

#[test]
fn a_cookie_changes_nothing_for_another_sites_page() {
    let yard = Yard::new();
    let server = Server::start(&yard);
    server.join("one");
    let sign_in = |origin: &str| {
        let page = Caller {
            headers: vec![("x-botyard-page", "1".into()), ("origin", origin.into())],
            ..server.stranger()
        };
        let answer = page.post("sign-in", json!({ "name": "one", "password": PASSWORD }));
        assert_eq!(answer.json(), json!({ "token": null }));
        answer.headers["set-cookie"].to_str().unwrap().to_string()
    };
    // A classroom has no TLS, and a proxy that has says nothing of it.
    let (plain, behind_proxy) = (sign_in("http://192.0.2.7:8000"), sign_in("https://arena.test"));
    assert!(
        plain.contains("HttpOnly") && plain.contains("SameSite=Lax") && !plain.contains("Secure"),
        "{plain}"
    );
    assert!(behind_proxy.contains("Secure"));

    let mut browser =
        Caller { headers: vec![("cookie", plain.split(';').next().unwrap().into())], ..server.stranger() };
    assert_eq!(browser.get("me")["name"], "one");
    browser.put("team", json!({ "name": "taken over" })).is_refusal(403, "x-botyard-page");
    browser.headers.push(("x-botyard-page", "1".into()));
    assert_eq!(browser.put("team", json!({ "name": "ours" })).json()["name"], "ours");
    browser.post("sign-out", json!(null)).json();
    assert_eq!(browser.get("me")["name"], json!(null));

    let page = browser.try_call("GET", "/contests/artillery", &[]).unwrap();
    let policy = page.headers["content-security-policy"].to_str().unwrap();
    assert!(
        policy.contains("default-src 'none'")
            && policy.contains("frame-ancestors 'none'")
            && !policy.contains("unsafe")
    );
    assert!(
        !browser
            .try_call("OPTIONS", "/api/team", &[])
            .unwrap()
            .headers
            .contains_key("access-control-allow-origin")
    );
}
