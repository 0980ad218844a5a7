//! The desk, as the admin pages reach it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Deed, Desk, FinalsState, Grade, Pruned, SiteSettings};
use crate::contests::{InContest, Spec};
use crate::http::{Admin, Download, Json, Nothing};
use crate::store::Sql;
use crate::{Result, Site};

pub(super) fn desk(site: &Site) -> Desk {
    Desk::of(site, "web")
}

/// Answers once the ladders have taken the change in.
pub(super) fn change<T>(site: &Site, work: impl FnOnce(Desk) -> Result<T>) -> Result<Json<T>> {
    work(desk(site)).inspect(|_| site.steward.catch_up()).map(Json)
}

#[derive(Serialize, JsonSchema)]
pub struct Overview {
    #[serde(flatten)]
    settings: SiteSettings,
    /// By which other computers reach the server.
    network_urls: Vec<String>,
    people: i64,
    data_bytes: i64,
    free_bytes: u64,
    /// Scheduling pauses while less than this is free.
    floor_bytes: u64,
    /// Why some kinds of bot are refused here.
    warning: Option<String>,
}

pub fn site(site: &Site, _: Admin, _: Nothing, (): ()) -> Result<Json<Overview>> {
    let (free_bytes, floor_bytes, warning) =
        (site.store.free_bytes(), site.floor_bytes, site.natives.warning());
    site.store.read(|db| {
        let data_bytes =
            db.number("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size", [])?;
        let (settings, people) = (SiteSettings::of(db)?, db.number("SELECT count(*) FROM people", [])?);
        Ok(Json(Overview {
            settings,
            network_urls: site.network_urls.clone(),
            people,
            data_bytes,
            free_bytes,
            floor_bytes,
            warning,
        }))
    })
}

pub fn new_join_code(site: &Site, _: Admin, _: Nothing, (): ()) -> Result<Json<SiteSettings>> {
    desk(site).replace_join_code(true).map(Json)
}

pub fn end_join_code(site: &Site, _: Admin, _: Nothing, (): ()) -> Result<Json<SiteSettings>> {
    desk(site).replace_join_code(false).map(Json)
}

#[derive(Deserialize, JsonSchema)]
pub struct Hosts {
    hosts: Vec<String>,
}

pub fn allow_hosts(site: &Site, _: Admin, _: Nothing, Json(form): Json<Hosts>) -> Result<Json<SiteSettings>> {
    change(site, |desk| desk.allow_hosts(&form.hosts))
}

#[derive(Serialize, JsonSchema)]
pub struct Game {
    usual: Spec,
    maps: &'static [&'static str],
    /// The files that go with a map file: each ending, and the flag that reads it.
    map_files: BTreeMap<&'static str, &'static str>,
    house: Vec<&'static str>,
    team_size: [usize; 2],
    /// A line for each, as TOML with its default and a comment.
    settings: Vec<String>,
}

pub fn games(_: &Site, _: Admin, _: Nothing, (): ()) -> Result<Json<Vec<Game>>> {
    let games = botyard_catalog::games().iter().map(|game| Game {
        usual: Spec::usual(&**game),
        maps: game.maps(),
        map_files: game.flags().iter().filter_map(|flag| Some((flag.file_ending?, flag.long))).collect(),
        house: game.house().iter().map(|bot| bot.name).collect(),
        team_size: game.info().team_size.into_inner().into(),
        settings: game
            .settings()
            .iter()
            .map(|setting| format!("{} = {}  # {}", setting.key, setting.default, setting.about))
            .collect(),
    });
    Ok(Json(games.collect()))
}

pub fn contest(site: &Site, _: Admin, at: InContest, (): ()) -> Result<Json<Spec>> {
    Ok(Json(desk(site).contest(&at.contest)?.spec))
}

#[derive(Serialize, JsonSchema)]
pub struct Saved {
    /// A change of config, maps or team size begins a new one.
    season: u32,
}

pub fn save_contest(site: &Site, _: Admin, at: InContest, Json(spec): Json<Spec>) -> Result<Json<Saved>> {
    change(site, |desk| Ok(Saved { season: desk.save_contest(&at.contest, &spec)?.season_number }))
}

#[derive(Deserialize, JsonSchema)]
pub struct Pruning {
    keep_days: u32,
}

pub fn prune(site: &Site, _: Admin, at: InContest, Json(form): Json<Pruning>) -> Result<Json<Pruned>> {
    desk(site).prune(&at.contest, form.keep_days).map(Json)
}

#[derive(Deserialize, JsonSchema)]
pub struct Before {
    /// A page has 100. For the next, give the last one's id.
    before: Option<i64>,
}

pub fn audit(site: &Site, _: Admin, page: Before, (): ()) -> Result<Json<Vec<Deed>>> {
    desk(site).audit(page.before, 100).map(Json)
}

pub fn grades(site: &Site, _: Admin, at: InContest, (): ()) -> Result<Json<Vec<Grade>>> {
    desk(site).grades(&at.contest).map(Json)
}

pub fn grade_sheet(site: &Site, _: Admin, at: InContest, (): ()) -> Result<Download> {
    Ok(Download {
        content: desk(site).grade_sheet(&at.contest)?,
        name: format!("{}-standings.csv", at.contest),
    })
}

pub fn export(site: &Site, _: Admin, at: InContest, (): ()) -> Result<Download> {
    Ok(Download { content: desk(site).export_as_zip(&at.contest)?, name: format!("{}.zip", at.contest) })
}

pub fn finals(site: &Site, _: Admin, at: InContest, (): ()) -> Result<Json<FinalsState>> {
    desk(site).finals(&at.contest).map(Json)
}

pub fn start_finals(site: &Site, _: Admin, at: InContest, (): ()) -> Result<Json<FinalsState>> {
    desk(site).start_finals(&at.contest).map(Json)
}

pub fn discard_finals(site: &Site, _: Admin, at: InContest, (): ()) -> Result<()> {
    desk(site).discard_finals(&at.contest)
}

#[derive(Deserialize, JsonSchema)]
pub struct Stage {
    /// The next one, counting from 1.
    stage: u16,
}

pub fn reveal(site: &Site, _: Admin, at: InContest, Json(form): Json<Stage>) -> Result<Json<FinalsState>> {
    desk(site).reveal(&at.contest, form.stage.into()).map(Json)
}
