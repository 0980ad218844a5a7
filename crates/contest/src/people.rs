//! Joining, signing in, and the tokens that say who is calling.

use rusqlite::Connection;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::clock::now;
use crate::http::{Caller, Json, Member, Nothing, Session, Visitor};
use crate::name::{Name, fold};
use crate::store::Sql;
use crate::teams::{self, Team};
use crate::{Refusal, Result, Site, roster, secrets};

pub const SESSION_SECONDS: i64 = 30 * 86_400;
const TOKENS_KEPT: i64 = 50;

pub fn caller_of(db: &Connection, token: &str) -> Result<Option<Caller>> {
    let sql = "SELECT person, team FROM tokens LEFT JOIN people ON people.id = person
               WHERE hash = ? AND (expires IS NULL OR expires > ?)";
    let holder: Option<(Option<i64>, Option<i64>)> = db.one(sql, (secrets::hash_token(token), now()))?;
    Ok(holder.map(|(person, team)| {
        person.zip(team).map_or(Caller::Admin, |(person, team)| Caller::Member(Member { person, team }))
    }))
}

/// With no `person` it is the admin's. A browser's expires, and a program's does not.
pub fn issue_token(db: &Connection, person: Option<i64>, for_browser: bool) -> Result<String> {
    let (token, expires) = (secrets::new_token(), for_browser.then(|| now() + SESSION_SECONDS));
    db.run("INSERT INTO tokens VALUES (?, ?, ?)", (secrets::hash_token(&token), person, expires))?;
    db.run(
        "DELETE FROM tokens WHERE rowid IN (SELECT rowid FROM tokens WHERE person IS ? AND (expires IS NOT NULL) = ?
                                            ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
        (person, for_browser, TOKENS_KEPT),
    )?;
    Ok(token)
}

#[derive(Deserialize, JsonSchema)]
pub struct Joining {
    /// The join code, or the claim code that ties the account to a row of the organiser's roster.
    code: String,
    name: String,
    password: String,
}

/// Joining again with the same name and password signs in, as on a second computer.
pub fn join(site: &Site, visitor: Visitor, _: Nothing, Json(form): Json<Joining>) -> Result<Session> {
    let code = secrets::code_as_issued(&form.code);
    let unknown = || {
        Refusal::forbidden(
            "that is not the join code, or it is a claim code that has been used; ask the organiser",
        )
    };
    let is_good = "SELECT 1 FROM site WHERE join_code = ?1 UNION SELECT 1 FROM roster WHERE code = ?1";
    if site.store.read(|db| db.number(is_good, [&code]))? == 0 {
        site.limits.wrong_codes.spend("")?;
        return Err(unknown());
    }
    let name = Name::new(&form.name)?;
    let taken = || {
        Refusal::conflict(
            "somebody has that name already: choose another or, if it is you, check the password",
        )
    };
    let (known, password) = if site.store.read(|db| is_taken(db, &name))? {
        (Some(person_with(site, &visitor, &form.name, &form.password)?.ok_or_else(taken)?), String::new())
    } else {
        site.limits.joins.spend("")?;
        (None, secrets::hash_password(&form.password)?)
    };
    site.store.write(|db| {
        let person = match known {
            _ if db.number(is_good, [&code])? == 0 => return Err(unknown()),
            Some(person) => person,
            None if is_taken(db, &name)? => return Err(taken()),
            None => add(db, &name, &password, roster::team_for(db, &code, &name)?)?,
        };
        roster::claim(db, &code, person)?;
        visitor.session(db, Some(person))
    })
}

pub fn add(db: &Connection, name: &Name, password_hash: &str, team: i64) -> Result<i64> {
    let sql = "INSERT INTO people (name, folded, password, team, joined) VALUES (?, ?, ?, ?, ?) RETURNING id";
    db.number(sql, (&name.shown, &name.folded, password_hash, team, now()))
}

pub fn is_taken(db: &Connection, name: &Name) -> Result<bool> {
    Ok(db.number("SELECT 1 FROM people WHERE folded = ?", [&name.folded])? == 1)
}

#[derive(Deserialize, JsonSchema)]
pub struct SigningIn {
    name: String,
    password: String,
}

pub fn sign_in(site: &Site, visitor: Visitor, _: Nothing, Json(form): Json<SigningIn>) -> Result<Session> {
    let person = person_with(site, &visitor, &form.name, &form.password)?;
    let person = person.ok_or_else(|| Refusal::unknown_caller("that name and password do not match"))?;
    site.store.write(|db| visitor.session(db, Some(person)))
}

fn person_with(site: &Site, visitor: &Visitor, name: &str, password: &str) -> Result<Option<i64>> {
    let sql = "SELECT id, password FROM people WHERE folded = ?";
    let Some((person, hash)) = site.store.read(|db| db.one::<(i64, String)>(sql, [fold(name)]))? else {
        return Ok(None);
    };
    site.limits.sign_ins.spend(format_args!("{person} {}", visitor.address))?;
    Ok(secrets::is_password(password, &hash).then_some(person))
}

#[derive(Deserialize, Serialize, JsonSchema)]
pub struct Token {
    /// For `Authorization: Bearer TOKEN`.
    token: String,
}

pub fn sign_in_admin(site: &Site, visitor: Visitor, _: Nothing, Json(link): Json<Token>) -> Result<Session> {
    site.store.write(|db| match caller_of(db, &link.token)? {
        Some(Caller::Admin) => visitor.session(db, None),
        _ => {
            Err(Refusal::unknown_caller("this admin link is not valid; `botyard admin link` makes a new one"))
        }
    })
}

pub fn sign_out(site: &Site, visitor: Visitor, _: Nothing, (): ()) -> Result<Session> {
    if let Some(token) = &visitor.token {
        // The admin link itself outlives a sign-out.
        let sql = "DELETE FROM tokens WHERE hash = ? AND (person IS NOT NULL OR expires IS NOT NULL)";
        site.store.write(|db| db.run(sql, [secrets::hash_token(token)]))?;
    }
    site.store.read(|db| visitor.no_session(db))
}

pub fn new_token(site: &Site, member: Member, _: Nothing, (): ()) -> Result<Json<Token>> {
    Ok(Json(Token { token: site.store.write(|db| issue_token(db, Some(member.person), false))? }))
}

#[derive(Deserialize, JsonSchema)]
pub struct NewPassword {
    name: String,
    password: String,
    new_password: String,
}

pub fn change_password(
    site: &Site,
    visitor: Visitor,
    _: Nothing,
    Json(form): Json<NewPassword>,
) -> Result<Session> {
    let person = person_with(site, &visitor, &form.name, &form.password)?;
    let person = person.ok_or_else(|| Refusal::unknown_caller("that name and password do not match"))?;
    let hash = secrets::hash_password(&form.new_password)?;
    site.store.write(|db| {
        set_password(db, person, &hash)?;
        visitor.session(db, Some(person))
    })
}

/// Whoever knew the old one is signed out.
pub fn set_password(db: &Connection, person: i64, hash: &str) -> Result<()> {
    db.run("UPDATE people SET password = ? WHERE id = ?", (hash, person))?;
    db.run("DELETE FROM tokens WHERE person = ?", [person]).map(drop)
}

#[derive(Serialize, JsonSchema)]
pub struct Me {
    admin: bool,
    /// Null, as is `team`, for a stranger and for the admin.
    name: Option<String>,
    team: Option<Team>,
}

pub fn me(site: &Site, visitor: Visitor, _: Nothing, (): ()) -> Result<Json<Me>> {
    let Caller::Member(Member { person, team }) = visitor.caller else {
        return Ok(Json(Me { admin: visitor.caller == Caller::Admin, name: None, team: None }));
    };
    site.store.read(|db| {
        let name = db.one("SELECT name FROM people WHERE id = ?", [person])?;
        Ok(Json(Me { admin: false, name, team: Some(teams::describe(db, team)?) }))
    })
}
