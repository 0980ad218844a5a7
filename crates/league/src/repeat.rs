//! Holds a run that is played again against the results of the first time.

use std::fs::File;
use std::io::{BufRead, BufReader, Lines};
use std::path::Path;

use botyard_runner::MatchResult;

use crate::folder::{Entry, RESULTS};
use crate::{Court, Deliver, Fixture, LeagueError};

pub struct Repeat<'a> {
    court: &'a mut dyn Court,
    recorded: Option<Lines<BufReader<File>>>,
    /// The matches between metered bots that had a record.
    pub compared: u64,
    /// The numbers of those that came out otherwise.
    pub differing: Vec<u64>,
}

impl<'a> Repeat<'a> {
    /// With no results in the folder, it compares nothing.
    pub fn new(folder: Option<&Path>, court: &'a mut dyn Court) -> Self {
        let recorded = folder.and_then(|folder| File::open(folder.join(RESULTS)).ok());
        Self {
            court,
            recorded: recorded.map(|file| BufReader::new(file).lines()),
            compared: 0,
            differing: Vec::new(),
        }
    }
}

impl Court for Repeat<'_> {
    fn run(
        &mut self,
        count: u64,
        fixture: &dyn Fn(u64) -> Fixture,
        deliver: Deliver,
    ) -> Result<(), LeagueError> {
        let names = |result: &MatchResult| Vec::from_iter(result.bots.iter().map(|bot| bot.name.clone()));
        self.court.run(count, fixture, &mut |fixture, result| {
            let line = self.recorded.as_mut().and_then(|lines| lines.next()?.ok());
            let entry = line.and_then(|line| serde_json::from_str::<Entry>(&line).ok());
            // A native bot's other result can send other bots into a later round.
            if let Some(entry) =
                entry.filter(|entry| result.repeatable && names(&entry.result) == names(&result))
            {
                self.compared += 1;
                self.differing.extend((entry.result.digest != result.digest).then_some(entry.number));
            }
            deliver(fixture, result)
        })
    }
}
