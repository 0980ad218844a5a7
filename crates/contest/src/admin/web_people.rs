//! The desk's dealings with people and teams, as the admin pages reach them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::web::{change, desk};
use super::{Changes, Person};
use crate::http::{Admin, Download, Json, Nothing, Upload};
use crate::teams::Renaming;
use crate::versions::ById;
use crate::{Result, Site};

pub fn list(site: &Site, _: Admin, _: Nothing, (): ()) -> Result<Json<Vec<Person>>> {
    desk(site).people().map(Json)
}

#[derive(Deserialize, JsonSchema)]
pub struct Importing {
    /// Without it, nothing changes.
    apply: Option<bool>,
}

pub fn import_roster(site: &Site, _: Admin, how: Importing, file: Upload) -> Result<Json<Changes>> {
    desk(site).import_roster(&file.content, how.apply == Some(true)).map(Json)
}

pub fn claim_codes(site: &Site, _: Admin, _: Nothing, (): ()) -> Result<Download> {
    Ok(Download { name: "claim-codes.csv".into(), content: desk(site).code_sheet()? })
}

pub fn forget_row(site: &Site, _: Admin, at: ById, (): ()) -> Result<()> {
    desk(site).forget_row(at.id)
}

#[derive(Serialize, JsonSchema)]
pub struct Reset {
    password: String,
}

pub fn reset_password(site: &Site, _: Admin, at: ById, (): ()) -> Result<Json<Reset>> {
    Ok(Json(Reset { password: desk(site).reset_password(at.id)? }))
}

pub fn rename_person(site: &Site, _: Admin, at: ById, Json(form): Json<Renaming>) -> Result<()> {
    desk(site).rename_person(at.id, &form.name)
}

pub fn forget(site: &Site, _: Admin, at: ById, (): ()) -> Result<()> {
    change(site, |desk| desk.forget(at.id)).map(drop)
}

pub fn rename_team(site: &Site, _: Admin, at: ById, Json(form): Json<Renaming>) -> Result<()> {
    change(site, |desk| desk.rename_team(at.id, &form.name)).map(drop)
}

#[derive(Deserialize, JsonSchema)]
pub struct OfTeam {
    contest: String,
    id: i64,
}

#[derive(Deserialize, JsonSchema)]
pub struct Extension {
    /// Such as `2027-03-02T12:00`, in the contest's time zone. Null takes it back.
    until: Option<String>,
}

pub fn extend(site: &Site, _: Admin, at: OfTeam, Json(form): Json<Extension>) -> Result<()> {
    desk(site).extend(&at.contest, at.id, form.until)
}

#[derive(Deserialize, JsonSchema)]
pub struct Ruling {
    disqualified: bool,
}

pub fn disqualify(site: &Site, _: Admin, at: OfTeam, Json(form): Json<Ruling>) -> Result<()> {
    change(site, |desk| desk.disqualify(&at.contest, at.id, form.disqualified)).map(drop)
}
