//! The organiser's dealings with people and teams.

use botyard_runner::replay::Replay;
use rusqlite::Connection;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{About, Desk};
use crate::clock::utc;
use crate::contests::Contest;
use crate::finals::{self, Finals};
use crate::name::{Name, fold};
use crate::roster::Changes;
use crate::store::Sql;
use crate::{Refusal, Result, people, secrets, teams};

/// A row of the roster, an account, or both.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
pub struct Person {
    /// Null, as are the next four, for somebody who is not on the roster.
    pub row: Option<i64>,
    pub name: Option<String>,
    pub email: Option<String>,
    pub reference: Option<String>,
    /// Null once it has been used.
    pub claim_code: Option<String>,
    /// Null, as are the next two, until they have joined.
    pub person: Option<i64>,
    pub account: Option<String>,
    pub team_id: Option<i64>,
    /// Until they join, the roster's.
    pub team: String,
}

pub(super) fn everyone(db: &Connection) -> Result<Vec<Person>> {
    db.all(
        "SELECT roster.id AS row, roster.name, email, reference, code AS claim_code, people.id AS person,
                people.name AS account, teams.id AS team_id, coalesce(teams.name, roster.team) AS team
         FROM roster FULL JOIN people ON people.id = roster.person LEFT JOIN teams ON teams.id = people.team
         ORDER BY roster.id IS NULL, roster.id, people.id",
        [],
    )
}

impl Desk {
    pub fn people(&self) -> Result<Vec<Person>> {
        self.store.read(everyone)
    }

    /// By their account's name, or else by what the roster has.
    pub fn find_person(&self, name: &str) -> Result<Person> {
        let (people, wanted) = (self.people()?, fold(name));
        let is_it = |name: &Option<String>| {
            name.as_deref().is_some_and(|name| !name.is_empty() && fold(name) == wanted)
        };
        let by_account = people.iter().filter(|person| is_it(&person.account));
        let by_roster = people
            .iter()
            .filter(|person| is_it(&person.name) || is_it(&person.email) || is_it(&person.reference));
        let mut found = Vec::from_iter(by_account.chain(by_roster));
        found.dedup_by_key(|person| (person.row, person.person));
        match found[..] {
            [person] => Ok(person.clone()),
            [] => Err(Refusal::missing(format!("nobody is called `{name}`"))),
            _ => Err(Refusal::conflict(format!("`{name}` fits several people; give an id or an email"))),
        }
    }

    pub fn find_team(&self, name: &str) -> Result<i64> {
        // One that everybody has left may still have a bot in the finals.
        let teams: Vec<(i64, String)> = self
            .store
            .read(|db| db.all("SELECT id, name FROM teams ORDER BY folded IS NULL, id DESC", []))?;
        let team = teams.into_iter().find(|(_, known)| fold(known) == fold(name)).map(|(id, _)| id);
        team.ok_or_else(|| Refusal::missing(format!("no team is called `{name}`")))
    }

    pub fn import_roster(&self, file: &[u8], apply: bool) -> Result<Changes> {
        let changes = self.store.read(|db| Changes::of(db, file))?;
        if !apply {
            return Ok(changes);
        }
        let deed = format!(
            "imported a roster, which added {} and changed {}",
            changes.added.len(),
            changes.changed.len()
        );
        self.act(&deed, |db| Changes::of(db, file).and_then(|changes| changes.apply(db).map(|()| changes)))
    }

    /// Gives the new one, which its owner should change.
    pub fn reset_password(&self, person: i64) -> Result<String> {
        let password = secrets::new_code();
        let hash = secrets::hash_password(&password)?;
        self.act_on(About::Person(person), "reset the password of {}", |db| {
            people::set_password(db, person, &hash)
        })
        .map(|()| password)
    }

    pub fn rename_person(&self, person: i64, name: &str) -> Result<()> {
        let Name { shown, folded } = Name::new(name)?;
        self.act_on(About::Person(person), "renamed the account that is now {}", |db| {
            let renamed = db.run(
                "UPDATE OR IGNORE people SET name = ?, folded = ? WHERE id = ?",
                (shown, folded, person),
            )?;
            if renamed == 1 { Ok(()) } else { Err(Refusal::conflict("somebody has that name already")) }
        })
    }

    pub fn rename_team(&self, team: i64, name: &str) -> Result<()> {
        self.act_on(About::Team(team), "renamed the team that is now {}", |db| {
            teams::rename(db, team, name).map(drop)
        })
    }

    /// `until` is in the contest's time zone. `None` takes an extension back.
    pub fn extend(&self, contest: &str, team: i64, until: Option<String>) -> Result<()> {
        let Contest { spec, .. } = self.contest(contest)?;
        let (until, deadline) = (spec.moment(&until)?, spec.moment(&spec.deadline)?);
        if until.is_some() && (deadline.is_none() || until <= deadline) {
            return Err(Refusal::bad("an extension must end after the contest's deadline"));
        }
        let deed = until.map_or(format!("took back the extension of {{}} in {contest}"), |until| {
            format!("gave {{}} until {} in {contest}", utc(until))
        });
        self.act_on(About::Team(team), &deed, |db| {
            if Finals::find(db, contest)?.is_some() {
                return Err(Refusal::conflict("the finals have frozen the entries; discard them first"));
            }
            db.run("INSERT INTO rulings (contest, team, extension) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET extension = ?3", (contest, team, until)).map(drop)
        })
    }

    /// Its results then count for nobody, and stay stored, so that it can be undone.
    pub fn disqualify(&self, contest: &str, team: i64, disqualified: bool) -> Result<()> {
        let deed = format!(
            "{} {{}} in {}",
            if disqualified { "disqualified" } else { "reinstated" },
            self.contest(contest)?.id
        );
        self.act_on(About::Team(team), &deed, |db| {
            if Contest::get(db, contest)?.is_disqualified(db, team)? == disqualified {
                return Ok(());
            }
            let sql = "INSERT INTO rulings (contest, team, disqualified) VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET disqualified = ?3";
            db.run(sql, (contest, team, disqualified))?;
            finals::recompute(db, contest, team)
        })
    }

    /// Removes a row of the roster that nobody has claimed.
    pub fn forget_row(&self, row: i64) -> Result<()> {
        let removed =
            |db: &Connection| match db.run("DELETE FROM roster WHERE id = ? AND person IS NULL", [row])? {
                0 => Err(Refusal::missing("the roster has no such unclaimed row")),
                _ => Ok(()),
            };
        self.act("deleted a person from the roster", removed).and_then(|()| self.store.settle())
    }

    /// A team that anyone else has been in keeps its bots. Any other loses its name, source and logs, and keeps its results.
    pub fn forget(&self, person: i64) -> Result<()> {
        self.act_on(About::Person(person), "deleted the data of {}", |db| {
            let names = "SELECT people.name, coalesce(roster.name, '') FROM people LEFT JOIN roster ON person = people.id WHERE people.id = ?";
            let (account, listed): (String, String) = db.one(names, [person])?.unwrap_or_default();
            let teams: Vec<(i64, String)> = db.all("SELECT DISTINCT teams.id, name FROM memberships JOIN teams ON teams.id = team WHERE person = ?", [person])?;
            let in_use = "SELECT 1 FROM finals, json_each(plan, '$.versions') JOIN versions ON versions.id = value WHERE outcome IS NULL AND team = ?";
            db.run("DELETE FROM people WHERE id = ?", [person])?;
            for (team, name) in teams {
                teams::close_if_empty(db, team)?;
                let is_empty = db.number("SELECT count(*) FROM memberships WHERE team = ?", [team])? == 0;
                if is_empty && db.number(in_use, [team])? == 1 {
                    return Err(Refusal::conflict("their bot is in finals that are being played; wait for those, or discard them"));
                } else if is_empty {
                    wipe(db, team)?;
                }
                if is_empty || [&account, &listed].iter().any(|own| !own.is_empty() && fold(&name).contains(&fold(own))) {
                    let name = format!("team {}", secrets::new_code()[..4].to_lowercase());
                    db.run("UPDATE teams SET name = ?1, folded = iif(folded IS NULL, NULL, ?1) WHERE id = ?2", (format!("{name}{team}"), team))?;
                }
            }
            db.run("UPDATE site SET erasures = erasures + 1", []).map(drop)
        })?;
        self.store.settle()
    }
}

fn wipe(db: &Connection, team: i64) -> Result<()> {
    let theirs = "SELECT source FROM versions WHERE team = ?1 AND kind NOT IN ('remote', 'url')";
    let others = "SELECT source FROM versions JOIN teams ON teams.id = team WHERE team != ?1 AND kind NOT IN ('remote', 'url')
                  AND EXISTS (SELECT 1 FROM memberships WHERE memberships.team = teams.id)";
    db.run("DELETE FROM roster_teams WHERE team = ?", [team])?;
    db.run(&format!("DELETE FROM bundles WHERE hash IN ({theirs} EXCEPT {others})"), [team])?;
    db.run("UPDATE versions SET source = 'deleted ' || id WHERE team = ? AND kind = 'url'", [team])?;
    db.run("DELETE FROM bouts WHERE EXISTS (SELECT 1 FROM versions WHERE team = ? AND versions.id IN (first, second))", [team])?;
    let sides = "SELECT match, first != version FROM versions CROSS JOIN seasons USING (contest)
                 CROSS JOIN sides ON sides.season = seasons.id AND version = versions.id CROSS JOIN matches ON matches.id = match WHERE team = ?";
    for (id, side) in db.all::<(i64, usize)>(sides, [team])? {
        let Some(stored) = db.blob("SELECT replay FROM replays WHERE match = ?", [id])? else { continue };
        let mut replay = Replay::read(&stored[..]).map_err(Refusal::of_host)?;
        replay.keep_notes_of(|other| other != side);
        db.run("UPDATE replays SET replay = ? WHERE match = ?", (replay.to_bytes(), id))?;
    }
    Ok(())
}
