//! The match loop.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use botyard_core::protocol::JsonProtocol;
use botyard_core::{
    Correction, Fault, Game, Input, Kit, Limits, Notebook, Params, Placing, Seat, Seed, SetupError, Start,
};

use crate::player::Player;
use crate::referee::{Referee, seating};
use crate::replay::{Recorder, Replay};
use crate::{Connector, Deadlines, MatchResult, Traits, random_bits};

/// A bot that can be seated in any number of matches.
#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    pub source: Source,
    pub params: Params,
}

#[derive(Clone)]
pub enum Source {
    /// An index into the kit's house bots.
    House(usize),
    Linked(Arc<dyn Connector>),
}

impl Entrant {
    pub fn new(name: impl Into<String>, source: Source) -> Self {
        Self { name: name.into(), source, params: Params::new() }
    }

    pub fn traits(&self) -> Traits {
        match &self.source {
            Source::House(_) => Traits { repeatable: true, ..Traits::default() },
            Source::Linked(connector) => connector.traits(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub team_size: usize,
    pub timeout: Timeout,
    /// Makes a replay, with the bots' logs and drawings.
    pub record: bool,
    /// Stops after the first step that has a fault or a correction.
    pub strict: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { team_size: 1, timeout: Timeout::default(), record: false, strict: false }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Timeout {
    #[default]
    OfGame,
    PerTurn(Duration),
    Never,
}

impl Timeout {
    fn deadlines(self, limits: Limits) -> Deadlines {
        let turn = match self {
            Self::OfGame => Duration::from_millis(limits.turn_ms),
            Self::PerTurn(turn) => turn,
            Self::Never => return Deadlines::default(),
        };
        Deadlines { startup: Some(turn.max(Duration::from_millis(limits.startup_ms))), turn: Some(turn) }
    }
}

pub struct Played {
    pub result: MatchResult,
    pub replay: Option<Replay>,
}

/// Why there is no result. A bot's fault is never one of these.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("could not run {bot}: {cause}")]
    Host { bot: String, cause: io::Error },
}

/// Plays one match, with one entrant for each team.
pub fn play<G: Game>(
    kit: &Kit<G>,
    config: &G::Config,
    entrants: &[&Entrant],
    seed: Seed,
    options: Options,
) -> Result<Played, PlayError> {
    let mut live = Match::start(kit, config, entrants, seed, options, None)?;
    while !live.is_over() {
        live.step()?;
    }
    Ok(live.finish())
}

pub(crate) struct Match<G: Game> {
    pub referee: Referee<G>,
    pub places: Vec<Place<G>>,
    inputs: Vec<Input<G::Action>>,
    slips: Vec<Correction>,
    recorder: Option<Recorder>,
    strict: bool,
    repeatable: bool,
}

/// What the runner holds for one seat.
pub(crate) struct Place<G: Game> {
    pub player: Player<G>,
    name: String,
    obs: G::Obs,
    notebook: Notebook,
}

impl<G: Game> Match<G> {
    /// The `driven` seat is played by the caller rather than by its team's entrant.
    pub fn start(
        kit: &Kit<G>,
        config: &G::Config,
        entrants: &[&Entrant],
        seed: Seed,
        options: Options,
        driven: Option<Seat>,
    ) -> Result<Self, PlayError> {
        let teams = seating::<G>(entrants.len(), options.team_size)?;
        let names = entrants.iter().map(|entrant| entrant.name.clone()).collect();
        let referee = Referee::<G>::new(config, names, teams, seed)?;

        // Every bot is launched before any is waited for, so that they start up side by side.
        let (mut places, mut starts) = (Vec::new(), Vec::new());
        for (seat, &team) in referee.teams.iter().enumerate() {
            let Entrant { name, source, params } = entrants[team];
            let brief = referee.game.brief(seat);
            let start = Start { seat, seed: seed.for_seat(seat), brief, params: params.clone() };
            let player = match source {
                _ if driven == Some(seat) => Player::Driven(None),
                Source::House(index) => Player::Typed((kit.house[*index].new)(&start)),
                Source::Linked(connector) => {
                    connect(kit, &**connector, options.timeout).map_err(blame(name))?
                }
            };
            let notebook = Notebook::new(options.record);
            places.push(Place { player, name: name.clone(), obs: G::Obs::default(), notebook });
            starts.push(start);
        }

        let mut live = Self {
            inputs: vec![Input::Idle; places.len()],
            slips: Vec::new(),
            recorder: options.record.then(|| Recorder::new::<G>(config)),
            strict: options.strict,
            repeatable: entrants.iter().all(|entrant| entrant.traits().repeatable),
            referee,
            places,
        };
        starts.iter().try_for_each(|start| live.open(start))?;
        if let Some(recorder) = &mut live.recorder {
            recorder.begin(&live.referee.game);
            live.referee.film();
        }
        Ok(live)
    }

    fn open(&mut self, start: &Start<G>) -> Result<(), PlayError> {
        let Place { player, name, notebook, .. } = &mut self.places[start.seat];
        let answer = player.start(start, notebook).map_err(blame(name))?;
        notebook.take_work();
        let setup = answer.as_ref().ok().and_then(Option::as_ref);
        self.referee.equip(start.seat, setup, notebook.take_slips());
        let fault = answer.as_ref().err();
        if let Some(fault) = fault {
            note_fault(&mut self.referee, start.seat, fault, notebook);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.opening(start.seat, setup, fault.map(|fault| fault.kind), &self.referee.report);
        }
        Ok(())
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.is_stopped() || self.referee.game.outcome().is_some()
    }

    fn is_stopped(&self) -> bool {
        self.strict && self.referee.blemished
    }

    #[inline]
    pub fn step(&mut self) -> Result<(), PlayError> {
        let (asked, step) = (self.referee.game.to_act(), self.referee.step);
        for seat in asked.iter() {
            let Place { player, name, obs, notebook } = &mut self.places[seat];
            self.referee.game.observe(seat, obs);
            notebook.turn_to(step);
            let answer = player.act(step, obs, notebook).map_err(blame(name))?;
            let work = notebook.take_work();
            self.slips.extend(notebook.take_slips().into_iter().map(|cause| Correction { seat, cause }));
            self.inputs[seat] = match answer {
                Ok(action) => Input::Act { action, work },
                Err(fault) => {
                    note_fault(&mut self.referee, seat, &fault, notebook);
                    Input::Failed(fault.kind)
                }
            };
        }
        self.referee.apply(&self.inputs, &mut self.slips);
        if let Some(recorder) = &mut self.recorder {
            recorder.step(step, &self.inputs, &mut self.referee);
        }
        asked.iter().for_each(|seat| self.inputs[seat] = Input::Idle);
        Ok(())
    }

    pub fn finish(mut self) -> Played {
        let result = self.referee.result(self.repeatable, self.is_stopped());
        for (place, &team) in self.places.iter_mut().zip(&self.referee.teams) {
            let bot = &result.bots[team];
            let placing = bot.rank.zip(bot.score).map(|(rank, score)| Placing { rank, score });
            place.player.finish(placing, &mut place.notebook);
        }
        let replay = self.recorder.map(|recorder| {
            let notes = self.places.into_iter().map(|place| place.notebook.into_pages());
            recorder.finish(&result, &self.referee.teams, notes)
        });
        Played { result, replay }
    }
}

fn connect<G: Game>(kit: &Kit<G>, connector: &dyn Connector, timeout: Timeout) -> io::Result<Player<G>> {
    let limits = G::INFO.limits;
    let link = connector.connect(timeout.deadlines(limits), limits.reply_bytes)?;
    let dialect = match kit.http {
        Some(new_dialect) if connector.traits().http => new_dialect(random_bits()),
        _ => Box::new(JsonProtocol::default()),
    };
    Ok(Player::linked(link, dialect))
}

fn note_fault<G: Game>(referee: &mut Referee<G>, seat: Seat, fault: &Fault, notebook: &mut Notebook) {
    referee.count_fault(seat, fault.kind, Some(&fault.detail));
    notebook.fault(fault);
}

fn blame(bot: &str) -> impl FnOnce(io::Error) -> PlayError {
    move |cause| PlayError::Host { bot: bot.into(), cause }
}
