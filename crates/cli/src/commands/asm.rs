//! `asm check`, `run`, `debug` and `profile`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use anyhow::{Result, anyhow, ensure};
use botyard_asm::{
    Console, Cost, Cpu, Debugger, Ending, Executable, Maker, Mode, Profile, Profiler, Program, Run, Severity,
    Stop, run_alone,
};
use botyard_core::{Params, Seed};
use botyard_runner::{Entrant, MatchResult, Options, Source, Timeout, random_bits};
use clap::{Args, Subcommand};
use serde_json::{Value, json};

use crate::Verdict;
use crate::options::{BOT_HELP, MatchFlags};
use crate::output::{Output, describe_match, harmless, table, tell};

#[derive(Subcommand)]
pub enum Asm {
    /// Find every mistake in a program
    Check {
        /// An .asm file, or a folder with a bot.asm
        file: PathBuf,
    },
    /// Run a program alone on open ground, and show what it prints
    Run {
        /// An .asm file, or a folder with a bot.asm
        file: PathBuf,
        /// Stop when the clock, which also runs during sleep, has counted this many; a tick is 20,000
        #[arg(long, value_name = "N", default_value_t = 10_000_000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
        cycles: u64,
        /// Decides what `rand` gives [default: 128 random bits]
        #[arg(long, value_name = "N")]
        seed: Option<Seed>,
    },
    /// Step through a program in a match, with breakpoints and watches
    Debug {
        /// The member of the program's team to follow, by its bId
        #[arg(long, value_name = "N", default_value_t = 0)]
        id: usize,
        #[command(flatten)]
        bout: Bout,
    },
    /// Play a match, and show a program's cycles by label and by line
    Profile {
        /// How many labels and lines to show; --json has them all
        #[arg(long, value_name = "N", default_value_t = 15)]
        top: usize,
        #[command(flatten)]
        bout: Bout,
    },
}

/// A match in which the program is the first team.
#[derive(Args)]
pub struct Bout {
    /// An .asm file, or a folder with a bot.asm, and any params, as in mine.asm@pace=30
    file: String,
    #[arg(value_name = "OPPONENT", default_value = "house:rookie", help = BOT_HELP)]
    opponents: Vec<String>,
    #[command(flatten)]
    flags: MatchFlags,
}

impl Asm {
    pub fn run(self, output: Output) -> Result<Verdict> {
        match self {
            Self::Check { file } => return check(&file, output),
            Self::Run { file, cycles, seed } => {
                let executable = Executable::new(load(&file)?, Mode::Play);
                let run = run_alone(&executable, cycles, seed.unwrap_or_else(|| Seed(random_bits())));
                output.print(&run, || describe_run(&run))?;
            }
            Self::Debug { id, bout } => debug(id, &bout, output)?,
            Self::Profile { top, bout } => {
                let profiler = Profiler::new(load(bout.program()?.0)?);
                let result = bout.play(profiler.bots(), bout.flags.settings.seed(), bout.flags.options())?;
                let profile = profiler.profile();
                let mut value = json!(profile);
                value["match"] = json!(result);
                output.print(&value, || describe_match(&result) + &describe_profile(&profile, top))?;
            }
        }
        Ok(Verdict::Done)
    }
}

impl Bout {
    fn program(&self) -> Result<(&Path, Params)> {
        let (file, params) = botyard_catalog::split_params(&self.file).map_err(|problem| anyhow!(problem))?;
        Ok((Path::new(file), params))
    }

    fn play(&self, maker: Maker, seed: Seed, options: Options) -> Result<MatchResult> {
        let game = botyard_catalog::game("assembler")?;
        let (file, params) = self.program()?;
        let name = file.file_stem().unwrap_or(file.as_os_str()).to_string_lossy();
        let mut entrants = vec![Entrant { params, ..Entrant::new(name, Source::Program(Arc::new(maker))) }];
        for opponent in self.flags.trust.entrants(game, &self.opponents)? {
            botyard_catalog::enter(&mut entrants, opponent);
        }
        Ok(self.flags.arena(game)?.play(&Vec::from_iter(&entrants), seed, options)?.result)
    }
}

fn load(file: &Path) -> Result<Program> {
    Program::from_path(file).map_err(|errors| anyhow!(errors.refusal()))
}

fn check(file: &Path, output: Output) -> Result<Verdict> {
    let assembled = Program::from_path(file);
    let diagnostics = assembled.as_ref().map_or_else(|errors| errors, |program| &program.warnings);
    ensure!(!diagnostics.is_unreadable(), diagnostics.refusal());
    let of = |severity| Vec::from_iter(diagnostics.0.iter().filter(|found| found.severity == severity));
    let mut value =
        json!({ "ok": assembled.is_ok(), "errors": of(Severity::Error), "warnings": of(Severity::Warning) });
    let mut summary = format!("{} does not assemble\n", file.display());
    if let Ok(program) = &assembled {
        let (instructions, data) = (program.instruction_count(), program.data_count());
        (value["instructions"], value["data"]) = (instructions.into(), data.into());
        summary = format!("{} assembles: {instructions} instructions, {data} data values\n", file.display());
    }
    if !output.json && !diagnostics.0.is_empty() {
        tell(&format!("{diagnostics}\n"));
    }
    output.print(&value, || summary)?;
    Ok(if assembled.is_ok() { Verdict::Done } else { Verdict::Failed })
}

fn describe_run(run: &Run) -> String {
    let mut text = String::from_iter(run.printed.iter().map(|value| format!("{value}\n")));
    if run.printed_cut > 0 {
        text += &format!("[{} more values were printed]\n", run.printed_cut);
    }
    for error in &run.first_errors {
        text += &format!("error at {}:{}, step {}: {}\n", error.file, error.line, error.step, error.message);
    }
    text.extend(run.corrections.iter().map(|correction| format!("correction at {correction}\n")));
    let ending = match run.ended {
        Ending::Halted => "halted",
        Ending::Destroyed => "the bot was destroyed",
        Ending::OutOfCycles => "still running when --cycles ran out",
    };
    let Run { instructions, cycles, ticks, errors, .. } = run;
    text + &format!(
        "{ending}; instructions {instructions}, cycles {cycles}, ticks {ticks}, errors {errors}\n"
    )
}

fn describe_profile(profile: &Profile, top: usize) -> String {
    let percent = |part: u64, whole: u64| format!("{:.1}%", 100.0 * part as f64 / whole.max(1) as f64);
    let costs = |what, costs: &[Cost]| {
        let row = |cost: &Cost| {
            let [cycles, instructions, errors] =
                [cost.cycles, cost.instructions, cost.errors].map(|count| count.to_string());
            let place = format!("{}:{}", cost.file, cost.line);
            [percent(cost.cycles, profile.cycles), cycles, instructions, errors, place, cost.source.clone()]
        };
        table(["share", "cycles", "instructions", "errors", "place", what], costs.iter().take(top).map(row))
    };
    format!(
        "\n{} cycles in {} ticks, which is {} of those offered. The busiest tick took {}.\n\n{}\n{}",
        profile.cycles,
        profile.ticks,
        percent(profile.cycles, profile.available),
        profile.busiest_tick,
        costs("label", &profile.labels),
        costs("instruction", &profile.lines),
    )
}

fn debug(id: usize, bout: &Bout, output: Output) -> Result<()> {
    let options = Options { timeout: Timeout::Never, ..bout.flags.options() };
    ensure!(id < options.team_size, "--id {id} needs a --team-size of at least {}", id.saturating_add(1));
    let program = Arc::new(load(bout.program()?.0)?);
    let [stepped, played] = [Mode::Step, Mode::Play].map(|mode| Executable::new(program.clone(), mode));
    let (terminal, seed) = (Terminal { output, shared: Arc::default() }, bout.flags.settings.seed());
    let shared = terminal.shared.clone();
    tell(&format!("Debugging with --seed {seed}. `help` lists the commands."));
    let maker: Maker = Box::new(move |start| {
        if start.brief.id == id {
            Box::new(Debugger::new(&stepped, start, Box::new(terminal.clone())))
        } else {
            Box::new(Cpu::new(&played, start))
        }
    });
    let result = bout.play(maker, seed, options)?;
    let result = (!shared.has_quit.load(Ordering::Relaxed)).then_some(result);
    let transcript = shared.transcript.lock().expect("the match is over");
    let value = json!({ "transcript": *transcript, "match": result });
    Ok(output.print(&value, || result.as_ref().map(describe_match).unwrap_or_default())?)
}

/// Commands come from stdin. With `--json` the answers are kept, to be printed as one value at the end.
#[derive(Clone)]
struct Terminal {
    output: Output,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    transcript: Mutex<Vec<Value>>,
    has_quit: AtomicBool,
}

impl Terminal {
    fn show(&self, value: Value, text: &str) {
        if self.output.json {
            self.shared.transcript.lock().expect("one bot holds it").push(value);
        } else {
            // With stdout gone there is nobody to show.
            let _ = writeln!(io::stdout(), "{}", harmless(text));
        }
    }
}

impl Console for Terminal {
    fn command(&mut self) -> Option<String> {
        if io::stdin().is_terminal() {
            let _ = write!(io::stderr(), "(asm) ");
        }
        io::stdin().lines().next()?.ok()
    }

    fn say(&mut self, text: &str) {
        self.show(json!({ "text": text }), text);
    }

    fn stopped(&mut self, stop: &Stop) {
        let values = |values: &[(String, String)]| {
            String::from_iter(values.iter().map(|(name, value)| format!("  {name} = {value}")))
        };
        let Stop { reason, step, cycles_left, file, line, source, .. } = stop;
        let text = format!(
            "{reason} (step {step}, {cycles_left} cycles left)\n{file}:{line}  {source}\n{}\n{}",
            values(&stop.registers),
            values(&stop.watched)
        );
        self.show(json!({ "stop": stop }), text.trim_end());
    }

    fn quit(&mut self) {
        self.shared.has_quit.store(true, Ordering::Relaxed);
    }
}
