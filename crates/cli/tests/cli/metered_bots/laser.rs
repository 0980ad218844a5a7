//! What only a metered bot can show of the laser game.

use serde_json::Value;

use super::work_by_step;
use crate::support::Yard;

const STARTER: &str = include_str!("../../../../../games/laser/starters/bot.js");

fn duel(yard: &Yard, bot: &str, flags: &[&str]) -> Value {
    let fight = ["fight", "laser", bot, "house:idle", "--seed=1", "--replay=match", "--log-dir=."];
    yard.json(&[&fight, flags].concat())["bots"][0].clone()
}

/// The starter, burning about `fuel` more in each turn. The clock runs at 2,000,000 to the millisecond.
fn burdened(fuel: u64) -> String {
    let burn = format!(
        "const until = performance.now() + {fuel} / 2e6; while (performance.now() < until) new Int8Array(9999)"
    );
    STARTER.replace("export function act(obs) {", &format!("export function act(obs) {{ {burn};"))
}

#[test]
fn a_heavier_bot_gets_proportionally_fewer_commands() {
    let yard = Yard::new();
    for ticks in [1, 2, 5] {
        yard.write("mine.js", burdened((ticks - 1) * 1_500_000));
        assert_eq!(duel(&yard, "mine.js", &["--set=max_ticks=40"])["commands"], 40 / ticks);
        let work = work_by_step(&yard);
        assert!(work.iter().all(|work| work / 1_500_000 == ticks - 1), "{work:?}");
    }
}

#[test]
fn a_heavier_bot_loses_more() {
    let yard = Yard::new();
    yard.write("light.js", burdened(0)).write("heavy.js", burdened(4_500_000));
    let result =
        yard.json(&["tournament", "laser", "light.js", "heavy.js", "--games=30", "--seed=1", "--map=open"]);
    let first = &result["standings"][0];
    assert!(first["name"] == "light" && first["wins"].as_u64() >= Some(20), "{result:#}");
}

#[test]
fn a_worker_gets_the_games_own_messages_and_its_map_wears_away() {
    let yard = Yard::new();
    yard.write("walled.map", format!("S..##..S\n{}", "........\n".repeat(7)));
    yard.write(
        "mine.js",
        "onmessage = ({ data }) => {
            if (data.type === 'start') {
                console.log(Object.keys(data).sort().join())
                postMessage({ type: 'configure', laser: 5 })
                postMessage({ type: 'desired_action', log: 'early', speed: 0.01 })
            } else if (data.type === 'update_map') {
                const { width, height, cells } = data
                const wall = width === 1024 ? [cells[96], cells[224 * width + 96]] : [data.y, cells[0] < 100]
                console.log('map', cells instanceof Int32Array, cells === data.cells, cells.length / width / height, wall)
            } else if (data.type === 'update_viewable_data') {
                if (data.tick === 1) console.log('laser', data.ratings.laser, data.speed, 'map_updates' in data)
                if (data.tick === 0) postMessage({ type: 'desired_action', turret: data.x < 128 ? 0 : 180 })
                if (data.tick === 20) postMessage({ type: 'desired_action', fire: 1 })
                if (data.tick === 20) postMessage({ type: 'desired_action', speed: 0 })
                if (data.tick === 25) postMessage({ type: 'desired_acton' })
            }
        }",
    );
    let bot = duel(&yard, "mine.js", &["--map=walled.map", "--set=max_ticks=30"]);
    let log = yard.read("seat-0.log");
    for line in [
        "0: height,params,rules,seat,seed,team,teams,type,width\n",
        "0: map true true 1 [0, 100]\n",
        "0: early\n",
        "1: laser 5 0.01 false\n",
        "21: map true true 1 [224, true]\n",
        "25: [fault] crash: TypeError: a message's `type` is \"configure\" or \"desired_action\", not \"desired_acton\"",
    ] {
        assert!(log.contains(line), "{line}{log}");
    }
    assert_eq!(bot["commands"], 25);
}
