use botyard_core::{
    Client, End, Greeter, Greeting, Heard, Keep, Notebook, Outbox, Placing, Start, Told, Turn,
};

use super::*;
use crate::wire::WIRE;

fn host() -> Box<dyn Greeter<Courier>> {
    (WIRE.greeter)(&Config::default())
}

fn client() -> Box<dyn Client<Courier>> {
    WIRE.client.unwrap()()
}

fn said(speak: impl FnOnce(&mut Outbox)) -> Vec<String> {
    let mut outbox = Outbox::default();
    speak(&mut outbox);
    outbox.messages().map(|line| String::from_utf8(line.into()).unwrap()).collect()
}

fn welcome(table: &Table, seat: Seat) -> Vec<String> {
    let start = Start { seat, seed: Seed(0), brief: table.game.brief(seat), params: Default::default() };
    said(|outbox| _ = host().start(&start, outbox))
}

fn question(table: &Table, seat: Seat) -> Vec<String> {
    let obs = &table.obs(seat);
    said(|outbox| host().turn(&Turn { step: obs.turn, obs, last_fault: None, real_time: false }, outbox))
}

fn heard(line: &[u8]) -> Result<String, FaultKind> {
    match host().hear(line, &mut Notebook::new(Keep::Notes), &mut Outbox::default()) {
        Heard::Action(action) => Ok(action.to_string()),
        Heard::Fault(fault) => Err(fault.kind),
        _ => panic!("every line is an answer"),
    }
}

/// The observation of the last turn among `lines`.
fn overhear(client: &mut dyn Client<Courier>, lines: &[impl AsRef<str>]) -> Result<Option<Obs>, String> {
    let (mut obs, mut asked) = (Obs::default(), false);
    for line in lines {
        asked |= matches!(client.hear(line.as_ref().as_bytes(), &mut obs)?, Told::Turn { .. });
    }
    Ok(asked.then_some(obs))
}

#[test]
fn the_server_says_exactly_what_the_judges_did() {
    let mut game = stocked("~.# .21", &[([3, 1], [2, 2], 11), ([3, 1], [1, 1], 45)]);
    assert_eq!(welcome(&game, 1), ["3 2", "...", "~.#", "2 50 5000"]);
    assert_eq!(question(&game, 0), ["#1 X 3 Y 1 #2 X 2 Y 1", "0 2 2 11 1 1 1 45"]);
    assert_eq!(question(&game, 1), ["#1 X 3 Y 1 #2 X 2 Y 1", ""]);
    assert_eq!(question(game.play(["1 Pick 0", "1 Drop"]), 0), ["#1 P 0 #2", "1 1 1 45"]);
    assert_eq!(question(game.play(["2 Move W", "1 Drop"]), 0)[0], "#1 W #2 W");
    assert_eq!(question(game.play(["2 Drop 0", "1 Move N"]), 0), ["#1 D 0 #2", "0 2 2 11"]);
    assert_eq!(said(|outbox| assert!(host().out(&game.obs(1), outbox))), ["#1 D 0 #2"]);
    assert_eq!(question(game.play(["1 Move N", ""]), 0)[0], "#1 N");
    let end = End { placing: Placing { rank: 1, score: 0 }, tied: true, obs: &game.obs(0) };
    assert_eq!(said(|outbox| host().end(&end, outbox)), ["#1 N"]);
}

#[test]
fn a_client_must_say_player() {
    let greet = |line: &[u8]| host().greet(line, &mut Outbox::default());
    assert_eq!(greet(b"Player \r"), Greeting::Ready { name: None });
    assert!(matches!(greet(b"GET / HTTP/1.1"), Greeting::Refused(_)));
}

#[test]
fn spare_blanks_are_accepted_and_all_else_is_malformed() {
    for (line, read) in
        [("1 Drop ", "1 Drop"), (" -2\tPick  18 19 \r", "-2 Pick 18 19"), ("+3 Move W", "3 Move W")]
    {
        assert_eq!(heard(line.as_bytes()).unwrap(), read);
    }
    let wrong = [
        "",
        "1",
        "Move N",
        "1 move N",
        "1 Move",
        "1 Move NE",
        "1 Move N E",
        "1.5 Drop",
        "1 Pick x",
        "1 Pick -1",
    ];
    for line in wrong.map(str::as_bytes).into_iter().chain([&b"1 Move \xff"[..]]) {
        assert_eq!(heard(line), Err(FaultKind::Malformed), "{}", line.escape_ascii());
    }
}

const OPENING: [&str; 4] = ["3 1", "@..", "7 50 100", "#7 X 1 Y 1"];

#[test]
fn the_client_follows_a_robot_that_joins_or_is_moved_in_mid_game() {
    let client = &mut *client();
    overhear(client, &[&OPENING[..], &[""]].concat()).unwrap().unwrap();
    let obs = overhear(client, &["#12 X 3 Y 1 W #7 \r", " "]).unwrap().unwrap();
    assert_eq!(Vec::from_iter(obs.robots.iter().map(|it| (it.id, it.at))), [(7, at(1, 1)), (12, at(2, 1))]);
    assert_eq!(overhear(client, &["#7 X 3 Y 1 #12", ""]).unwrap().unwrap().at, at(3, 1));
}

#[test]
fn the_client_names_what_is_wrong_with_a_servers_lines() {
    let cases: [(usize, &[&str], &str); 9] = [
        (0, &["HTTP/1.1 400"], "width and height"),
        (0, &["1001 1"], "width and height"),
        (1, &["@."], "a row of 3 tiles"),
        (1, &["@.x", "1 1 1"], "column 3"),
        (2, &["7 50"], "id, capacity and money"),
        (3, &["#7 X 4 Y 1"], "robot 7 is nowhere on the board"),
        (3, &["#8 X 1 Y 1"], "our robot is not in the reply"),
        (3, &["#7 Q"], "expected N, E, S, W, P, D, X or Y"),
        (4, &["1 2 3"], "four numbers"),
    ];
    for (good, bad, cause) in cases {
        let error = overhear(&mut *client(), &[&OPENING[..good], bad].concat()).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_client_knows_its_score_when_the_server_hangs_up_after_a_reply() {
    let client = &mut *client();
    overhear(client, &[&OPENING[..], &["4 1 1 9", "#7 P 4", ""]].concat()).unwrap();
    assert_eq!(client.closed(), None);
    overhear(client, &["#7 D 4"]).unwrap();
    assert_eq!(client.closed(), Some(9));
}

proptest! {
    #![proptest_config(trials(200))]

    #[test]
    fn the_client_rebuilds_the_engines_observation_from_the_wire(brawl in brawls()) {
        let client = &mut *client();
        overhear(client, &welcome(&brawl.table, 0)).unwrap();
        brawl.follow(|before, inputs, _| {
            if let Input::Act { action, .. } = &inputs[0] {
                assert_eq!(overhear(client, &question(before, 0)).unwrap(), Some(before.obs(0)));
                let sent = said(|outbox| client.act(Some(action), outbox));
                assert_eq!(Action::from_line(&sent[0]).as_ref(), Ok(action));
            }
        });
    }
}
