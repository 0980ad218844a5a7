//! Plays one case, and reads what the bot did out of its replay.

use std::sync::Arc;

use botyard_core::{FaultKind, Page, Seat};
use botyard_runner::replay::{Opaque, Replay, ReplayError};
use botyard_runner::{Entrant, Options, Source};

use super::cases::Case;
use super::cause::Trouble;
use super::probe::{ON_PURPOSE, Probe, Readings};
use super::{Check, CheckError};

pub struct Trial {
    pub replay: Replay,
    pub troubles: Vec<Trouble>,
    /// `None` for a bot in the host's process, which has no limit to pass.
    pub readings: Option<Readings>,
    pub is_metered: bool,
    /// It made the host wait for a whole deadline.
    pub timed_out: bool,
    /// The bot's setups, at step 0, and then its actions.
    answers: Vec<(u32, Option<String>)>,
}

impl Check<'_> {
    pub(super) fn play(&self, bot: &Entrant, case: &Case) -> Result<Trial, CheckError> {
        let (mut probed, mut probe) = (bot.clone(), None);
        if let Source::Linked(connector) = &mut probed.source {
            *connector =
                Arc::new(probe.insert(Probe::new(connector.clone(), case.twist, self.thorough)).clone());
        }
        let mut entrants = Vec::new();
        for other in &case.lineup {
            let other = other.map(|other| crate::entrants(self.game, &[other])).transpose()?;
            crate::enter(&mut entrants, other.map_or_else(|| probed.clone(), |mut other| other.remove(0)));
        }
        let options =
            Options { team_size: case.team_size, timeout: self.timeout, record: true, ..Options::default() };
        let arena = self.game.arena(&case.settings(&self.settings))?;
        let played = arena.play(&Vec::from_iter(&entrants), case.seed, options)?;

        let mut trial = Trial {
            replay: played.replay.expect("it was recorded"),
            troubles: Vec::new(),
            readings: probe.map(|probe| *probe.readings()),
            is_metered: bot.traits().repeatable,
            timed_out: false,
            answers: Vec::new(),
        };
        trial.read(case)?;
        Ok(trial)
    }
}

impl Trial {
    pub fn cut_at(&self) -> Option<u32> {
        self.readings
            .and_then(|readings| readings.cut_at)
            .filter(|&step| step < self.replay.header.result.steps)
    }

    /// The first step at which the bot answered otherwise, as far as both trials go.
    pub fn first_difference(&self, other: &Self) -> Option<u32> {
        self.answers
            .iter()
            .zip(&other.answers)
            .find(|(ours, theirs)| ours != theirs)
            .map(|((step, _), _)| *step)
    }

    fn read(&mut self, case: &Case) -> Result<(), ReplayError> {
        let (header, end) = (&self.replay.header, self.cut_at().unwrap_or(u32::MAX));
        let is_bot = |seat: Seat| case.lineup[header.seats[seat].team].is_none();
        let notes = |seat| if is_bot(seat) { self.replay.notes(seat) } else { Ok(Vec::new()) };
        let notes = (0..header.seats.len()).map(notes).collect::<Result<Vec<_>, _>>()?;
        let page = |seat: Seat, step| {
            notes[seat].binary_search_by_key(&step, |page: &Page| page.step).ok().map(|at| &notes[seat][at])
        };
        let text = |json: &Option<Opaque>| json.as_ref().map(|json| json.get().to_owned());

        let mut never_started = Vec::new();
        for opening in header.openings.iter().filter(|opening| is_bot(opening.seat)) {
            let (seat, page) = (opening.seat, page(opening.seat, 0));
            self.answers.push((0, text(&opening.setup)));
            if opening.fault.is_some() {
                never_started.push(seat);
                self.troubles.extend(page.and_then(|page| Trouble::of_fault(seat, None, page)));
            }
            self.troubles.extend(
                opening.corrections.iter().map(|cause| Trouble::of_correction(seat, None, cause, page)),
            );
        }
        let is_playing = |seat: Seat| is_bot(seat) && !never_started.contains(&seat);
        for block in self.replay.blocks() {
            let (first_step, block) = block?;
            for (step, record) in (first_step..end).zip(&block.steps) {
                for input in record.inputs.iter().filter(|input| is_playing(input.seat)) {
                    self.answers.push((step, text(&input.action)));
                    let page = page(input.seat, step)
                        .filter(|page| page.fault.as_ref().is_some_and(|fault| fault.detail != ON_PURPOSE));
                    self.troubles
                        .extend(page.and_then(|page| Trouble::of_fault(input.seat, Some(step), page)));
                }
                for correction in record.corrections.iter().filter(|correction| is_playing(correction.seat)) {
                    let (seat, cause) = (correction.seat, &correction.cause);
                    self.troubles.push(Trouble::of_correction(seat, Some(step), cause, page(seat, step)));
                }
            }
            if first_step >= end {
                break;
            }
        }
        self.timed_out =
            !self.is_metered && self.troubles.iter().any(|trouble| trouble.kind == FaultKind::Timeout.into());
        Ok(())
    }
}
