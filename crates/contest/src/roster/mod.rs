//! The organiser's list of people. Each row has a one-time code, which ties an account to it.

mod sheet;

use std::collections::BTreeMap;

use rusqlite::Connection;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::sheet::{Listed, MOST_ROSTER_BYTES};
use crate::name::{Name, fold};
use crate::store::Sql;
use crate::{Refusal, Result, secrets, teams};

/// What importing a sheet changes. It never removes anyone.
#[derive(Default, Serialize, JsonSchema)]
pub struct Changes {
    pub added: Vec<Listed>,
    /// Each as it is now, and as the sheet has it.
    pub changed: Vec<(Listed, Listed)>,
    pub unchanged: usize,
    /// On the roster and not in the sheet.
    pub absent: Vec<Listed>,
    pub ignored_columns: Vec<String>,
    #[serde(skip)]
    changed_rows: Vec<i64>,
}

#[derive(Deserialize)]
struct Row {
    id: i64,
    #[serde(flatten)]
    listed: Listed,
}

/// By which a row is known again, the surest first. They are empty where it has none.
type Marks = [String; 3];

fn marks(listed: &Listed) -> Marks {
    [&listed.reference, &listed.email, &listed.name].map(|mark| fold(mark))
}

/// Two rows are one person if the surest mark that both have is the same.
fn are_one(one: &Marks, other: &Marks) -> bool {
    one.iter()
        .zip(other)
        .find(|(one, other)| !one.is_empty() && !other.is_empty())
        .is_some_and(|(one, other)| one == other)
}

/// Finds rows by any of their marks.
#[derive(Default)]
struct Index(BTreeMap<(usize, String), Vec<(Marks, usize)>>);

impl Index {
    fn add(&mut self, listed: &Listed, place: usize) {
        for key in marks(listed).into_iter().enumerate().filter(|(_, mark)| !mark.is_empty()) {
            self.0.entry(key).or_default().push((marks(listed), place));
        }
    }

    fn find(&self, listed: &Listed) -> Vec<usize> {
        let marks = marks(listed);
        let sharers = marks.iter().cloned().enumerate().filter_map(|key| self.0.get(&key)).flatten();
        let places = sharers.filter(|(theirs, _)| are_one(&marks, theirs)).map(|(_, place)| *place);
        Vec::from_iter(std::collections::BTreeSet::from_iter(places))
    }
}

impl Changes {
    pub fn of(db: &Connection, file: &[u8]) -> Result<Self> {
        let sheet = sheet::read(file).map_err(Refusal::bad)?;
        let rows: Vec<Row> = db.all("SELECT id, name, email, reference, team FROM roster ORDER BY id", [])?;
        let (mut known, mut seen, mut met) = (Index::default(), Index::default(), vec![false; rows.len()]);
        rows.iter().enumerate().for_each(|(place, row)| known.add(&row.listed, place));
        let mut changes = Self { ignored_columns: sheet.ignored_columns, ..Self::default() };
        for (line, listed) in sheet.people {
            let unclear = |why: String| {
                Err(Refusal::bad(format!(
                    "line {line}, {}, {why}; give each person an id or an email of their own",
                    listed.name
                )))
            };
            if let Some(earlier) = seen.find(&listed).first() {
                return unclear(format!("seems to be line {earlier} again"));
            }
            seen.add(&listed, line as usize);
            if !listed.team.is_empty() {
                Name::new(&listed.team)
                    .map_err(|error| Refusal::bad(format!("the team on line {line}: {error}")))?;
            }
            match known.find(&listed)[..] {
                [] => changes.added.push(listed),
                [place] if !std::mem::replace(&mut met[place], true) => changes.update(&rows[place], listed),
                _ => return unclear("fits the roster in two ways".into()),
            }
        }
        changes.absent =
            rows.into_iter().zip(met).filter(|(_, met)| !met).map(|(row, _)| row.listed).collect();
        Ok(changes)
    }

    /// An empty cell leaves what is known.
    fn update(&mut self, Row { id, listed: old }: &Row, mut new: Listed) {
        for (new, old) in
            [(&mut new.email, &old.email), (&mut new.reference, &old.reference), (&mut new.team, &old.team)]
        {
            if new.is_empty() {
                new.clone_from(old);
            }
        }
        if new == *old {
            self.unchanged += 1;
        } else {
            self.changed.push((old.clone(), new));
            self.changed_rows.push(*id);
        }
    }

    pub fn apply(&self, db: &Connection) -> Result<()> {
        for Listed { name, email, reference, team } in &self.added {
            let sql = "INSERT INTO roster (name, email, reference, team, code) VALUES (?, ?, ?, ?, ?)";
            db.run(sql, (name, email, reference, team, secrets::new_code()))?;
        }
        for ((_, Listed { name, email, reference, team }), id) in self.changed.iter().zip(&self.changed_rows)
        {
            db.run(
                "UPDATE roster SET name = ?, email = ?, reference = ?, team = ? WHERE id = ?",
                (name, email, reference, team, id),
            )?;
        }
        Ok(())
    }
}

/// The team for a new account that comes with this code: the roster's, or else one of its own.
pub fn team_for(db: &Connection, code: &str, person: &Name) -> Result<i64> {
    listed_team(db, code)?.map_or_else(|| teams::found(db, person), Ok)
}

/// It is made for the first of its members to come.
fn listed_team(db: &Connection, code: &str) -> Result<Option<i64>> {
    let Some(name) = db.one::<String>("SELECT team FROM roster WHERE code = ? AND team != ''", [code])?
    else {
        return Ok(None);
    };
    let name = Name::new(&name)?;
    let sql = "SELECT team FROM roster_teams JOIN teams ON id = team WHERE roster_teams.folded = ? AND teams.folded IS NOT NULL";
    let team = db.one(sql, [&name.folded])?.map_or_else(|| teams::found(db, &name), Ok)?;
    db.run("INSERT OR REPLACE INTO roster_teams VALUES (?, ?)", (&name.folded, team)).map(|_| Some(team))
}

/// Does nothing for a code that is not a claim code. An account whose team has no bots moves to the roster's team.
pub fn claim(db: &Connection, code: &str, person: i64) -> Result<()> {
    let is_listed = db.number("SELECT 1 FROM roster WHERE person = ?", [person])? == 1;
    if is_listed && db.number("SELECT 1 FROM roster WHERE code = ?", [code])? == 1 {
        return Err(Refusal::conflict("that account belongs to somebody on the roster already"));
    }
    let has_bots = db
        .number("SELECT count(*) FROM people JOIN versions USING (team) WHERE people.id = ?", [person])?
        > 0;
    if !has_bots && let Some(team) = listed_team(db, code)? {
        teams::transfer(db, person, team)?;
    }
    db.run("UPDATE roster SET code = NULL, person = ? WHERE code = ?", (person, code)).map(drop)
}
