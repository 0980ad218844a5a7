use botyard_core::Seed;
use botyard_runner::{Ending, Options, erase, play};

use crate::race::{Config, dreamer, kit, record, scripted, walker};

const READY: &str = r#"{"type":"ready"}"#;

#[test]
fn a_team_is_one_bot_in_several_seats() {
    let steady =
        scripted(&[r#"{"type":"ready","setup":{"length":2}}"#, r#"{"step":0,"action":{"length":1.5}}"#]);
    let played = record(1, &[&walker(), &steady, &dreamer()], Options { team_size: 2, ..Options::default() });
    let sheet = Vec::from_iter(
        played.result.bots.iter().map(|bot| (bot.rank.unwrap(), bot.commands, bot.faults.malformed)),
    );
    assert_eq!(sheet, [(2, 2, 0), (1, 2, 0), (3, 0, 2)]);
    assert_eq!((played.result.bots[1].score, played.result.ended), (Some(7), Ending::Limit));
    assert!(!played.result.repeatable);
    erase(kit()).verify(&played.replay.unwrap()).unwrap();
}

#[test]
fn a_line_up_that_the_game_does_not_take_is_refused() {
    let refusal = |bots, team_size| {
        let options = Options { team_size, ..Options::default() };
        play(&kit(), &Config::default(), &vec![&walker(); bots], Seed(1), options).err().unwrap().to_string()
    };
    assert_eq!(refusal(1, 1), "race takes 2 to 3 bots, not 1");
    assert_eq!(refusal(2, usize::MAX), format!("race takes a team size of 1 to 2, not {}", usize::MAX));
}

#[test]
fn a_number_that_is_not_finite_is_a_fault_and_is_not_recorded() {
    let played = record(4, &[&dreamer(), &walker()], Options::default());
    let first = played.result.bots[0].first_fault.as_ref().unwrap();
    assert_eq!(first.to_string(), "malformed: a number in the action is NaN or infinite");
    let (_, block) = played.replay.unwrap().blocks().next().unwrap().unwrap();
    assert!(block.steps.iter().all(|step| step.inputs[0].action.is_none()));
}

#[test]
fn a_failure_of_the_host_is_an_error_and_no_result() {
    let error =
        play(&kit(), &Config::default(), &[&scripted(&[READY]), &walker()], Seed(1), Options::default());
    assert_eq!(error.err().unwrap().to_string(), "could not run script: the host broke");
}

#[test]
fn each_kind_of_bad_reply_is_explained_in_the_log() {
    let bot = scripted(&[
        r#"{"type":"ready","setup":{"length":9}}"#,
        r#"{"step":0,"action":{"length":"far"}}"#,
        r#"{"step":0,"action":{"length":1}}"#,
        r#"{"step":1,"action":{"length":1,"lenght":2},"log":"two\nlines","draw":[{"kind":"blob"}]}"#,
        r#"{"step":2,"action":{"length":-Infinity}}"#,
        r#"{"step":9,"action":{"length":1}}"#,
        r#"{"step":4,"action":[1]}"#,
        r#"{"step":5}"#,
        r#"{"step":6,"error":"no idea"}"#,
    ]);
    let played = record(7, &[&bot, &walker()], Options::default());
    let log = &played.replay.unwrap().logs().unwrap()[0];
    let expected = [
        r#"0: [fault] malformed: length: expected a number, not the string "far"; the reply was"#,
        "0: [correction] too long",
        "1: [the late reply to step 0 was dropped]",
        "1: two",
        "1: lines",
        "1: [correction] `draw` was ignored: expected one of `line`",
        "1: [correction] unknown field `lenght` was ignored",
        r#"2: [fault] malformed: a number is NaN or infinite; the reply was: {"step":2,"#,
        r#"3: [fault] malformed: expected "step":3"#,
        "4: [fault] malformed: expected a JSON object",
        "5: [fault] malformed: the reply has no `action`",
        "6: [fault] crash: no idea",
    ];
    assert_eq!(log.lines().count(), expected.len(), "{log}");
    log.lines().zip(expected).for_each(|(line, start)| assert!(line.starts_with(start), "{line}"));
    assert_eq!((played.result.bots[0].commands, played.result.bots[0].corrections), (1, 3));
}

#[test]
fn strict_play_stops_at_the_first_correction_and_ranks_nobody() {
    let bot =
        scripted(&[READY, r#"{"step":0,"action":{"length":1}}"#, r#"{"step":1,"action":{"length":3}}"#]);
    let played = record(4, &[&bot, &walker()], Options { strict: true, ..Options::default() });
    assert_eq!(
        (played.result.ended, played.result.steps, played.result.bots[1].rank),
        (Ending::Stopped, 2, None)
    );
    erase(kit()).verify(&played.replay.unwrap()).unwrap();
}
