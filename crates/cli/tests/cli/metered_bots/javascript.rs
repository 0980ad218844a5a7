use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use crate::support::{Fought, TURNS, Yard};

/// A bot that runs `body` in its second turn.
fn fight(body: &str) -> Fought {
    let source = format!(
        "let turn = 0\nfunction act(obs) {{\n  if (turn++ === 1) {{ {body} }}\n  return {{ angle: 120, power: 1 }}\n}}"
    );
    Yard::new().write("mine.js", source).fight("mine.js", &[])
}

#[test]
fn an_exception_costs_one_turn_and_names_its_file_line_and_step() {
    let fought = fight("console.log('before', { turn }); obs.no.such");
    fought
        .has(TURNS - 1, [0, 0, 1])
        .because("(mine.js, line 3)")
        .logged("before {turn: 2}")
        .logged("at act (mine.js:3");
    assert_eq!(fought.bot["first_fault"]["step"].as_u64().unwrap() / 2, 1);
    assert_eq!(fought.bot["name"], "mine");
}

#[test]
fn what_is_not_an_action_is_explained() {
    fight("return { angle: 0 / 0 }").has(TURNS - 1, [0, 1, 0]).because("NaN or infinite");
    fight("return 45").has(TURNS - 1, [0, 1, 0]).because("expected a JSON object");
    fight("return }}}").has(0, [0, 0, TURNS + 1]).because("SyntaxError").because("line 3");
}

#[test]
fn a_turn_over_its_budget_is_lost_and_its_late_answer_is_dropped() {
    let fought = fight("for (const until = Date.now() + 1250; Date.now() < until; ) 'x'.repeat(1e5)");
    fought.has(TURNS - 1, [0, 0, 0]).because("1000000000 units of fuel").logged("late reply");
    assert_eq!(fought.bot["faults"]["budget"], 1);
}

#[test]
fn a_folder_saved_on_windows_plays_as_a_worker() {
    let yard = Yard::new();
    let entry = "\u{feff}import { angle } from './aim.js'\r\n\
        onmessage = ({ data }) => data.obs && postMessage({ step: data.step, action: { angle }, log: 'é' })";
    yard.write("my bot/bot.js", entry).write("my bot/aim.js", "\u{feff}export const angle = 120\r\n");
    yard.fight("my bot", &[]).has(TURNS, [0, 0, 0]).logged(": é\n");
}

#[test]
fn a_tournament_repeats_under_any_jobs_and_load() {
    let yard = Yard::new();
    let dancer = "function act() {
        let wobble = 0
        for (let count = Math.random() * 300; count > 0; count--) wobble += Math.sin(Date.now() + count)
        return { turret: wobble * 100, heading: Math.random() * 360, speed: Math.sin(Date.now()), fire: 0.1 } }";
    yard.write("dancer.js", dancer);
    let digest = |jobs, seed| {
        let flags = [
            "--games=6",
            "--set=max_ticks=100",
            "--set=work_per_tick=300000",
            "--jobs",
            jobs,
            "--seed",
            seed,
        ];
        let result = yard.json(&[&["tournament", "laser", "dancer.js", "dancer.js"], &flags[..]].concat());
        assert!(
            result["repeatable"] == true && result["standings"][0].get("first_fault").is_none(),
            "{result}"
        );
        result["digest"].clone()
    };
    let (alone, is_done) = (digest("1", "1"), AtomicBool::new(false));
    assert_eq!(digest("2", "1"), alone);
    assert_ne!(digest("1", "2"), alone);
    let under_load = thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| {
                while !is_done.load(Ordering::Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let played = scope.spawn(|| digest("2", "1")).join();
        is_done.store(true, Ordering::Relaxed);
        played.unwrap()
    });
    assert_eq!(under_load, alone);
}
