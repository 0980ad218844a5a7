//! What `tournament`, `compare` and `tune` share: bots, maps, cores, a progress bar and a folder.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use botyard_core::Seed;
use botyard_league::{
    BotRecord, Conduct, Court, Folder, LeagueError, LocalCourt, Manifest, MapRecord, Replays, Seeding,
};
use botyard_runner::{AnyGame, Arena, Entrant, Options, Timeout};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;

use crate::options::{JobsFlag, MatchFlags};

#[derive(Args)]
pub struct SeriesFlags {
    #[command(flatten)]
    jobs: JobsFlag,
    /// Keep every result in this folder; the same command resumes an interrupted run
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub each: MatchFlags,
}

pub struct Series {
    pub game: &'static dyn AnyGame,
    /// As the user wrote them.
    pub bots: Vec<String>,
    pub entrants: Vec<Entrant>,
    pub maps: Vec<Option<String>>,
    pub seed: Seed,
    arenas: Vec<Box<dyn Arena>>,
    options: Options,
    jobs: NonZeroUsize,
    out: Option<PathBuf>,
}

impl SeriesFlags {
    pub fn series(&self, game: &str, bots: Vec<String>) -> Result<Series> {
        let (game, maps) = (botyard_catalog::game(game)?, self.each.maps());
        let arenas =
            maps.iter().map(|map| self.each.settings.arena(game, map.as_deref())).collect::<Result<_>>()?;
        let resumed =
            self.out.as_deref().filter(|out| out.is_dir()).map(Manifest::read).transpose()?.flatten();
        let seed = self.each.settings.seed.or(resumed.map(|manifest| manifest.seed));
        Ok(Series {
            entrants: self.each.trust.entrants(game, &bots)?,
            seed: seed.unwrap_or_else(|| self.each.settings.seed()),
            options: self.each.options(),
            jobs: self.jobs.count()?,
            out: self.out.clone(),
            game,
            bots,
            maps,
            arenas,
        })
    }
}

impl Series {
    pub fn seeding(&self) -> Seeding<'_> {
        Seeding { seed: self.seed, maps: &self.maps }
    }

    /// Takes over a recorded run's seed, maps and settings.
    pub fn adopt(&mut self, manifest: &Manifest) -> Result<()> {
        self.seed = manifest.seed;
        self.maps = manifest.maps.iter().map(|map| map.name.clone()).collect();
        self.arenas =
            manifest.maps.iter().map(|map| self.game.arena_of(&map.config)).collect::<Result<_, _>>()?;
        self.options.team_size = manifest.team_size;
        self.options.timeout = match &manifest.timeout {
            Value::Null => Timeout::OfGame,
            timeout => timeout.as_u64().map(Duration::from_millis).map_or(Timeout::Never, Timeout::PerTurn),
        };
        Ok(())
    }

    pub fn manifest(&self, plan: Value) -> Result<Manifest> {
        let bot = |(written, entrant): (&String, &Entrant)| {
            let hash =
                botyard_catalog::hash_of(written).with_context(|| format!("cannot read {}", entrant.name))?;
            anyhow::Ok(BotRecord { name: entrant.name.clone(), hash })
        };
        let maps = self.maps.iter().zip(&self.arenas);
        Ok(Manifest {
            game: self.game.info().id.into(),
            rules: self.game.info().rules,
            seed: self.seed,
            plan,
            bots: self.bots.iter().zip(&self.entrants).map(bot).collect::<Result<_>>()?,
            team_size: self.options.team_size,
            timeout: match self.options.timeout {
                Timeout::OfGame => Value::Null,
                Timeout::PerTurn(deadline) => (deadline.as_millis() as u64).into(),
                Timeout::Never => "none".into(),
            },
            maps: maps
                .map(|(name, arena)| MapRecord { name: name.clone(), config: arena.config() })
                .collect(),
        })
    }

    /// Checks that matches of this many bots can be played, and only then opens `--out`, if it was given.
    pub fn open(&self, seats: usize, plan: Value, replays: Replays) -> Result<Option<(Folder, Manifest)>> {
        self.arenas
            .iter()
            .try_for_each(|arena| arena.check(seats, self.options.team_size, self.seed.nth(0)))?;
        let Some(out) = &self.out else { return Ok(None) };
        let manifest = self.manifest(plan)?;
        Ok(Some((Folder::open(out, &manifest, replays)?, manifest)))
    }

    /// `matches` is `None` if the run stops when it knows enough.
    pub fn play<T>(
        &self,
        folder: Option<&mut Folder>,
        matches: Option<u64>,
        run: impl FnOnce(&mut dyn Court) -> Result<T, LeagueError>,
    ) -> Result<T> {
        let bar = match matches {
            Some(matches) => ProgressBar::new(matches).with_style(ProgressStyle::with_template(
                "{wide_bar} {human_pos}/{human_len} matches, {eta} left",
            )?),
            None => ProgressBar::no_length()
                .with_style(ProgressStyle::with_template("{spinner} {human_pos} matches")?),
        };
        bar.tick();
        let (Self { arenas, entrants, options, jobs, .. }, progress) = (self, &|matches| bar.inc(matches));
        let mut court = LocalCourt { arenas, entrants, options: *options, jobs: *jobs, progress };
        let outcome = match folder {
            Some(folder) => run(&mut folder.resume(&mut court, progress)),
            None => run(&mut court),
        };
        bar.finish_and_clear();
        Ok(outcome?)
    }
}

/// A paragraph for the bot's first fault and another for its first correction, if it had any.
pub fn incidents(name: &str, conduct: &Conduct) -> String {
    let firsts = [("fault", &conduct.first_fault), ("correction", &conduct.first_correction)];
    firsts
        .iter()
        .filter_map(|(what, first)| Some(format!("{name}: first {what}, {}\n\n", first.as_ref()?)))
        .collect()
}
