//! The flags that several commands share.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use botyard_core::Seed;
use botyard_runner::{
    AnyGame, Arena, Entrant, MapChoice, Options, Settings, Timeout, did_you_mean, random_bits,
};
use botyard_server::{Show, Viewer};
use clap::Args;

use crate::embed::{Carrier, heed};
use crate::game_flags::GameFlags;
use crate::{files, output, waiting};

pub const BOT_HELP: &str = "house:NAME, a .py, .js, .wasm or .asm file, an executable, a folder, \"cmd:COMMAND LINE\", \"dial:COMMAND {host} {port}\" or an http(s) URL";

#[derive(Args)]
pub struct SettingsFlags {
    /// Decides everything left to chance [default: 128 random bits]
    #[arg(long, value_name = "N")]
    pub seed: Option<Seed>,
    /// Read settings from a TOML file; `botyard rules GAME` lists them
    #[arg(long, value_name = "FILE.toml")]
    config: Option<PathBuf>,
    /// Change one setting; may be repeated, and wins over --config
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    of_games: GameFlags,
}

impl SettingsFlags {
    pub fn seed(&self) -> Seed {
        self.seed.unwrap_or_else(|| Seed(random_bits()))
    }

    /// The first match has the seed itself, as in `fight`.
    pub fn seed_in_series(&self, number: u64) -> Seed {
        if number == 0 { self.seed() } else { self.seed().nth(number) }
    }

    pub fn arena(&self, game: &dyn AnyGame, map: Option<&str>) -> Result<Box<dyn Arena>> {
        Ok(game.arena(&self.settings(game, map)?)?)
    }

    pub fn settings(&self, game: &dyn AnyGame, map: Option<&str>) -> Result<Settings> {
        Ok(Settings {
            file: self.config.as_deref().map(files::read_text).transpose()?,
            assignments: self.set.clone(),
            map: map.map(|map| choose_map(game, map)).transpose()?,
            flags: self.of_games.read(game)?,
        })
    }
}

fn choose_map(game: &dyn AnyGame, map: &str) -> Result<MapChoice> {
    if let Some(name) = game.maps().iter().find(|&&name| name == map) {
        return Ok(MapChoice::Named(name));
    }
    if !Path::new(map).exists() {
        let hint = did_you_mean(map, game.maps().iter().copied());
        bail!("there is no map or file `{map}`{hint}; {} has: {}", game.info().id, game.maps().join(", "));
    }
    files::read_text(map.as_ref()).map(MapChoice::File)
}

#[derive(Args)]
#[command(next_help_heading = "Match options")]
pub struct MatchFlags {
    #[command(flatten)]
    pub settings: SettingsFlags,
    /// A map file, or one of the game's maps; a series of matches may take several
    #[arg(long, short, value_name = "FILE|NAME")]
    map: Vec<String>,
    /// The seats that each bot fills
    #[arg(long, value_name = "N", default_value_t = 1)]
    team_size: usize,
    #[command(flatten)]
    time: TimeFlags,
    #[command(flatten)]
    pub trust: TrustFlags,
}

impl MatchFlags {
    pub fn arena(&self, game: &dyn AnyGame) -> Result<Box<dyn Arena>> {
        self.settings.arena(game, self.only_map()?)
    }

    pub fn only_map(&self) -> Result<Option<&str>> {
        ensure!(self.map.len() <= 1, "this command takes one --map");
        Ok(self.map.first().map(String::as_str))
    }

    /// At least one. `None` is the game's default.
    pub fn maps(&self) -> Vec<Option<String>> {
        if self.map.is_empty() { vec![None] } else { self.map.iter().cloned().map(Some).collect() }
    }

    /// A line for a shell that plays one match with these flags again.
    pub fn fight_command(&self, game: &str, bots: &[&str], seed: Seed, map: Option<&str>) -> String {
        let SettingsFlags { config, set, of_games, .. } = &self.settings;
        let flags = [("seed", seed.to_string())]
            .into_iter()
            .chain(map.map(|map| ("map", map.into())))
            .chain(config.iter().map(|file| ("config", file.display().to_string())))
            .chain(set.iter().map(|assignment| ("set", assignment.clone())))
            .chain(of_games.given().iter().cloned())
            .chain((self.team_size != 1).then(|| ("team-size", self.team_size.to_string())))
            .chain(self.time.timeout.map(|milliseconds| ("timeout", milliseconds.to_string())));
        let bots = String::from_iter(
            bots.iter().map(|bot| format!(" {}", shell_word(&botyard_catalog::without_password(bot)))),
        );
        let flags = String::from_iter(flags.map(|(flag, value)| format!(" --{flag} {}", shell_word(&value))));
        let confine = if self.trust.confine { " --confine" } else { "" };
        format!("botyard fight {game}{bots}{flags}{confine}")
    }

    pub fn options(&self) -> Options {
        Options { team_size: self.team_size, timeout: self.time.timeout(), ..Options::default() }
    }
}

#[derive(Args)]
pub struct TrustFlags {
    /// Keep Python bots and executables from your files, network and processes, as a contest does
    #[arg(long)]
    pub confine: bool,
    #[arg(skip)]
    pub carrier: Option<Arc<dyn Carrier>>,
}

impl TrustFlags {
    pub fn entrants(&self, game: &dyn AnyGame, bots: &[impl AsRef<str>]) -> Result<Vec<Entrant>> {
        let bots = &Vec::from_iter(bots.iter().map(AsRef::as_ref));
        let resolve =
            if self.confine { botyard_catalog::confined_entrants } else { botyard_catalog::entrants };
        let Some(carrier) = &self.carrier else {
            let mut entrants = resolve(game, bots)?;
            BTreeSet::from_iter(bots).into_iter().for_each(|bot| output::caution_about(bot));
            entrants.iter_mut().for_each(waiting::tell_of_silence);
            return Ok(entrants);
        };
        let mut entrants = Vec::new();
        for &bot in bots {
            let entrant = match carrier.own_bot(bot) {
                Some(_) if self.confine => {
                    bail!("bot `{bot}`: a callable cannot be confined; put it in a file")
                }
                Some(entrant) => entrant,
                None => resolve(game, &[bot])?.remove(0),
            };
            botyard_catalog::enter(&mut entrants, heed(carrier, entrant));
        }
        Ok(entrants)
    }
}

#[derive(Args)]
pub struct JobsFlag {
    /// Matches to play at once [default: the number of cores]
    #[arg(long, short, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

impl JobsFlag {
    pub fn count(&self) -> Result<NonZeroUsize> {
        let chosen = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        Ok(chosen.map_or_else(std::thread::available_parallelism, Ok)?)
    }
}

#[derive(Args)]
pub struct TimeFlags {
    /// A bot's time for one turn [default: the game's]
    #[arg(long, short, value_name = "MS", value_parser = clap::value_parser!(u64).range(1..=86_400_000))]
    timeout: Option<u64>,
    /// Wait for bots for ever, so that they can be debugged
    #[arg(long, conflicts_with = "timeout")]
    no_timeout: bool,
}

impl TimeFlags {
    pub fn timeout(&self) -> Timeout {
        match self.timeout {
            Some(milliseconds) => Timeout::PerTurn(Duration::from_millis(milliseconds)),
            None if self.no_timeout => Timeout::Never,
            None => Timeout::OfGame,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Viewer options")]
pub struct ViewerFlags {
    /// The viewer's port; 0 takes any that is free
    #[arg(long, short, default_value_t = 0)]
    port: u16,
    /// The address to listen on; 0.0.0.0 shows the match, logs included, to your network
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    listen: String,
    /// Do not open a browser
    #[arg(long)]
    no_open: bool,
}

impl ViewerFlags {
    pub fn bind(&self) -> Result<Viewer> {
        Viewer::bind(&self.listen, self.port)
            .with_context(|| format!("cannot listen on {}:{}", self.listen, self.port))
    }

    pub fn serve(&self, viewer: Viewer, show: Show) -> Result<()> {
        let url = viewer.url();
        output::tell(&format!("listening on {}\nviewer at {url}\nPress Ctrl-C to stop.", viewer.address));
        if !self.no_open {
            open_browser(&url);
        }
        Ok(viewer.serve(show)?)
    }
}

pub fn games_or_all(ids: Option<&[String]>) -> Result<Vec<&'static dyn AnyGame>> {
    Ok(match ids {
        Some(ids) => ids.iter().map(|id| botyard_catalog::game(id)).collect::<Result<_, _>>()?,
        None => botyard_catalog::games().iter().map(Box::as_ref).collect(),
    })
}

pub fn open_browser(url: &str) {
    if open::that_detached(url).is_err() {
        output::tell("No browser could be started; open that address in one.");
    }
}

pub fn shell_word(word: &str) -> String {
    shlex::try_quote(word).expect("an argument has no NUL").into()
}
