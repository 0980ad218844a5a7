use botyard_league::{Knob, Tuning};

use crate::simulation::{Simulation, seeding};

fn knobs() -> [Knob; 3] {
    ["aim=0..10", "range=-500..500", "faint=0..1"].map(|knob| knob.parse().unwrap())
}

#[test]
fn tuning_finds_the_top_of_a_hill_alone_or_against_a_gauntlet() {
    let bonus = |params: &botyard_core::Params| {
        let Some(aim) = params.get("aim") else { return 0.0 };
        let (aim, range) = ((aim - 8.0) / 10.0, (params["range"] + 300.0) / 1000.0);
        -1500.0 * (aim * aim + range * range) - params["faint"]
    };
    for (elos, seed) in
        [&[0.0][..], &[0.0, 0.0, -100.0]].into_iter().flat_map(|elos| (0..5).map(move |seed| (elos, seed)))
    {
        let tuning =
            Tuning { knobs: &knobs(), seeding: seeding(seed), gauntlet: elos.len() / 2, games: 4000 };
        let tuned = tuning.play(&mut Simulation { bonus, ..Simulation::of(elos) }).unwrap();
        assert!(bonus(&tuned.path[0]) < -250.0 && bonus(&tuned.params) > -25.0, "{:?}", tuned.params);
    }
}

#[test]
fn a_bot_that_ignores_its_params_is_refused_at_once() {
    let mut simulation = Simulation::of(&[0.0]);
    let refusal = Tuning { knobs: &knobs(), seeding: seeding(1), gauntlet: 0, games: 4000 }
        .play(&mut simulation)
        .unwrap_err();
    assert!(refusal.to_string().contains("changed no match") && simulation.played.len() == 32);
}

#[test]
fn a_knob_needs_a_name_and_a_finite_range() {
    for bad in ["aim", "=0..1", "a,b=0..1", "aim=1..1", "aim=2..1", "aim=0..inf", "aim=nan..1", "aim=0,5..1"]
    {
        assert!(bad.parse::<Knob>().is_err(), "{bad}");
    }
}
