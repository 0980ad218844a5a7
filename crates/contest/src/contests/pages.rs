//! What anyone may read about a contest, and each person's drafts.

use botyard_jobs::{Kind, MAX_UPLOAD_BYTES};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Contest, InContest, Map};
use crate::clock::now;
use crate::finals::Finals;
use crate::http::{Json, Member, Nothing, Visitor};
use crate::milestones::{self, Progress};
use crate::store::Sql;
use crate::versions::Version;
use crate::{Refusal, Result, Site};

#[derive(Serialize, JsonSchema)]
pub struct Listing {
    id: String,
    title: String,
    game: String,
    summary: &'static str,
    season: u32,
    /// The teams that have an entry.
    entries: usize,
    opens: Option<i64>,
    deadline: Option<i64>,
}

fn listing(site: &Site, contest: &Contest) -> Listing {
    Listing {
        id: contest.id.clone(),
        title: contest.spec.title.clone(),
        game: contest.spec.game.clone(),
        summary: contest.spec.game().map_or("", |game| game.info().summary),
        season: contest.season_number,
        opens: contest.spec.moment(&contest.spec.opens).unwrap_or_default(),
        deadline: contest.spec.moment(&contest.spec.deadline).unwrap_or_default(),
        entries: site.boards.get(&contest.id).map_or(0, |board| board.teams),
    }
}

pub fn list(site: &Site, _: Visitor, _: Nothing, (): ()) -> Result<Json<Vec<Listing>>> {
    Ok(Json(site.store.read(Contest::all)?.iter().map(|contest| listing(site, contest)).collect()))
}

#[derive(Serialize, JsonSchema)]
pub struct Description {
    #[serde(flatten)]
    listing: Listing,
    rules_version: u32,
    /// The server's, for a countdown.
    now: i64,
    has_finals: bool,
    /// The kinds of bot that this contest accepts on this server.
    kinds: Vec<Kind>,
    /// Null unless `kinds` has `python`.
    python: Option<Python>,
    /// The hosts on which a `url` bot may be.
    allowed_hosts: Vec<String>,
    max_upload_bytes: usize,
    house: Vec<HouseBot>,
    /// The settings that differ from the game's, as TOML for `--config`.
    config: String,
    maps: Vec<String>,
    team_size: u32,
    settle_width: u32,
    settle_matches: u32,
}

#[derive(Clone, Serialize, JsonSchema)]
pub struct Python {
    pub version: String,
    /// Beyond the standard library.
    pub packages: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct HouseBot {
    name: &'static str,
    about: &'static str,
}

pub fn describe(site: &Site, _: Visitor, at: InContest, (): ()) -> Result<Json<Description>> {
    let (contest, gate) = site.store.read(|db| Ok((Contest::get(db, &at.contest)?, site.gate(db)?)))?;
    let Contest { spec, rulebook, .. } = &contest;
    let kinds = Vec::from_iter(Kind::ALL.into_iter().filter(|&kind| gate.admits_kind(spec, kind).is_ok()));
    Ok(Json(Description {
        listing: listing(site, &contest),
        rules_version: rulebook.rules,
        now: now(),
        has_finals: site
            .store
            .read(|db| db.number("SELECT 1 FROM finals WHERE contest = ?", [&contest.id]))?
            == 1,
        python: site.natives.python.clone().ok().filter(|_| kinds.contains(&Kind::Python)),
        kinds,
        allowed_hosts: gate.allowed_hosts,
        max_upload_bytes: MAX_UPLOAD_BYTES,
        house: spec.game()?.house().iter().map(|bot| HouseBot { name: bot.name, about: bot.about }).collect(),
        config: spec.config.clone(),
        maps: spec.map_names(),
        team_size: spec.team_size,
        settle_width: spec.settle_width,
        settle_matches: spec.settle_matches,
    }))
}

#[derive(Serialize, JsonSchema)]
pub struct Rules {
    /// What `botyard rules` prints, with this contest's figures.
    markdown: String,
    /// For `--map`, so that a team can practise at home.
    maps: Vec<Map>,
}

pub fn rules(site: &Site, _: Visitor, at: InContest, (): ()) -> Result<Json<Rules>> {
    let contest = site.store.read(|db| Contest::get(db, &at.contest))?;
    let markdown = botyard_scaffold::manual(contest.game()?, &contest.rulebook.configs[0]);
    Ok(Json(Rules { markdown, maps: contest.spec.maps }))
}

#[derive(Serialize, JsonSchema)]
pub struct Starter {
    file: &'static str,
    kind: Kind,
    text: &'static str,
}

/// Those that can be edited in a page and submitted as they are.
pub fn starters(site: &Site, _: Visitor, at: InContest, (): ()) -> Result<Json<Vec<Starter>>> {
    let (contest, gate) = site.store.read(|db| Ok((Contest::get(db, &at.contest)?, site.gate(db)?)))?;
    let game = contest.game()?;
    let starter = |&botyard_core::Starter { file_name: file, source: text }| {
        let kind =
            Kind::of_source(game, file).filter(|&kind| gate.admits_kind(&contest.spec, kind).is_ok())?;
        Some(Starter { file, kind, text })
    };
    Ok(Json(game.starters().iter().filter_map(starter).collect()))
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct Draft {
    file: String,
    text: String,
    saved: i64,
}

/// The latest first.
pub fn drafts(site: &Site, member: Member, at: InContest, (): ()) -> Result<Json<Vec<Draft>>> {
    let sql = "SELECT file, text, saved FROM drafts WHERE person = ? AND contest = ? ORDER BY saved DESC";
    site.store.read(|db| db.all(sql, (member.person, Contest::get(db, &at.contest)?.id))).map(Json)
}

#[derive(Deserialize, JsonSchema)]
pub struct OfDraft {
    contest: String,
    /// A starter's file name.
    file: String,
}

#[derive(Deserialize, JsonSchema)]
pub struct DraftText {
    text: String,
}

pub fn save_draft(site: &Site, member: Member, at: OfDraft, Json(draft): Json<DraftText>) -> Result<()> {
    site.store.write(|db| {
        let contest = Contest::get(db, &at.contest)?;
        if !contest.game()?.starters().iter().any(|starter| starter.file_name == at.file) {
            return Err(Refusal::missing("a draft takes the name of one of the game's starters"));
        }
        let sql = "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)";
        db.run(sql, (member.person, contest.id, at.file, draft.text, now())).map(drop)
    })
}

#[derive(Serialize, JsonSchema)]
pub struct TeamProgress {
    /// Your team's, with any extension.
    deadline: Option<i64>,
    /// The number of the version that would play in the finals.
    final_version: Option<u32>,
    /// Why your entry on the ladder is not that one.
    warning: Option<String>,
    disqualified: bool,
    milestones: Vec<Progress>,
}

pub fn progress(
    site: &Site,
    Member { team, .. }: Member,
    at: InContest,
    (): (),
) -> Result<Json<TeamProgress>> {
    site.store.read(|db| {
        let contest = Contest::get(db, &at.contest)?;
        let entry = Version::entry(db, &contest.id, team)?.map(|id| Version::get(db, id)).transpose()?;
        let final_entry =
            crate::finals::counting_entry(db, &contest, Finals::find(db, &contest.id)?.as_ref(), team)?;
        let other = entry.filter(|entry| Some(entry) != final_entry.as_ref());
        Ok(Json(TeamProgress {
            deadline: contest.deadline(db, Some(team))?,
            final_version: final_entry.map(|version| version.number),
            warning: other
                .map(|entry| contest.warning(db, team, entry.is_elsewhere(), now()))
                .transpose()?
                .flatten(),
            disqualified: contest.is_disqualified(db, team)?,
            milestones: milestones::progress(db, &contest, Some(team))?,
        }))
    })
}
