use botyard_asm::{Cpu, Executable, Mode, Program, Run, run_alone};
use botyard_assembler::{Assembler, Config, MapKind, Obs, TILES};
use botyard_core::{Bot, Game, Input, Keep, Notebook, Report, Seed, Start};

/// `call second` sleeps for 50 ticks.
const SECOND: &str = "
        halt
second: mov ebp, bTime
        add ebp, 1000
.on:    wait
        cmp bTime, ebp
        jl .on
        ret";

/// In these tests a `|` ends a line too.
#[track_caller]
pub fn program(source: &str) -> Program {
    Program::from_text("bot.asm", &source.replace('|', "\n"), &[]).unwrap_or_else(|errors| panic!("{errors}"))
}

#[track_caller]
pub fn run(source: &str) -> Run {
    run_alone(&Executable::new(program(source), Mode::Play), 10_000_000, Seed(1))
}

#[track_caller]
pub fn printed(source: &str) -> Vec<f32> {
    let run = run(source);
    assert_eq!(run.first_errors, [], "{source}");
    run.printed
}

#[track_caller]
pub fn assert_near(found: &[f32], expected: &[f32]) {
    let is_near = found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 0.01);
    assert!(is_near && found.len() == expected.len(), "found {found:?}, expected {expected:?}");
}

/// Open ground, with `row` as the west end of row 16, whose middle is at y = 528.
pub fn map(row: &str) -> Config {
    let mut tiles = vec![".".repeat(TILES); TILES];
    tiles[15].replace_range(..row.len(), row);
    Config { map: MapKind::Custom, tiles, ..Config::default() }
}

pub fn start(game: &Assembler, seat: usize) -> Start<Assembler> {
    Start { seat, seed: Seed(1).for_seat(seat), brief: game.brief(seat), params: [].into() }
}

pub struct Played {
    pub game: Assembler,
    /// By seat.
    pub printed: Vec<Vec<f32>>,
    /// Run-time errors and corrections, each after its step.
    pub problems: Vec<String>,
    pub ticks: u32,
}

/// Each seat is a team and a program. It plays until every program has halted or died, or the match is over.
#[track_caller]
pub fn play(config: &Config, seats: &[(usize, &str)]) -> Played {
    let executable = |source: &str| Executable::new(program(&format!("{source}{SECOND}")), Mode::Play);
    let teams = Vec::from_iter(seats.iter().map(|seat| seat.0));
    play_bots(config, &teams, |start| Box::new(Cpu::new(&executable(seats[start.seat].1), start)))
}

pub fn play_bots(
    config: &Config,
    teams: &[usize],
    new_bot: impl Fn(&Start<Assembler>) -> Box<dyn Bot<Assembler>>,
) -> Played {
    let mut game = Assembler::new(config, teams, Seed(1)).unwrap();
    let seat = |seat| (new_bot(&start(&game, seat)), Notebook::new(Keep::Notes));
    let mut bots = Vec::from_iter((0..teams.len()).map(seat));
    let (mut obs, mut report, mut problems, mut ticks) = (Obs::default(), Report::default(), Vec::new(), 0);
    while game.outcome().is_none() && !game.to_act().is_empty() {
        let mut inputs = vec![Input::Idle; bots.len()];
        for seat in game.to_act().iter() {
            let (bot, notebook) = &mut bots[seat];
            game.observe(seat, &mut obs);
            notebook.turn_to(ticks);
            inputs[seat] = Input::Act { action: bot.act(&obs, notebook), work: 0 };
            problems.extend(notebook.take_slips().iter().map(|cause| format!("{ticks}: {cause}")));
        }
        game.step(&inputs, &mut report);
        problems.extend(report.corrections.drain(..).map(|found| format!("{ticks}: {}", found.cause)));
        ticks += 1;
    }
    let numbers = |(_, notebook): (_, Notebook)| {
        let lines = notebook.into_pages().into_iter().flat_map(|page| page.log);
        lines.filter_map(|line| line.parse().ok()).collect()
    };
    Played { game, printed: bots.into_iter().map(numbers).collect(), problems, ticks }
}
