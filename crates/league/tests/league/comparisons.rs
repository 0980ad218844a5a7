use botyard_league::{Compared, Comparison, Verdict};

use crate::simulation::{Simulation, seeding};

const MARGIN: f64 = 60.0;
const RUNS: usize = 300;

fn compare(simulation: &Simulation, max_games: u64, seed: usize) -> Compared {
    let gauntlet = simulation.elos.len() - 2;
    Comparison { seeding: seeding(seed as u128), gauntlet, margin: MARGIN, max_games }
        .play(&mut simulation.clone())
        .unwrap()
}

#[test]
fn verdicts_err_no_more_often_than_stated_and_intervals_survive_stopping() {
    let styles: [fn(f64) -> Simulation; 3] = [
        |lead| Simulation::of(&[lead, 0.0]),
        |lead| Simulation { draws: 0.5, echo: 0.5, ..Simulation::of(&[lead, 0.0]) },
        |lead| Simulation::of(&[lead, 0.0, -80.0, -40.0]),
    ];
    for (style, simulation) in styles.iter().enumerate() {
        for lead in [-MARGIN, 0.0, MARGIN / 2.0, MARGIN, 300.0] {
            let runs = Vec::from_iter((0..RUNS).map(|seed| compare(&simulation(lead), 100_000, seed)));
            let share = |wanted: &dyn Fn(&Compared) -> bool| {
                runs.iter().filter(|run| wanted(run)).count() as f64 / RUNS as f64
            };
            let wrong = share(&|run| match run.verdict {
                Verdict::Better => lead <= 0.0,
                Verdict::Worse => lead >= 0.0,
                Verdict::Same => lead.abs() >= MARGIN,
                Verdict::Undecided => true,
            });
            let covered = share(&|run| (run.elo_interval[0]..=run.elo_interval[1]).contains(&lead));
            let games = runs.iter().map(|run| run.games).sum::<u64>() / RUNS as u64;
            println!("style {style}, lead {lead}: {wrong:.3} wrong, {covered:.3} covered, {games} games");
            // Two standard errors of this simulation are allowed for.
            assert!(
                wrong <= 0.05 + 0.025 && covered >= 0.93,
                "style {style}, lead {lead}: {wrong}, {covered}"
            );
            assert!(runs.iter().all(|run| match (run.verdict, run.elo_interval) {
                (Verdict::Same, [low, high]) => -MARGIN <= low && high <= MARGIN,
                (_, [low, high]) => low * high >= 0.0,
            }));
        }
    }
}

#[test]
fn too_few_games_leave_it_undecided() {
    let compared = compare(&Simulation::of(&[10.0, 0.0]), 21, 1);
    assert_eq!((compared.verdict, compared.games), (Verdict::Undecided, 20));
    assert!(compared.elo_interval[0] < -MARGIN && compared.elo_interval[1] > MARGIN);
}

#[test]
fn a_perfect_record_has_a_finite_lead_and_the_worst_losses_are_kept() {
    let lost = compare(&Simulation::of(&[0.0, 9000.0]), 1000, 1);
    assert_eq!(
        (lost.verdict, lost.worst_losses.len(), lost.new.conduct.record.losses),
        (Verdict::Worse, 3, lost.games)
    );
    assert!((lost.elo_interval[0]..lost.elo_interval[1]).contains(&lost.elo) && lost.elo > -1000.0);
    assert!(compare(&Simulation::of(&[9000.0, 0.0]), 1000, 1).worst_losses.is_empty());
}
