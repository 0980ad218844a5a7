//! The simulator's log and the adump.

use botyard_core::{GameJson, LogFormat, LoggedStep, Transcript};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Value, json};

use super::*;
use crate::logs::FORMATS;

const SIMLOG: &LogFormat = &FORMATS[0];
const ADUMP: &LogFormat = &FORMATS[1];

/// Robot 2 delivers one of its two packages, and is pushed twice, the second time into the water.
const SIMULATOR: &str = "#log
4 2
...~
#...
[((2,1),[Mk {uid=0, dest=(2,1), weight=5},Mk {uid=1, dest=(4,2), weight=6}])]
[(2,3,Pick [0,1]),(1,-1,Move N)]
[(1,[Spawned (1,1)]),(2,[Spawned (2,1),Picked 0,Picked 1])]
[(2,2,Drop [0]),(1,1,Move E)]
[(1,[Moved E]),(2,[Delivered 0,Dropped 1,Moved E])]
[(1,9,Move E),(2,1,Drop [])]
[(1,[Moved E]),(2,[Died \"Stepped on lethal\"])]
[]
[(1,[Died \"Bad reply: timed out\"])]
";

const RAVT: &str = "4 2
#...
...~
I 1 mine
I 2 cmd:a _b_
R 0 1 1 1 0 5000 0 start
R 0 2 2 1 0 5000 0 start
R 1 1 1 1 0 4999 0 -1 Move N
R 1 2 2 1 0 4997 2 3 Pick 0 1
R 2 1 2 1 0 4998 0 1 Move E
R 2 2 3 1 5 4995 0 2 Drop 0
R 3 1 3 1 0 4989 0 9 Move E
R 3 2 3 1 5 4994 0 1 Drop|drowned
R 4 1 3 1 0 4989 0 |timed out
";

/// As much of a replay as logs need.
struct Record {
    names: Vec<String>,
    opening: GameJson,
    steps: Vec<(Vec<(Seat, GameJson)>, GameJson)>,
    scores: Vec<i64>,
    /// Every robot's sprite after each step.
    sprites: Vec<Vec<Value>>,
    events: Vec<Value>,
    omissions: Vec<String>,
}

fn sprites(scene: &botyard_core::scene::Scene) -> Vec<Value> {
    let sprites = scene.items.iter().map(|item| json!(item.shown)).filter(|item| item["kind"] == "sprite");
    let mut sprites = Vec::from_iter(sprites.map(|it| json!([it["seat"], it["x"], it["y"], it["wrecked"]])));
    // Which way a robot fell into the water cannot always be told from a log.
    sprites.retain(|sprite| sprite[3].is_null());
    sprites
}

impl Record {
    fn beginning(names: Vec<String>, opening: GameJson) -> Self {
        Self {
            names,
            opening,
            steps: vec![],
            scores: vec![],
            sprites: vec![],
            events: vec![],
            omissions: vec![],
        }
    }

    fn of_play(brawl: Brawl, names: &[&str]) -> Self {
        let names = Vec::from_iter(names.iter().map(|&name| name.into()));
        let mut record = Self::beginning(names, brawl.table.game.minutes().unwrap());
        let end = brawl.follow(|_, inputs, after| {
            let actions = inputs.iter().enumerate().filter_map(|(seat, input)| match input {
                Input::Act { action, .. } => Some((seat, to_raw_value(action).unwrap())),
                _ => None,
            });
            record.steps.push((actions.collect(), after.game.minutes().unwrap()));
            record.sprites.push(sprites(&botyard_core::scene::Scene::of(&after.game)));
        });
        Self { scores: end.game.world.robots.iter().map(|robot| robot.score as i64).collect(), ..record }
    }

    fn read(format: &LogFormat, text: &str) -> Result<Self, String> {
        let mut log = (format.read)(text)?;
        let mut record = Self::beginning(log.names(), log.opening());
        while let Some((step, beats)) = log.step()? {
            record.steps.push((step.actions, step.minutes));
            record.sprites.push(sprites(&beats[0].scene));
            record.events.extend(beats[0].events.iter().map(|event| json!(event)));
        }
        let scores = log.outcome().placings.iter().map(|placing| placing.score).collect();
        Ok(Self { scores, omissions: log.omissions(), ..record })
    }

    fn write(&self, format: &LogFormat) -> Result<String, String> {
        let steps =
            &mut self.steps.iter().cloned().map(|(actions, minutes)| Ok(LoggedStep { actions, minutes }));
        let names = self.names.iter().map(String::as_str).collect();
        (format.write)(Transcript { names, opening: &self.opening, steps })
    }
}

fn the_example() -> Record {
    let table = stocked("#... 12.~", &[([2, 1], [2, 1], 5), ([2, 1], [4, 2], 6)]);
    let turns =
        [["-1 Move N", "3 Pick 0 1"], ["1 Move E", "2 Drop 0"], ["9 Move E", "1 Drop"], ["timeout", ""]];
    let turns = turns.iter().map(|lines| lines.map(input).into()).collect();
    Record::of_play(Brawl { table, turns }, &["mine", "cmd:a \"b\n"])
}

fn refusal(format: &LogFormat, text: &str) -> String {
    Record::read(format, text).err().expect("it is refused")
}

#[test]
fn a_game_is_written_in_both_formats() {
    assert_eq!(the_example().write(SIMLOG).unwrap(), SIMULATOR);
    assert_eq!(the_example().write(ADUMP).unwrap(), RAVT);
}

#[test]
fn each_format_is_recognised_as_itself_alone() {
    let guesses = |text| Vec::from_iter(FORMATS.iter().filter(|it| (it.recognises)(text)).map(|it| it.name));
    assert_eq!(
        [guesses(SIMULATOR), guesses(RAVT), guesses("3 1\n@..\n")],
        [vec!["simlog"], vec!["adump"], vec![]]
    );
}

#[test]
fn pushes_and_their_culprits_are_worked_out() {
    for (format, text) in [(SIMLOG, SIMULATOR), (ADUMP, RAVT)] {
        let Record { events, scores, .. } = Record::read(format, text).unwrap();
        let push = json!({"kind": "push", "target": 1, "direction": 0.0, "seat": 0});
        assert_eq!(Vec::from_iter(events.iter().filter(|event| event["kind"] == "push")), [&push; 2]);
        assert!(events.contains(&json!({"kind": "destroyed", "target": 1, "seat": 0})));
        assert_eq!(scores, [0, 5]);
    }
}

#[test]
fn a_log_as_windows_saves_it_reads_the_same() {
    for (format, text) in [(SIMLOG, SIMULATOR), (ADUMP, RAVT)] {
        let saved = format!("\u{feff}{}", text.replace('\n', " \r\n\r\n"));
        assert!((format.recognises)(&saved));
        assert_eq!(Record::read(format, &saved).unwrap().write(format).unwrap(), text);
    }
}

#[test]
fn a_simulator_log_becomes_an_adump_whose_money_counts_down_from_nothing() {
    let adump = Record::read(SIMLOG, SIMULATOR).unwrap().write(ADUMP).unwrap();
    assert!(
        adump.contains("I 2 robot 2\n") && adump.contains("R 3 2 3 1 5 -6 0 1 Drop|drowned\n"),
        "{adump}"
    );
    assert_eq!(Record::read(ADUMP, &adump).unwrap().write(ADUMP).unwrap(), adump);
    assert!(Record::read(ADUMP, RAVT).unwrap().write(SIMLOG).unwrap_err().contains("names every package"));
}

#[test]
fn robots_may_have_any_ids_and_join_late() {
    let log = "#log\n2 1\n..\n[]\n[(68,1,Drop [])]\n[(68,[Spawned (1,1)])]\n[(68,1,Drop [])]\n[(68,[]),(9,[Spawned (2,1)])]\n";
    let record = Record::read(SIMLOG, log).unwrap();
    assert_eq!((record.sprites[0].len(), record.sprites[1].len()), (1, 2));
    assert_eq!(record.write(SIMLOG).unwrap(), log);
    assert_eq!(record.names, ["robot 68", "robot 9"]);
}

#[test]
fn whatever_is_left_out_is_reported() {
    let omissions = |text: &str| Record::read(SIMLOG, text).map(|it| (it.steps.len(), it.omissions)).unwrap();
    let strange = SIMULATOR.replace("Dropped 1", "Shoved (1,[2]) \"\\\"]\",Dropped 1");
    assert_eq!(omissions(&strange), (4, vec!["the unknown event `Shoved` is left out".into()]));
    let cut = &SIMULATOR[..SIMULATOR.rfind("[(1,[Died").unwrap()];
    assert_eq!(omissions(cut), (3, vec!["the log stops at line 12, in a turn that is left out".into()]));
    assert_eq!(
        omissions(&SIMULATOR.repeat(2)),
        (4, vec!["another game begins at line 14, and is left out".into()])
    );
}

#[test]
fn a_bad_simulator_log_is_refused_with_its_place() {
    let cases = [
        ("#log\n", "", "a simulator log begins with a line of `#log`"),
        ("4 2", "4 3", "line 5: column 1 has '[', but a tile is `.`, `~`, `#` or `@`"),
        ("dest=(4,2)", "dest=(5,2)", "package 1 names (5,2), which is off the board"),
        ("Spawned (1,1)", "Spawned (1,3)", "robot 1 starts at (1,3), which is off the board"),
        ("Spawned (1,1)", "", "line 9: robot 1 acts, but is not in the game"),
        ("Move N", "Jump", "line 6, column 25: expected `Move`, `Pick` or `Drop`, but found `Jump)]`"),
        ("Picked 1", "Picked 8", "line 7: robot 2 handles package 8, which does not exist"),
        ("Dropped 1", "Delivered 0", "line 9: robot 2 handles package 0, which is gone"),
        ("Dropped 1", "Moved S", "line 9: robot 2 moves S from (2,1), off the board"),
        ("out\"", "out", "line 13, column 11: this quote is never closed"),
    ];
    for (right, wrong, error) in cases {
        assert_eq!(refusal(SIMLOG, &SIMULATOR.replace(right, wrong)), error);
    }
}

#[test]
fn a_bad_adump_is_refused_with_its_place() {
    let crowd = String::from_iter((1..=65).map(|id| format!("I {id} name\n")));
    let cases = [
        ("I 1 mine", "Hello", "line 4: expected `I` or `R`, but found `Hello`"),
        ("I 1 mine\n", &crowd, "line 68: a game has at most 64 robots"),
        ("R 3 1 3 1", "R 1 1 3 1", "line 12: turn 1 comes after turn 2"),
        ("R 3 1 3 1", "R 3 2 3 1", "line 13: robot 2 has two rows for turn 3"),
        ("R 3 1 3 1", "R 3 1 999 1", "line 12: robot 1 is at (999,1), which is off the board"),
        ("5 4994", "4 4994", "line 13: a score cannot go from 5 to 4"),
        ("4989 0 |", "|", "line 14: expected an amount of money, but the line ends"),
    ];
    for (right, wrong, error) in cases {
        assert_eq!(refusal(ADUMP, &RAVT.replace(right, wrong)), error);
    }
}

#[test]
fn a_log_of_countless_turns_or_events_is_refused() {
    let simlog = |turns: &str| refusal(SIMLOG, &format!("#log\n2 1\n@.\n[]\n{turns}"));
    assert_eq!(simlog(&"[]\n[]\n".repeat(1_000_001)), "line 2000005: a log has at most 1000000 turns");
    let pacing = format!("[]\n[(1,[Spawned (1,1){}])]", ",Moved E,Moved W".repeat(70_000));
    assert_eq!(simlog(&pacing), "line 6: a turn's line has at most 1 MiB");
    let row = format!("2 1\n@.\nR 0 1 1 1 0 5 0 1 Pick{}", " 1".repeat(600_000));
    assert_eq!(refusal(ADUMP, &row), "line 3: a turn's line has at most 1 MiB");
}

#[test]
fn damaged_minutes_are_an_error() {
    for minutes in ["7", "[[64,[]]]", r#"[[0,[{"picked":99}]]]"#, r#"[[0,[{"moved":"W"}]]]"#] {
        let mut record = the_example();
        record.steps[0].1 = RawValue::from_string(minutes.into()).unwrap();
        assert!(record.write(ADUMP).unwrap_err().starts_with("the replay's minutes are damaged"));
    }
}

proptest! {
    #![proptest_config(trials(100))]

    #[test]
    fn an_exported_game_is_imported_as_it_was_played(brawl in brawls()) {
        let names = vec!["bot"; brawl.turns[0].len()];
        let played = Record::of_play(brawl, &names);
        for format in FORMATS {
            let text = played.write(format).unwrap();
            let read = Record::read(format, &text).unwrap();
            assert_eq!((&read.scores, &read.sprites), (&played.scores, &played.sprites));
            assert_eq!(read.write(format).unwrap(), text);
        }
    }

    #[test]
    fn no_damage_to_a_log_causes_a_panic(cuts in prop::collection::vec((any::<usize>(), "[0-9(),\"|\n-]{0,3}"), 30)) {
        for ((format, text), (place, new)) in [(SIMLOG, SIMULATOR), (ADUMP, RAVT)].into_iter().cycle().zip(cuts) {
            let (before, after) = text.split_at(place % text.len());
            if let Ok(record) = Record::read(format, &format!("{before}{new}{}", &after[1..])) {
                record.write(ADUMP).unwrap();
            }
        }
    }
}
