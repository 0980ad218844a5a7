use std::collections::BTreeMap;

use botyard_runner::replay::{Mark, MarkKind, Replay, VerifyError};
use botyard_runner::{Options, erase};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::race::{dreamer, kit, record, scripted, walker};

fn replay(steps: u32) -> Replay {
    record(steps, &[&walker(), &dreamer()], Options::default()).replay.unwrap()
}

fn json_lines(replay: &Replay) -> Vec<Value> {
    let mut text = Vec::new();
    replay.write_json_lines(&mut text).unwrap();
    String::from_utf8(text).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn changes_applied_from_the_start_reach_every_keyframe() {
    let lines = json_lines(&replay(1000));
    assert_eq!(lines.len(), 1001);
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let by_id = |items: &Value| {
        BTreeMap::from_iter(list(items).into_iter().map(|item| (item["id"].to_string(), item)))
    };
    let (mut scene, mut keyframes) = (by_id(&lines[1]["keyframe"]), 0);
    for step in &lines[1..] {
        if let Some(keyframe) = step.get("keyframe") {
            assert_eq!(scene, by_id(keyframe));
            keyframes += 1;
        }
        for beat in list(&step["beats"]) {
            assert!(!by_id(&beat["set"]).contains_key("1"), "a runner that stood still was stored again");
            scene.extend(by_id(&beat["set"]));
            list(&beat["remove"]).iter().for_each(|id| drop(scene.remove(&id.to_string()).unwrap()));
        }
    }
    assert_eq!(keyframes, 4);
    assert_eq!(scene["110"], json!({ "id": 110, "kind": "readout", "label": "Lap", "text": "10" }));
}

#[test]
fn the_timeline_marks_hits_and_the_start_of_a_run_of_faults() {
    let mark = |step, kind| Mark { step, kind, seat: 1 };
    assert_eq!(replay(50).header.marks, [mark(0, MarkKind::Fault), mark(2, MarkKind::Hit)]);
}

#[test]
fn a_public_replay_has_no_log_drawing_or_detail_and_still_verifies() {
    let bot = scripted(&[
        r#"{"type":"ready"}"#,
        r#"{"step":0,"action":{"length":1},"log":"secret","draw":[{"kind":"text","x":0,"y":0,"text":"secret"}]}"#,
        r#"{"step":1,"error":"secret"}"#,
    ]);
    let whole = record(2, &[&bot, &walker()], Options::default()).replay.unwrap();
    let secrets = |replay: &Replay| json!(json_lines(replay)).to_string().matches("secret").count();
    assert_eq!(secrets(&whole), 3);
    let public = Replay::read(&whole.into_public().to_bytes()[..]).unwrap();
    assert_eq!(secrets(&public), 0);
    assert_eq!(public.result().unwrap().bots[0].first_fault.as_ref().unwrap().to_string(), "crash");
    erase(kit()).verify(&public).unwrap();
}

#[test]
fn a_changed_replay_does_not_verify() {
    let verdict = |change: fn(&mut Replay)| {
        let mut replay = replay(600);
        change(&mut replay);
        erase(kit())
            .verify(&replay)
            .map_err(|error| (matches!(error, VerifyError::Differs(_)), error.to_string()))
    };
    assert_eq!(verdict(|_| ()), Ok(()));
    let differs = |change, start: &str| {
        let (is_wrong, message) = verdict(change).unwrap_err();
        assert!(is_wrong && message.starts_with(start), "{message}");
    };
    differs(|replay| replay.header.result.bots[1].rank = Some(1), "the result differs");
    differs(
        |replay| replay.header.config["steps"] = 300.into(),
        "step 300 differs: the match is already over",
    );
    differs(|replay| replay.header.config["steps"] = 700.into(), "the result differs");
    differs(|replay| replay.header.config["steps"] = 0.into(), "the set-up differs: `steps` must be 1 to");
    differs(|replay| replay.header.config["legs"]["longest_stride"] = 0.5.into(), "step ");
    let (is_wrong, message) = verdict(|replay| replay.header.rules = 9).unwrap_err();
    assert!(!is_wrong && message.contains("rules version 9"), "{message}");
}

#[test]
fn a_file_cut_anywhere_is_called_truncated() {
    let bytes = replay(4).to_bytes();
    for length in 1..bytes.len() {
        let message = Replay::read(&bytes[..length]).unwrap_err().to_string();
        assert!(message.starts_with("the replay is truncated"), "{length}: {message}");
    }
}

#[test]
fn any_flipped_bit_and_any_trailing_byte_is_noticed() {
    let mut bytes = replay(4).to_bytes();
    for bit in 0..bytes.len() * 8 {
        bytes[bit / 8] ^= 1 << (bit % 8);
        assert!(Replay::read(&bytes[..]).is_err(), "bit {bit}");
        bytes[bit / 8] ^= 1 << (bit % 8);
    }
    bytes.push(b'\n');
    assert_eq!(
        Replay::read(&bytes[..]).unwrap_err().to_string(),
        "the replay is damaged: there are bytes after its end mark"
    );
}

#[test]
fn a_config_of_countless_values_is_refused() {
    let mut forged = replay(4);
    forged.header.config = json!(vec![0; 500_001]);
    let message = Replay::read(&forged.to_bytes()[..]).unwrap_err().to_string();
    assert!(message.contains("its config: it holds more than 500000 values"), "{message}");
}

#[test]
fn json_that_only_the_viewer_reads_is_passed_on_as_it_is() {
    let mut forged = replay(4);
    let odd = [format!("{}{}", "[".repeat(200), "]".repeat(200)), "1e999".into(), r#""\ud800""#.into()];
    forged.header.backdrop = odd.iter().map(|json| RawValue::from_string(json.clone()).unwrap()).collect();
    let page = serde_json::to_string(&Replay::read(&forged.to_bytes()[..]).unwrap().for_viewer()).unwrap();
    assert!(page.contains(&odd.join(",")));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_header_with_good_checksums_and_wrong_numbers_is_refused(
        steps in 0u32..6, teams in prop::collection::vec(0usize..3, 0..5), bots in 0usize..3,
    ) {
        let mut forged = replay(4);
        let header = &mut forged.header;
        let is_honest = (steps, &teams[..], bots) == (4, &[0, 1], 2);
        header.result.steps = steps;
        header.result.bots.truncate(bots);
        let seat = header.seats[0].clone();
        header.seats = teams.into_iter().map(|team| botyard_runner::replay::SeatRecord { team, ..seat.clone() }).collect();
        let verified = Replay::read(&forged.to_bytes()[..]).is_ok_and(|read| {
            let _ = (read.logs(), read.result());
            erase(kit()).verify(&read).is_ok()
        });
        prop_assert_eq!(verified, is_honest);
    }
}
