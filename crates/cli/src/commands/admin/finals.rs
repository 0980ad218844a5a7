use anyhow::{Result, ensure};
use botyard_contest::admin::{Desk, FinalsState, Show};
use clap::{Args, ValueEnum};
use serde_json::json;

use crate::output::{Output, table};

#[derive(Args)]
pub struct Finals {
    contest: String,
    step: Option<Step>,
    /// Confirm `discard`
    #[arg(long)]
    yes: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Step {
    /// Freeze the entries, and have the server play the finals in private
    Start,
    /// Reveal the next stage: first the table, and then each round of the bracket
    Reveal,
    /// Print all the results here, and reveal none
    Peek,
    /// Delete the finals and their matches
    Discard,
}

impl Finals {
    pub fn run(self, desk: &Desk, output: Output) -> Result<()> {
        let contest = &self.contest;
        let state = match self.step {
            None => desk.finals(contest)?,
            Some(Step::Start) => desk.start_finals(contest)?,
            Some(Step::Reveal) => desk.reveal(contest, desk.finals(contest)?.revealed + 1)?,
            Some(Step::Peek) => {
                let show = desk.peek(contest)?;
                return Ok(output.print(&show, || describe_show(&show))?);
            }
            Some(Step::Discard) => {
                ensure!(
                    self.yes,
                    "this deletes {} matches for good; add --yes",
                    desk.finals(contest)?.played
                );
                desk.discard_finals(contest)?;
                return Ok(output.print(&json!({ "done": true }), || "Done.\n".into())?);
            }
        };
        Ok(output.print(&state, || describe(&state))?)
    }
}

fn describe(FinalsState { entries, played, matches, failure, revealed, stages }: &FinalsState) -> String {
    let state = match (failure, stages) {
        (Some(failure), _) => format!("They stopped, and `start` goes on from there: {failure}"),
        (None, Some(stages)) => {
            format!("Stages revealed: {revealed} of {stages}. `peek` prints the results.")
        }
        (None, None) => "They are played while the server runs.".into(),
    };
    format!("{entries} entries have played {played} of {matches} matches. {state}\n")
}

fn describe_show(show: &Show) -> String {
    if !show.ready {
        return "The finals are still being played.\n".into();
    }
    let places = (1..).zip(&show.table).map(|(number, place): (u32, _)| {
        [number.to_string(), place.entry.name.clone(), place.points.to_string()]
    });
    let meetings = (1..).zip(&show.rounds).flat_map(|(round, meetings): (u32, _)| {
        meetings.iter().map(move |meeting| {
            let bots = meeting
                .bots
                .iter()
                .zip(&meeting.points)
                .map(|(bot, points)| format!("{} {points}", bot.name));
            let winner =
                meeting.bots.iter().filter(|bot| bot.id == meeting.winner).map(|bot| bot.name.as_str());
            let winner = winner.chain(meeting.is_level().then_some(", on tie-break"));
            [round.to_string(), Vec::from_iter(bots).join(", "), winner.collect()]
        })
    });
    table(["place", "team", "points"], places) + "\n" + &table(["round", "meeting", "winner"], meetings)
}
