//! What `tournament`, `compare` and `tune` share: bots, maps, cores, a progress bar and a folder.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use botyard_core::Seed;
use botyard_jobs::nats::{self, Address};
use botyard_jobs::{Alone, Bot, Crew, JobCourt, Outcome, Player, Recording, Rulebook, Venue};
use botyard_league::{BotRecord, Conduct, Court, Folder, LeagueError, Manifest, Replays, Seeding};
use botyard_links::WarmInterpreters;
use botyard_runner::{AnyGame, Entrant, Options, Timeout};
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;

use crate::embed::{Carrier, Heedful};
use crate::options::{JobsFlag, MatchFlags};
use crate::venue::{self, NatsFlags};

/// Long enough that handing a job over costs nothing to speak of.
const LOCAL_JOB_TIME: Duration = Duration::from_millis(25);

#[derive(Args)]
pub struct SeriesFlags {
    #[command(flatten)]
    jobs: JobsFlag,
    /// Keep every result in this folder; the same command resumes an interrupted run
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    pub each: MatchFlags,
    #[command(flatten)]
    nats: NatsFlags,
}

pub struct Series {
    pub game: &'static dyn AnyGame,
    /// As the user wrote them.
    pub bots: Vec<String>,
    pub entrants: Vec<Entrant>,
    pub maps: Vec<Option<String>>,
    pub seed: Seed,
    rulebook: Arc<Rulebook>,
    jobs: NonZeroUsize,
    nats: Option<Address>,
    out: Option<PathBuf>,
    carrier: Option<Arc<dyn Carrier>>,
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
            rulebook: Arc::new(Rulebook::new(game, arenas, self.each.options())),
            nats: self.nats.address(),
            jobs: self.jobs.count()?,
            out: self.out.clone(),
            carrier: self.each.trust.carrier.clone(),
            game,
            bots,
            maps,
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
        let arenas =
            manifest.maps.iter().map(|map| self.game.arena_of(&map.config)).collect::<Result<_, _>>()?;
        let timeout = match &manifest.timeout {
            Value::Null => Timeout::OfGame,
            timeout => timeout.as_u64().map(Duration::from_millis).map_or(Timeout::Never, Timeout::PerTurn),
        };
        let options = Options { team_size: manifest.team_size, timeout, ..Options::default() };
        self.rulebook = Arc::new(Rulebook::new(self.game, arenas, options));
        // They may be given in any order, and with others, as by `bots/*`.
        let place = |record: &BotRecord| self.entrants.iter().position(|entrant| entrant.name == record.name);
        if let Some(places) = manifest.bots.iter().map(place).collect::<Option<Vec<_>>>() {
            (self.bots, self.entrants) = places
                .into_iter()
                .map(|place| (self.bots[place].clone(), self.entrants[place].clone()))
                .unzip();
        }
        Ok(())
    }

    fn has_callables(&self) -> bool {
        self.carrier.as_ref().is_some_and(|carrier| carrier.has_own_bots())
    }

    pub fn manifest(&self, plan: Value) -> Result<Manifest> {
        ensure!(
            !self.has_callables(),
            "a folder of results takes no callable, since nothing would show that it had changed; put it in a file"
        );
        let bot = |(written, entrant): (&String, &Entrant)| {
            let hash =
                botyard_catalog::hash_of(written).with_context(|| format!("cannot read {}", entrant.name))?;
            anyhow::Ok(BotRecord { name: entrant.name.clone(), hash })
        };
        let bots = self.bots.iter().zip(&self.entrants).map(bot).collect::<Result<_>>()?;
        Ok(self.rulebook.manifest(self.seeding(), plan, bots))
    }

    /// Checks that matches of this many bots can be played, and only then opens `--out`, if it was given.
    pub fn open(&self, seats: usize, plan: Value, replays: Replays) -> Result<Option<(Folder, Manifest)>> {
        for map in 0..self.maps.len() {
            self.rulebook.arena(map).map_err(anyhow::Error::msg)?.check(
                seats,
                self.rulebook.team_size,
                self.seed.nth(0),
            )?;
        }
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
        let here = || self.entrants.iter().cloned().map(Bot::Here).collect();
        let _warm = self.has_callables().then(WarmInterpreters::on_this_thread);
        let (venue, bots, job_time): (Box<dyn Venue>, Vec<_>, _) = match &self.nats {
            _ if self.has_callables() => (Box::new(Alone), here(), LOCAL_JOB_TIME),
            Some(address) => venue::cluster(address, self.game, &self.bots)
                .map(|(cluster, bots)| (Box::new(cluster) as _, bots, nats::JOB_TIME))?,
            None => (Box::new(Crew::new(None, self.jobs)), here(), LOCAL_JOB_TIME),
        };
        let player = |(entrant, bot): (&Entrant, Bot)| Player {
            name: entrant.name.clone(),
            bot,
            params: entrant.params.clone(),
        };
        let players = &Vec::from_iter(self.entrants.iter().zip(bots).map(player));
        let bar = match matches {
            Some(matches) => ProgressBar::new(matches).with_style(ProgressStyle::with_template(
                "{wide_bar} {human_pos}/{human_len} matches, {eta} left",
            )?),
            None => ProgressBar::no_length()
                .with_style(ProgressStyle::with_template("{spinner} {human_pos} matches")?),
        };
        bar.tick();
        let (rulebook, progress) =
            (self.rulebook.clone(), &|outcomes: &[Outcome]| bar.inc(outcomes.len() as u64));
        let mut court = JobCourt {
            venue: &*venue,
            rulebook,
            players,
            job_time,
            recording: &|_| Recording::Whole,
            progress,
        };
        let run = |court: &mut dyn Court| match self.carrier.clone() {
            Some(carrier) => run(&mut Heedful(court, carrier)),
            None => run(court),
        };
        let outcome = match folder {
            Some(folder) => run(&mut folder.resume(&mut court, &|matches| bar.inc(matches))),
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
