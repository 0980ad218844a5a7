//! Takes bots through a recorded match. They are asked as ever, but the game hears what was recorded.

use std::collections::BTreeMap;

use botyard_core::{
    Fault, FaultKind, Game, Input, Kit, Notebook, Page, Seat, SeatSet, SetupError, StepFault,
};
use serde::Serialize;
use serde_json::Value;

use super::verify::{check_state, inputs_of, set_up, setup_of};
use super::{Replay, VerifyError};
use crate::play::Match;
use crate::player::{Answer, Player};
use crate::{Entrant, Options, PlayError, Played, Source, Timeout};

#[derive(Debug, thiserror::Error)]
pub enum RehearsalError {
    #[error(transparent)]
    Record(#[from] VerifyError),
    #[error(transparent)]
    Play(#[from] PlayError),
}

pub struct Rerun<'a> {
    pub seat: Seat,
    pub entrant: &'a Entrant,
    /// Stops before this step.
    pub until: Option<u32>,
    /// Gets the bot's notes as they come.
    pub on_page: &'a mut dyn FnMut(Page),
}

#[derive(Debug, Default, Serialize)]
pub struct Comparison {
    /// The steps in which the seat was asked.
    pub turns: u32,
    pub differing_turns: u32,
    pub first_difference: Option<Difference>,
}

#[derive(Debug, Serialize)]
pub struct Difference {
    /// `None` is start-up.
    pub step: Option<u32>,
    pub recorded: Deed,
    pub given: Deed,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Deed {
    /// An action, or at start-up a setup.
    Answer(Value),
    Fault(Fault),
}

impl Deed {
    fn of(answer: &Answer<impl Serialize>) -> Self {
        match answer {
            // By way of text, which prints a 32-bit float as the replay does.
            Ok(answer) => {
                Self::Answer(serde_json::from_str(super::opaque(answer).get()).expect("it is JSON"))
            }
            Err(fault) => Self::Fault(fault.clone()),
        }
    }

    fn is_like(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Answer(one), Self::Answer(other)) => one == other,
            (Self::Fault(one), Self::Fault(other)) => one.kind == other.kind,
            _ => false,
        }
    }
}

/// Feeds one bot what a seat saw, with no timers, and compares its answers with the seat's.
pub(crate) fn rerun<G: Game>(
    kit: &Kit<G>,
    replay: &Replay,
    Rerun { seat, entrant, until, on_page }: Rerun,
) -> Result<Comparison, RehearsalError> {
    let seats = replay.header.seats.len();
    let Some(team) = replay.header.seats.get(seat).map(|seat| seat.team) else {
        return Err(refusal(format!("there is no seat {seat}; this match has seats 0 to {}", seats - 1)));
    };
    let absent = Entrant::new("", Source::House(0));
    let mut entrants = vec![&absent; replay.header.result.bots.len()];
    entrants[team] = entrant;
    let options = Options { timeout: Timeout::Never, ..Options::default() };

    let mut comparison = Comparison::default();
    let mut listen = |step: Option<u32>, recorded: Deed, given: Deed, notebook: &mut Notebook| {
        notebook.take_pages().into_iter().for_each(&mut *on_page);
        comparison.turns += u32::from(step.is_some());
        if !recorded.is_like(&given) {
            comparison.differing_turns += u32::from(step.is_some());
            comparison.first_difference.get_or_insert(Difference { step, recorded, given });
        }
    };
    let cast = Cast { entrants: &entrants, asked: SeatSet::only(seat), options };
    let mut live = rehearse(kit, replay, cast, until.unwrap_or(u32::MAX), &mut listen)?;
    live.conclude();
    live.places[seat].notebook.take_pages().into_iter().for_each(on_page);
    Ok(comparison)
}

/// Brings a bot for each team up to step `at`, and lets them play on from there.
pub(crate) fn fork<G: Game>(
    kit: &Kit<G>,
    replay: &Replay,
    at: u32,
    entrants: &[&Entrant],
    options: Options,
) -> Result<Played, RehearsalError> {
    let (steps, bots) = (replay.header.result.steps, replay.header.result.bots.len());
    if at > steps {
        return Err(refusal(format!("there is no step {at}; this match ends after {steps} steps")));
    }
    if entrants.len() != bots {
        return Err(refusal(format!("this match takes {bots} bots, not {}", entrants.len())));
    }
    let cast = Cast { entrants, asked: (0..replay.header.seats.len()).collect(), options };
    let mut live = rehearse(kit, replay, cast, at, &mut |_, _, _, _| {})?;
    // Even a fork at step 0 has the recorded loadouts.
    live.repeatable &= replay.header.result.repeatable;
    while !live.is_over() {
        live.step()?;
    }
    Ok(live.finish())
}

struct Cast<'a> {
    entrants: &'a [&'a Entrant],
    /// The seats that have a bot.
    asked: SeatSet,
    options: Options,
}

/// Takes the step, what was recorded, and what the bot has just given.
type Listen<'a> = &'a mut dyn FnMut(Option<u32>, Deed, Deed, &mut Notebook);

fn rehearse<G: Game>(
    kit: &Kit<G>,
    replay: &Replay,
    Cast { entrants, asked, options }: Cast,
    until: u32,
    listen: Listen,
) -> Result<Match<G>, RehearsalError> {
    let header = &replay.header;
    let (config, teams) = set_up::<G>(header)?;
    let options = Options { team_size: teams.len() / entrants.len(), ..options };
    let unasked = (0..teams.len()).collect::<SeatSet>().without(asked);
    let faults = RecordedFaults::of(replay, asked)?;

    let (mut live, starts) = Match::launch(kit, &config, entrants, header.seed, options, unasked)?;
    for start in &starts {
        let seat = start.seat;
        let recorded = match header.openings.iter().find(|opening| opening.seat == seat) {
            Some(opening) if let Some(kind) = opening.fault => Err(faults.at(seat, 0, kind)),
            Some(opening) => Ok(setup_of::<G>(opening)?),
            None => Ok(None),
        };
        if asked.contains(seat) {
            live.places[seat].notebook.keep_notes();
            let given = live.greet(start)?;
            let notebook = &mut live.places[seat].notebook;
            notebook.log_slips();
            listen(None, Deed::of(&recorded), Deed::of(&given), notebook);
        }
        live.equip(seat, recorded);
    }
    live.begin();

    for block in replay.blocks() {
        for record in block.map_err(VerifyError::from)?.1.steps {
            let step = live.referee.step;
            if step == until {
                return Ok(live);
            }
            let inputs = inputs_of(&record, &mut live.referee)?;
            for seat in asked.iter() {
                let recorded = match &inputs[seat] {
                    Input::Idle => continue,
                    Input::Act { action, .. } => Ok(action),
                    Input::Failed(kind) => Err(faults.at(seat, step, *kind)),
                };
                let given = live.sound_out(seat)?;
                let place = &mut live.places[seat];
                listen(Some(step), Deed::of(&recorded), Deed::of(&given), &mut place.notebook);
                if let Player::Linked(linked) = &mut place.player {
                    linked.recall(recorded.err().map(|fault| StepFault { step, fault }));
                }
            }
            live.dictate(inputs);
            check_state(&record, &live.referee)?;
        }
    }
    Ok(live)
}

/// A bot is told of its last fault in words, which a replay keeps only in the seat's notes.
struct RecordedFaults(BTreeMap<(Seat, u32), Fault>);

impl RecordedFaults {
    fn of(replay: &Replay, seats: SeatSet) -> Result<Self, VerifyError> {
        let mut faults = BTreeMap::new();
        for seat in seats.iter() {
            let pages = replay.notes(seat)?.into_iter();
            faults.extend(pages.filter_map(|page| Some(((seat, page.step), page.fault?))));
        }
        Ok(Self(faults))
    }

    fn at(&self, seat: Seat, step: u32, kind: FaultKind) -> Fault {
        let noted = self.0.get(&(seat, step)).filter(|fault| fault.kind == kind);
        noted.cloned().unwrap_or_else(|| Fault::new(kind, "the replay keeps no details"))
    }
}

fn refusal(problem: String) -> RehearsalError {
    PlayError::from(SetupError(problem)).into()
}
