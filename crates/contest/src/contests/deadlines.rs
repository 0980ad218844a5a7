//! When a team may submit, and which of its versions counts.

use std::collections::BTreeMap;

use rusqlite::Connection;

use super::Contest;
use crate::clock::{in_zone, now};
use crate::store::Sql;
use crate::versions::Version;
use crate::{Refusal, Result};

impl Contest {
    pub(crate) fn check_open(&self, db: &Connection, team: i64) -> Result<()> {
        if let Some(opens) = self.spec.moment(&self.spec.opens)?.filter(|&opens| now() < opens) {
            return Err(Refusal::conflict(format!(
                "this contest opens at {}; until then you can only try bots out",
                in_zone(opens, &self.spec.time_zone)?
            )));
        }
        if self.is_disqualified(db, team)? {
            return Err(Refusal::conflict("your team is disqualified from this contest; ask the organiser"));
        }
        Ok(())
    }

    pub(crate) fn is_disqualified(&self, db: &Connection, team: i64) -> Result<bool> {
        Ok(db.number("SELECT disqualified FROM rulings WHERE contest = ? AND team = ?", (&self.id, team))?
            == 1)
    }

    /// An extension never shortens it.
    pub(crate) fn deadline(&self, db: &Connection, team: Option<i64>) -> Result<Option<i64>> {
        let extension =
            db.number("SELECT extension FROM rulings WHERE contest = ? AND team = ?", (&self.id, team))?;
        Ok(self.spec.moment(&self.spec.deadline)?.map(|deadline| deadline.max(extension)))
    }

    /// Each person's team as it was at the deadline, or else their first. No move after `last_move` counts.
    pub(crate) fn teams_that_count(&self, db: &Connection, last_move: i64) -> Result<BTreeMap<i64, i64>> {
        let (deadline, mut teams) = (self.deadline(db, None)?.unwrap_or(i64::MAX), BTreeMap::new());
        for (id, person, team, since) in
            db.all::<(i64, i64, i64, i64)>("SELECT id, person, team, since FROM memberships ORDER BY id", [])?
        {
            let counted = teams.entry(person).or_insert(team);
            if since <= deadline && id <= last_move {
                *counted = team;
            }
        }
        Ok(teams)
    }

    /// The uploaded version that the team chose last before its deadline.
    pub(crate) fn final_entry(&self, db: &Connection, team: i64) -> Result<Option<Version>> {
        let sql = "SELECT named_versions.* FROM choices CROSS JOIN named_versions ON named_versions.id = version
                   WHERE choices.contest = ? AND choices.team = ? AND at <= ? AND kind NOT IN ('remote', 'url')
                   ORDER BY at DESC, choices.id DESC LIMIT 1";
        db.one(sql, (&self.id, team, self.deadline(db, Some(team))?.unwrap_or(i64::MAX)))
    }

    /// Why an entry that was chosen at that time counts on the ladder alone.
    pub(crate) fn warning(
        &self,
        db: &Connection,
        team: i64,
        is_elsewhere: bool,
        at: i64,
    ) -> Result<Option<String>> {
        let deadline = self.deadline(db, Some(team))?;
        let cause = if db.number("SELECT 1 FROM finals WHERE contest = ?", [&self.id])? == 1 {
            return Ok(Some("the finals have frozen the entries, so this is practice".into()));
        } else if deadline.is_some_and(|deadline| at > deadline) {
            "the deadline has passed, so this is practice"
        } else if is_elsewhere && (deadline.is_some() || !self.spec.milestones.is_empty()) {
            "finals and milestones take uploaded bots only"
        } else {
            return Ok(None);
        };
        Ok(Some(match self.final_entry(db, team)? {
            Some(version) => format!("{cause}, and version {} is the one that counts", version.number),
            None => format!("{cause}, and your team has no version that counts"),
        }))
    }
}
