//! Everyone is in one team, at first alone. A team whose last member leaves is off every ladder.

use rusqlite::Connection;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::http::{Json, Member, Nothing};
use crate::name::{Name, fold};
use crate::store::Sql;
use crate::{Refusal, Result, Site, secrets};

const MOST_MEMBERS: usize = 10;

#[derive(Serialize, JsonSchema)]
pub struct Team {
    id: i64,
    name: String,
    /// Whoever has it can join the team.
    invite: String,
    members: Vec<String>,
}

pub fn describe(db: &Connection, id: i64) -> Result<Team> {
    let row = db.one("SELECT name, invite FROM teams WHERE id = ?", [id])?;
    let (name, invite) = row.ok_or_else(|| Refusal::missing("there is no such team"))?;
    Ok(Team {
        id,
        name,
        invite,
        members: db.all("SELECT name FROM people WHERE team = ? ORDER BY id", [id])?,
    })
}

/// Takes the name, with a number after it if another team has it.
pub fn found(db: &Connection, name: &Name) -> Result<i64> {
    let sql = "INSERT INTO teams (name, folded, invite) VALUES (?1 || ?3, ?2 || ?3, ?4) ON CONFLICT DO NOTHING RETURNING id";
    for number in 1.. {
        let ending = if number == 1 { String::new() } else { format!(" {number}") };
        if let Some(id) = db.one(sql, (&name.shown, &name.folded, ending, secrets::new_code()))? {
            return Ok(id);
        }
    }
    unreachable!("there are more numbers than teams")
}

#[derive(Deserialize, JsonSchema)]
pub struct Renaming {
    pub name: String,
}

pub fn rename_own(site: &Site, member: Member, _: Nothing, Json(form): Json<Renaming>) -> Result<Json<Team>> {
    site.change(|db| rename(db, member.team, &form.name)).map(Json)
}

pub fn rename(db: &Connection, team: i64, name: &str) -> Result<Team> {
    let Name { shown, folded } = Name::new(name)?;
    if db.number("SELECT 1 FROM teams WHERE folded = ? AND id != ?", (&folded, team))? == 1 {
        return Err(Refusal::conflict("another team has that name"));
    }
    db.run(
        "UPDATE teams SET name = ?, folded = ? WHERE id = ? AND folded IS NOT NULL",
        (shown, folded, team),
    )?;
    db.revise()?;
    describe(db, team)
}

#[derive(Deserialize, JsonSchema)]
pub struct Invite {
    invite: String,
}

pub fn join(site: &Site, member: Member, _: Nothing, Json(form): Json<Invite>) -> Result<Json<Team>> {
    site.change(|db| {
        let sql = "SELECT id FROM teams WHERE invite = ? AND folded IS NOT NULL";
        let team = db.one(sql, [secrets::code_as_issued(&form.invite)])?;
        let team = team.ok_or_else(|| Refusal::missing("no team has that invite code"))?;
        if team != member.team && describe(db, team)?.members.len() >= MOST_MEMBERS {
            return Err(Refusal::conflict(format!("a team has at most {MOST_MEMBERS} members")));
        }
        transfer(db, member.person, team)?;
        describe(db, team).map(Json)
    })
}

pub fn leave(site: &Site, member: Member, _: Nothing, (): ()) -> Result<Json<Team>> {
    site.change(|db| {
        // A new team would be a way to have the same bot rated afresh.
        if describe(db, member.team)?.members.len() == 1 {
            return Err(Refusal::conflict("you are the team's only member"));
        }
        let name: Option<String> = db.one("SELECT name FROM people WHERE id = ?", [member.person])?;
        let mut team = found(db, &Name::new(&name.unwrap_or_default())?)?;
        // For the same reason, a team that they left empty comes back, under the name that was just found free.
        let sql = "SELECT team FROM memberships JOIN teams ON teams.id = team WHERE person = ? AND folded IS NULL ORDER BY memberships.id DESC";
        if let Some(earlier) = db.one(sql, [member.person])? {
            let name: String = db.one("DELETE FROM teams WHERE id = ? RETURNING name", [team])?.unwrap_or_default();
            db.run("UPDATE teams SET name = ?, folded = ? WHERE id = ?", (&name, fold(&name), earlier))?;
            team = earlier;
        }
        transfer(db, member.person, team)?;
        describe(db, team).map(Json)
    })
}

pub fn transfer(db: &Connection, person: i64, team: i64) -> Result<()> {
    let left = db.number("SELECT team FROM people WHERE id = ?", [person])?;
    if left == team {
        return Ok(());
    }
    if db.number("SELECT count(*) FROM rulings WHERE team = ? AND disqualified", [left])? > 0 {
        return Err(Refusal::conflict(
            "your team is disqualified from a contest, so nobody can leave it; ask the organiser",
        ));
    }
    db.run("UPDATE people SET team = ? WHERE id = ?", (team, person))?;
    db.run("UPDATE teams SET invite = ? WHERE id = ?", (secrets::new_code(), left))?;
    close_if_empty(db, left)
}

pub fn close_if_empty(db: &Connection, team: i64) -> Result<()> {
    db.run(
        "UPDATE teams SET folded = NULL WHERE id = ?1 AND NOT EXISTS (SELECT 1 FROM people WHERE team = ?1)",
        [team],
    )?;
    db.revise()
}
