//! The match loop.

use std::io;

use botyard_core::{
    Correction, End, Fault, Game, Input, Kit, Notebook, Placing, Seat, SeatSet, Seed, SetupError, Start,
};

use crate::player::{Answer, Player, not_finite};
use crate::referee::{Referee, seating};
use crate::replay::{Recorder, Replay};
use crate::{Entrant, MatchResult, Options};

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
    let mut live = Match::start(kit, config, entrants, seed, options)?;
    while !live.is_over() {
        live.step()?;
    }
    Ok(live.finish())
}

pub(crate) struct Match<G: Game> {
    pub referee: Referee<G>,
    pub places: Vec<Place<G>>,
    /// The latest step's, until the next begins.
    pub inputs: Vec<Input<G::Action>>,
    /// The seats that do not get waited for, because play is in real time.
    pub unawaited: SeatSet,
    /// The seats whose bot is behind a link that is still open.
    linked: SeatSet,
    driven: SeatSet,
    asked: SeatSet,
    slips: Vec<Correction>,
    recorder: Option<Recorder>,
    strict: bool,
    pub repeatable: bool,
}

/// What the runner holds for one seat.
pub(crate) struct Place<G: Game> {
    pub player: Player<G>,
    name: String,
    obs: G::Obs,
    pub notebook: Notebook,
}

impl<G: Game> Match<G> {
    pub fn start(
        kit: &Kit<G>,
        config: &G::Config,
        entrants: &[&Entrant],
        seed: Seed,
        options: Options,
    ) -> Result<Self, PlayError> {
        let (mut live, starts) = Self::launch(kit, config, entrants, seed, options, SeatSet::NONE)?;
        for start in &starts {
            let answer = live.greet(start)?;
            live.equip(start.seat, answer);
        }
        live.begin();
        Ok(live)
    }

    /// Starts the bots. Each is then greeted and equipped, and the match begun. The caller plays the `driven`
    /// seats, by leaving their `inputs` before each step.
    pub fn launch(
        kit: &Kit<G>,
        config: &G::Config,
        entrants: &[&Entrant],
        seed: Seed,
        options: Options,
        driven: SeatSet,
    ) -> Result<(Self, Vec<Start<G>>), PlayError> {
        let teams = seating::<G>(entrants.len(), options.team_size)?;
        let names = entrants.iter().map(|entrant| entrant.name.clone()).collect();
        let referee = Referee::<G>::new(config, names, teams, seed)?;

        // Every bot is launched before any is waited for, so that they start up side by side.
        let (mut places, mut starts) = (Vec::new(), Vec::new());
        for (seat, &team) in referee.teams.iter().enumerate() {
            let Entrant { name, params, .. } = entrants[team];
            let brief = referee.game.brief(seat);
            let start = Start { seat, seed: seed.for_seat(seat), brief, params: params.clone() };
            let player = if driven.contains(seat) {
                Player::Driven
            } else {
                Player::new(kit, config, entrants[team], &start, options.timeout).map_err(blame(name))?
            };
            let notebook = Notebook::new(options.keep());
            places.push(Place { player, name: name.clone(), obs: G::Obs::default(), notebook });
            starts.push(start);
        }

        let live = Self {
            inputs: vec![Input::Idle; places.len()],
            unawaited: SeatSet::NONE,
            linked: (0..places.len())
                .filter(|&seat| matches!(places[seat].player, Player::Linked(_)))
                .collect(),
            driven,
            asked: SeatSet::NONE,
            slips: Vec::new(),
            recorder: options.record.then(|| Recorder::new::<G>(config)),
            strict: options.strict,
            repeatable: entrants.iter().all(|entrant| entrant.traits().repeatable),
            referee,
            places,
        };
        Ok((live, starts))
    }

    /// The match as it stands, with no bots and no recording: the caller plays every seat.
    pub fn without_bots(&self) -> Self {
        let place = |Place { name, .. }: &Place<G>| Place {
            player: Player::Driven,
            name: name.clone(),
            obs: G::Obs::default(),
            notebook: Notebook::default(),
        };
        let mut referee = self.referee.clone();
        referee.report.film = None;
        Self {
            referee,
            places: self.places.iter().map(place).collect(),
            inputs: self.inputs.clone(),
            linked: SeatSet::NONE,
            driven: (0..self.places.len()).collect(),
            slips: Vec::new(),
            recorder: None,
            ..*self
        }
    }

    pub fn greet(&mut self, start: &Start<G>) -> Result<Answer<Option<G::Setup>>, PlayError> {
        let Place { player, name, notebook, .. } = &mut self.places[start.seat];
        player.start(start, notebook).map_err(blame(name))
    }

    pub fn equip(&mut self, seat: Seat, answer: Answer<Option<G::Setup>>) {
        let notebook = &mut self.places[seat].notebook;
        let work = notebook.take_work();
        let setup = answer.as_ref().ok().and_then(Option::as_ref);
        self.referee.equip(seat, setup, notebook.take_slips());
        let fault = answer.as_ref().err();
        if let Some(fault) = fault {
            note_fault(&mut self.referee, seat, fault, notebook);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.opening(seat, setup, work, fault.map(|fault| fault.kind), &self.referee.report);
        }
    }

    pub fn begin(&mut self) {
        if let Some(recorder) = &mut self.recorder {
            recorder.begin(&mut self.referee);
        }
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
        self.ask()?;
        self.apply();
        Ok(())
    }

    /// Puts the step's question to every seat, and takes the answers of those that are waited for.
    #[inline]
    pub fn ask(&mut self) -> Result<(), PlayError> {
        let (asked, step) = (self.referee.game.to_act(), self.referee.step);
        self.asked.without(asked).iter().for_each(|seat| self.inputs[seat] = Input::Idle);
        self.asked = asked;
        for seat in asked.within(self.linked).iter() {
            let Place { player, obs, notebook, .. } = &mut self.places[seat];
            self.referee.game.observe(seat, obs);
            notebook.turn_to(step);
            player.pose(step, obs, self.unawaited.contains(seat));
        }
        asked.without(self.unawaited).without(self.driven).iter().try_for_each(|seat| self.take_answer(seat))
    }

    pub fn take_unawaited_answers(&mut self) -> Result<(), PlayError> {
        self.asked.within(self.unawaited).iter().try_for_each(|seat| self.take_answer(seat))
    }

    #[inline(always)]
    fn take_answer(&mut self, seat: Seat) -> Result<(), PlayError> {
        let (Place { player, name, obs, notebook }, step) = (&mut self.places[seat], self.referee.step);
        if !self.linked.contains(seat) {
            self.referee.game.observe(seat, obs);
            notebook.turn_to(step);
        }
        let input = &mut self.inputs[seat];
        if let Player::Typed(bot) = player {
            let is_finite = bot.answer(obs, notebook, input);
            if !is_finite || notebook.has_slips() {
                self.note_troubles(seat, (!is_finite).then(not_finite));
            }
        } else {
            let (answer, work) =
                (player.act(step, obs, notebook).map_err(blame(name))?, notebook.take_work());
            let fault = answer.map(|action| *input = Input::Act { action, work }).err();
            self.note_troubles(seat, fault);
        }
        Ok(())
    }

    #[inline(never)]
    fn note_troubles(&mut self, seat: Seat, fault: Option<Fault>) {
        let notebook = &mut self.places[seat].notebook;
        self.slips.extend(notebook.take_slips().into_iter().map(|cause| Correction { seat, cause }));
        if let Some(fault) = fault {
            note_fault(&mut self.referee, seat, &fault, notebook);
            self.inputs[seat] = Input::Failed(fault.kind);
        }
    }

    /// Asks a seat what it would do now, and holds it to nothing.
    pub fn sound_out(&mut self, seat: Seat) -> Result<Answer<G::Action>, PlayError> {
        let (Place { player, name, obs, notebook }, step) = (&mut self.places[seat], self.referee.step);
        self.referee.game.observe(seat, obs);
        notebook.turn_to(step);
        player.pose(step, obs, false);
        let answer = player.act(step, obs, notebook).map_err(blame(name))?;
        notebook.take_work();
        notebook.log_slips();
        Ok(answer)
    }

    /// Plays a step whose inputs are given.
    pub fn dictate(&mut self, inputs: Vec<Input<G::Action>>) {
        self.asked = self.referee.game.to_act();
        self.inputs = inputs;
        self.apply();
    }

    /// The corrections that were made to the answers before the rules see them.
    pub fn slips(&self) -> &[Correction] {
        &self.slips
    }

    #[inline]
    pub fn apply(&mut self) {
        let step = self.referee.step;
        self.referee.apply(&self.inputs, &mut self.slips);
        if let Some(recorder) = &mut self.recorder {
            recorder.step(step, &self.inputs, &mut self.referee);
        }
        if !self.linked.is_empty() {
            self.dismiss_those_who_are_out();
        }
    }

    fn dismiss_those_who_are_out(&mut self) {
        let game = &self.referee.game;
        for seat in self.linked.iter().filter(|&seat| game.is_out(seat) && game.outcome().is_none()) {
            let Place { player, obs, notebook, .. } = &mut self.places[seat];
            game.observe(seat, obs);
            player.dismiss(obs, notebook);
            self.linked = self.linked.without(SeatSet::only(seat));
        }
    }

    pub fn result(&self) -> MatchResult {
        self.referee.result(self.repeatable, self.is_stopped())
    }

    /// Tells the bots how the match ended, and hangs up.
    pub fn conclude(&mut self) -> MatchResult {
        let result = self.result();
        for (seat, Place { player, obs, notebook, .. }) in self.places.iter_mut().enumerate() {
            let Player::Linked(linked) = player else { continue };
            self.referee.game.observe(seat, obs);
            let bot = &result.bots[self.referee.teams[seat]];
            let tied = result.bots.iter().filter(|other| other.rank == bot.rank).count() > 1;
            let placing = bot.rank.zip(bot.score).map(|(rank, score)| Placing { rank, score });
            linked.finish(placing.map(|placing| End { placing, tied, obs }), notebook);
        }
        result
    }

    pub fn finish(&mut self) -> Played {
        let result = self.conclude();
        let replay = self.recorder.take().map(|recorder| {
            let notes = self.places.iter_mut().map(|place| std::mem::take(&mut place.notebook).into_pages());
            recorder.finish(&result, &self.referee.teams, notes)
        });
        Played { result, replay }
    }
}

fn note_fault<G: Game>(referee: &mut Referee<G>, seat: Seat, fault: &Fault, notebook: &mut Notebook) {
    referee.count_fault(seat, fault.kind, Some(&fault.detail));
    notebook.fault(fault);
}

#[inline]
pub(crate) fn blame(bot: &str) -> impl FnOnce(io::Error) -> PlayError {
    move |cause| PlayError::Host { bot: bot.into(), cause }
}
