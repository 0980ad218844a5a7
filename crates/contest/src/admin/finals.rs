use schemars::JsonSchema;
use serde::Serialize;

use super::Desk;
use crate::contests::Contest;
use crate::finals::show::Show;
use crate::finals::{self, Finals};
use crate::store::Sql;
use crate::{Refusal, Result};

/// How far the finals have come. It gives no result away.
#[derive(Serialize, JsonSchema)]
pub struct FinalsState {
    pub entries: usize,
    pub played: u64,
    pub matches: u64,
    /// Why they stopped. Starting them again goes on from there.
    pub failure: Option<String>,
    pub revealed: usize,
    /// Null until every match has been played.
    pub stages: Option<usize>,
}

impl Desk {
    pub fn finals(&self, contest: &str) -> Result<FinalsState> {
        let finals =
            self.store.read(|db| Contest::get(db, contest).and_then(|_| Finals::get(db, contest)))?;
        let (stages, matches) = (finals.stages(), finals.plan.matches());
        let played = if stages.is_some() { matches } else { finals.played };
        Ok(FinalsState {
            entries: finals.plan.versions.len(),
            played,
            matches,
            failure: finals.failure,
            revealed: finals.revealed,
            stages,
        })
    }

    pub fn start_finals(&self, contest: &str) -> Result<FinalsState> {
        self.act(&format!("started the finals of {contest}"), |db| {
            finals::start(db, &Contest::get(db, contest)?)
        })?;
        self.finals(contest)
    }

    /// Stages count from 1.
    pub fn reveal(&self, contest: &str, stage: usize) -> Result<FinalsState> {
        self.act(&format!("revealed stage {stage} of the finals of {contest}"), |db| {
            finals::reveal(db, contest, stage)
        })?;
        self.finals(contest)
    }

    /// No page or API call leads here.
    pub fn peek(&self, contest: &str) -> Result<Show> {
        self.act(&format!("looked at the unrevealed finals of {contest}"), |db| {
            Show::of(db, &Finals::get(db, contest)?.peek())
        })
    }

    /// The next finals have new seeds, which is why this too is on record.
    pub fn discard_finals(&self, contest: &str) -> Result<()> {
        let folder = self.act(&format!("discarded the finals of {contest}"), |db| {
            let finals = Finals::get(db, contest)?;
            db.run("DELETE FROM finals WHERE id = ?", [finals.id]).map(|_| finals.folder(&self.store))
        })?;
        // A running server may write to it for a moment longer.
        let gone = (0..20).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(100));
            std::fs::remove_dir_all(&folder).is_ok() || !folder.exists()
        });
        if gone { Ok(()) } else { Err(Refusal::of_host(format!("cannot remove {}", folder.display()))) }
    }
}
