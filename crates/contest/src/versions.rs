//! A version is one content of a team's bot. It never changes, and has a rating of its own.

use botyard_jobs::{Bot, Bundle, Kind, Loaded, Player};
use rusqlite::Connection;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::clock::now;
use crate::contests::{self, Contest, InContest};
use crate::http::{Download, Json, Member, Visitor};
use crate::ladder::board::Standing;
use crate::store::Sql;
use crate::{Refusal, Result, Site};

const OPPONENTS_LISTED: u32 = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Version {
    pub id: i64,
    pub contest: String,
    /// Null, as is `kind`, for a house bot.
    pub team: Option<i64>,
    /// Its team's.
    pub name: String,
    /// Counts from 1 in its team and contest.
    #[serde(rename(serialize = "version"))]
    pub number: u32,
    pub kind: Option<Kind>,
    #[serde(skip_serializing)]
    pub source: String,
    pub submitted: i64,
}

impl Version {
    pub fn get(db: &Connection, id: i64) -> Result<Self> {
        db.one("SELECT * FROM named_versions WHERE id = ?", [id])?
            .ok_or_else(|| Refusal::missing("there is no such version"))
    }

    /// The house bots, and each team's latest choice up to a time.
    pub fn entries(db: &Connection, contest: &str, until: i64) -> Result<Vec<Self>> {
        let sql = "
            SELECT * FROM named_versions WHERE contest = ?1 AND team IS NULL
            UNION ALL
            SELECT named_versions.* FROM teams CROSS JOIN named_versions ON named_versions.id = (
                SELECT version FROM choices WHERE contest = ?1 AND team = teams.id AND at <= ?2
                ORDER BY at DESC, id DESC LIMIT 1)
            WHERE folded IS NOT NULL AND teams.id NOT IN (SELECT team FROM rulings WHERE contest = ?1 AND disqualified)";
        db.all(sql, (contest, until))
    }

    pub fn entry(db: &Connection, contest: &str, team: i64) -> Result<Option<i64>> {
        db.one(
            "SELECT version FROM choices WHERE contest = ? AND team = ? ORDER BY at DESC, id DESC LIMIT 1",
            (contest, team),
        )
    }

    pub fn numbered(db: &Connection, contest: &str, team: i64, number: u32) -> Result<Self> {
        let sql = "SELECT * FROM named_versions WHERE contest = ? AND team = ? AND number = ?";
        db.one(sql, (contest, team, number))?
            .ok_or_else(|| Refusal::missing(format!("your team has no version {number} here")))
    }

    /// Its owner sees each question as it is asked, so it must never meet a seed twice.
    pub fn is_elsewhere(&self) -> bool {
        matches!(self.kind, Some(Kind::Remote | Kind::Url))
    }

    pub fn player(&self, site: &Site, contest: &Contest) -> Result<Player, String> {
        let source = self.source.clone();
        let bot = match (self.kind, self.team) {
            (None, _) | (_, None) => Bot::House(source),
            (Some(Kind::Url), _) => Bot::Here(Loaded::named(contest.rulebook.game()?, &source).entrant?),
            (Some(Kind::Remote), Some(team)) => {
                Bot::Here(site.lobby.entrant((team, self.contest.clone(), source)))
            }
            (Some(_), _) => Bot::Bundle(source),
        };
        Ok(Player { name: format!("#{}", self.id), bot, params: Default::default() })
    }

    pub fn choose(&self, db: &Connection, at: i64) -> Result<()> {
        let sql = "INSERT INTO choices (contest, team, version, at) VALUES (?, ?, ?, ?)";
        db.run(sql, (&self.contest, self.team, self.id, at))?;
        db.revise()
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
pub struct PastRating {
    pub at: i64,
    pub matches: u64,
    pub rating: i32,
    pub low: i32,
    pub high: i32,
}

#[derive(Serialize, JsonSchema)]
pub struct OwnVersion {
    #[serde(flatten)]
    version: Version,
    is_entry: bool,
    /// Its latest in this season.
    rating: Option<PastRating>,
}

/// The latest first.
pub fn of_own_team(site: &Site, member: Member, at: InContest, (): ()) -> Result<Json<Vec<OwnVersion>>> {
    site.store.read(|db| {
        let (season, entry) =
            (contests::season(db, &at.contest, None)?, Version::entry(db, &at.contest, member.team)?);
        let sql = "SELECT * FROM named_versions WHERE contest = ? AND team = ? ORDER BY number DESC";
        let own = |version: Version| {
            let sql = "SELECT * FROM ratings WHERE season = ? AND version = ? ORDER BY matches DESC LIMIT 1";
            Ok(OwnVersion {
                is_entry: entry == Some(version.id),
                rating: db.one(sql, (season, version.id))?,
                version,
            })
        };
        db.all(sql, (&at.contest, member.team))?.into_iter().map(own).collect::<Result<_>>().map(Json)
    })
}

#[derive(Deserialize, JsonSchema)]
pub struct Choice {
    version: u32,
}

pub fn go_back(
    site: &Site,
    member: Member,
    at: InContest,
    Json(choice): Json<Choice>,
) -> Result<Json<Version>> {
    site.change(|db| {
        let contest = Contest::get(db, &at.contest)?;
        let version = Version::numbered(db, &contest.id, member.team, choice.version)?;
        site.gate(db)?.admits_version(&contest.spec, &version).map_err(Refusal::conflict)?;
        contest.check_open(db, member.team)?;
        version.choose(db, now()).map(|()| Json(version))
    })
}

#[derive(Deserialize, JsonSchema)]
pub struct InSeason {
    id: i64,
    /// By default the present one.
    season: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
pub struct Profile {
    #[serde(flatten)]
    version: Version,
    /// Its line on the leaderboard, while it is its team's entry and has a rating.
    standing: Option<Standing>,
    /// A point for each tenth more matches.
    ratings: Vec<PastRating>,
    /// The 100 that it has met most.
    opponents: Vec<Opponent>,
    /// All of its team's versions, the latest first.
    siblings: Vec<Sibling>,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Opponent {
    id: i64,
    name: String,
    version: u32,
    wins: u64,
    draws: u64,
    losses: u64,
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct Sibling {
    id: i64,
    version: u32,
}

pub fn describe(site: &Site, _: Visitor, at: InSeason, (): ()) -> Result<Json<Profile>> {
    site.store.read(|db| {
        let version = Version::get(db, at.id)?;
        let key = (contests::season(db, &version.contest, at.season)?, version.id);
        let board = site.boards.get(&version.contest).filter(|board| board.season == key.0);
        let opponents = "
            SELECT id, name, number AS version, wins, draws, losses
            FROM (SELECT * FROM tallies WHERE season = ? AND version = ? ORDER BY wins + draws + losses DESC LIMIT ?)
            CROSS JOIN named_versions ON id = opponent ORDER BY wins + draws + losses DESC";
        let siblings = "SELECT id, number AS version FROM versions WHERE contest = ? AND team = ? ORDER BY number DESC";
        Ok(Json(Profile {
            standing: board.and_then(|board| board.standings.iter().find(|standing| standing.id == at.id).cloned()),
            ratings: db.all("SELECT * FROM ratings WHERE season = ? AND version = ? ORDER BY matches", key)?,
            opponents: db.all(opponents, (key.0, key.1, OPPONENTS_LISTED))?,
            siblings: db.all(siblings, (&version.contest, version.team))?,
            version,
        }))
    })
}

#[derive(Deserialize, JsonSchema)]
pub struct ById {
    pub id: i64,
}

pub fn source(site: &Site, visitor: Visitor, at: ById, (): ()) -> Result<Download> {
    site.store.read(|db| {
        let version = Version::get(db, at.id)?;
        if !visitor.caller.is_insider(version.team) {
            return Err(Refusal::forbidden("a bot's source is for its team and the admin"));
        }
        let (name, content) =
            version.file(db)?.ok_or_else(|| Refusal::missing("this server does not have its source"))?;
        Ok(Download { name: format!("{}-v{}-{name}", version.contest, version.number), content })
    })
}

impl Version {
    /// A name and the content: the bot's only file, a zip of several, or its URL.
    fn file(&self, db: &Connection) -> Result<Option<(String, Vec<u8>)>> {
        if self.kind == Some(Kind::Url) {
            return Ok(Some(("url.txt".into(), self.source.clone().into())));
        }
        let Some(bundle) = self.bundle(db)? else { return Ok(None) };
        Ok(Some(match bundle.only_file() {
            Some((name, content)) => (name.into(), content.into()),
            None => ("bot.zip".into(), bundle.to_zip()),
        }))
    }

    pub fn bundle(&self, db: &Connection) -> Result<Option<Bundle>> {
        // A remote bot chooses its own hash, and might name another team's bundle.
        if self.kind.is_none() || self.is_elsewhere() {
            return Ok(None);
        }
        let game = Contest::get(db, &self.contest)?.spec.game()?;
        let zip = db.blob("SELECT zip FROM bundles WHERE hash = ?", [&self.source])?;
        zip.map(|zip| Bundle::of_zip(game, &zip).map_err(Refusal::of_host)).transpose()
    }
}
