//! Who is calling. An operation's second argument says who may.

use std::net::IpAddr;

use axum::http::{HeaderMap, header};
use cookie::time::Duration;
use cookie::{Cookie, SameSite};
use rusqlite::Connection;

use super::Session;
use crate::people::{self, SESSION_SECONDS};
use crate::store::Sql;
use crate::{Refusal, Result};

/// Our pages send it with each request. Another site's page cannot, because we grant no cross-origin access.
const PAGE_HEADER: &str = "x-botyard-page";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caller {
    Stranger,
    Member(Member),
    Admin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    pub person: i64,
    pub team: i64,
}

pub struct Admin;

/// Anyone at all.
pub struct Visitor {
    pub caller: Caller,
    pub token: Option<String>,
    pub address: IpAddr,
    from_page: bool,
    /// The browser says so itself, so it is right behind a proxy too.
    over_tls: bool,
}

impl Caller {
    /// Whether it may see that team's source and logs. The house has no secrets.
    pub fn is_insider(self, team: Option<i64>) -> bool {
        match (self, team) {
            (Self::Admin, _) | (_, None) => true,
            (Self::Member(member), Some(team)) => member.team == team,
            (Self::Stranger, _) => false,
        }
    }
}

impl Visitor {
    pub fn unnamed(address: IpAddr) -> Self {
        Self { caller: Caller::Stranger, token: None, address, from_page: false, over_tls: false }
    }

    pub fn identify(
        db: &Connection,
        headers: &HeaderMap,
        address: IpAddr,
        changes_things: bool,
    ) -> Result<Self> {
        let from_page = headers.contains_key(PAGE_HEADER);
        let over_tls =
            headers.get(header::ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https://"));
        let mut visitor = Self { from_page, over_tls, ..Self::unnamed(address) };
        if let Some(token) = bearer(headers) {
            let unknown =
                || Refusal::unknown_caller("that token is not valid here; `botyard join` gets a new one");
            (visitor.caller, visitor.token) =
                (people::caller_of(db, token)?.ok_or_else(unknown)?, Some(token.into()));
        } else if let Some(token) = session_cookie(db, headers)? {
            if changes_things && !from_page {
                return Err(Refusal::forbidden(format!(
                    "a change made with a cookie needs the header {PAGE_HEADER}"
                )));
            }
            (visitor.caller, visitor.token) =
                (people::caller_of(db, &token)?.unwrap_or(Caller::Stranger), Some(token));
        }
        Ok(visitor)
    }

    /// A page gets a cookie that its scripts cannot read, and a program gets a token.
    pub fn session(&self, db: &Connection, person: Option<i64>) -> Result<Session> {
        let token = people::issue_token(db, person, self.from_page)?;
        Ok(if self.from_page {
            Session { token: None, cookie: Some(self.cookie(db, token, SESSION_SECONDS)?) }
        } else {
            Session { token: Some(token), cookie: None }
        })
    }

    pub fn no_session(&self, db: &Connection) -> Result<Session> {
        let cookie = self.from_page.then(|| self.cookie(db, String::new(), 0)).transpose()?;
        Ok(Session { token: None, cookie })
    }

    fn cookie(&self, db: &Connection, token: String, seconds: i64) -> Result<String> {
        let cookie =
            Cookie::build((cookie_name(db)?, token)).path("/").http_only(true).same_site(SameSite::Lax);
        Ok(cookie.secure(self.over_tls).max_age(Duration::seconds(seconds)).to_string())
    }
}

/// A proxy may have a scheme of its own in this header, which is not ours to judge.
fn bearer(headers: &HeaderMap) -> Option<&str> {
    let (scheme, token) = headers.get(header::AUTHORIZATION)?.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then_some(token.trim())
}

fn session_cookie(db: &Connection, headers: &HeaderMap) -> Result<Option<String>> {
    let Some(cookies) = headers.get(header::COOKIE) else { return Ok(None) };
    let name = cookie_name(db)?;
    let mut cookies = Cookie::split_parse(String::from_utf8_lossy(cookies.as_bytes())).flatten();
    Ok(cookies.find(|cookie| cookie.name() == name).map(|cookie| cookie.value().into()))
}

fn cookie_name(db: &Connection) -> Result<String> {
    Ok(db.one("SELECT 'botyard-' || id FROM site", [])?.unwrap_or_default())
}

pub trait Access: Sized {
    /// As the OpenAPI document says it.
    const WHO: &'static str;

    fn check(caller: Caller) -> Result<()>;

    /// Follows `check`.
    fn of(visitor: Visitor) -> Self;
}

impl Access for Visitor {
    const WHO: &'static str = "anyone";

    fn check(_: Caller) -> Result<()> {
        Ok(())
    }

    fn of(visitor: Visitor) -> Self {
        visitor
    }
}

impl Access for Member {
    const WHO: &'static str = "member";

    fn check(caller: Caller) -> Result<()> {
        match caller {
            Caller::Member(_) => Ok(()),
            Caller::Admin => {
                Err(Refusal::forbidden("the admin has no team; join with the code to take part"))
            }
            Caller::Stranger => Err(Refusal::unknown_caller("sign in first")),
        }
    }

    fn of(visitor: Visitor) -> Self {
        let Caller::Member(member) = visitor.caller else { unreachable!("it was checked") };
        member
    }
}

impl Access for Admin {
    const WHO: &'static str = "admin";

    fn check(caller: Caller) -> Result<()> {
        match caller {
            Caller::Admin => Ok(()),
            Caller::Member(_) => Err(Refusal::forbidden("only the admin may do that")),
            Caller::Stranger => Err(Refusal::unknown_caller("open the admin link first")),
        }
    }

    fn of(_: Visitor) -> Self {
        Self
    }
}
