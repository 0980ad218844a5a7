//! How each person stands in one contest: the organiser's list, and the grade sheet.

use std::collections::BTreeMap;

use botyard_league::spreadsheet_text;
use rusqlite::Connection;
use schemars::JsonSchema;
use serde::Serialize;

use super::Desk;
use super::people::{Person, everyone};
use crate::Result;
use crate::clock::now;
use crate::contests::Contest;
use crate::finals::show::Show;
use crate::finals::{Finals, counting_entry};
use crate::ladder::board::{Board, Standing};
use crate::ladder::season::Season;
use crate::milestones::{self, Progress};
use crate::store::Sql;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    NotJoined,
    NotSubmitted,
    /// Everything that the team submitted was rejected.
    OnlyRejected,
    /// Its entry has had a fault in nine of ten matches or more.
    AlwaysCrashes,
    /// It has no uploaded bot that was in time, so it would miss the finals.
    NoFinalEntry,
    Disqualified,
    Ok,
}

impl std::fmt::Display for Status {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Grade {
    /// Its team is the one that they were in at the deadline.
    #[serde(flatten)]
    pub person: Person,
    pub status: Status,
    /// Its team's line on a ladder of the versions that count, so no practice after the deadline is in it.
    pub standing: Option<Standing>,
    /// The number of the version that counts.
    pub final_version: Option<u32>,
    /// Once the finals are wholly revealed.
    pub final_place: Option<usize>,
    /// The team's own, if it has an extension.
    pub extension: Option<i64>,
    pub milestones: Vec<Progress>,
}

pub(super) struct Gradebook {
    pub contest: Contest,
    pub standings: Vec<Standing>,
    pub finals: Option<Finals>,
    pub show: Option<Show>,
    pub grades: Vec<Grade>,
}

impl Gradebook {
    pub fn of(db: &Connection, contest: &str) -> Result<Self> {
        let (contest, finals) = (Contest::get(db, contest)?, Finals::find(db, contest)?);
        let season = Season::fitted(db, contest.clone(), i64::MAX)?;
        let (standings, show) =
            (Board::of(&season).standings, finals.as_ref().map(|finals| Show::of(db, finals)).transpose()?);
        let graded = standings_that_count(db, &season, finals.as_ref())?;
        let teams =
            contest.teams_that_count(db, finals.as_ref().map_or(i64::MAX, |finals| finals.plan.last_move))?;
        let grade = |mut person: Person| {
            let team = person.person.and_then(|person| teams.get(&person).copied());
            if team != person.team_id {
                (person.team_id, person.team) =
                    (team, db.one("SELECT name FROM teams WHERE id = ?", [team])?.unwrap_or_default());
            }
            let entry = season.entries.values().find(|entry| team.is_some() && entry.version.team == team);
            let final_entry =
                team.map(|team| counting_entry(db, &contest, finals.as_ref(), team)).transpose()?.flatten();
            let sql =
                "SELECT rejections, extension, disqualified FROM rulings WHERE contest = ? AND team = ?";
            let (rejections, extension, disqualified): (u64, _, _) =
                db.one(sql, (&contest.id, team))?.unwrap_or_default();
            let status = match entry {
                _ if team.is_none() => Status::NotJoined,
                _ if disqualified => Status::Disqualified,
                None if final_entry.is_some() => Status::Ok,
                None if rejections > 0 => Status::OnlyRejected,
                None => Status::NotSubmitted,
                Some(entry) if entry.played() > 0 && 10 * entry.career.faulty >= 9 * entry.played() => {
                    Status::AlwaysCrashes
                }
                Some(_) if final_entry.is_none() => Status::NoFinalEntry,
                Some(_) => Status::Ok,
            };
            Ok(Grade {
                standing: team.and_then(|team| graded.get(&team)).cloned(),
                final_place: show
                    .as_ref()
                    .zip(final_entry.as_ref())
                    .and_then(|(show, version)| show.place_of(version.id)),
                final_version: final_entry.map(|version| version.number),
                milestones: milestones::progress(db, &contest, team)?,
                person,
                status,
                extension,
            })
        };
        let grades = everyone(db)?.into_iter().map(grade).collect::<Result<_>>()?;
        Ok(Self { contest, standings, finals, show, grades })
    }

    /// A row for each person.
    pub fn csv(&self) -> Vec<u8> {
        let header = "name,id,email,account,team,status,final_version,final_place,ladder_version,ladder_rating,ladder_low,ladder_high,ladder_best_rank,ladder_worst_rank";
        let goals =
            self.contest.spec.milestones.iter().flat_map(|goal| {
                [goal.to_string(), format!("wins against {} of {}", goal.opponent, goal.seeds)]
            });
        let row = |Grade { person, status, standing, final_version, final_place, milestones, .. }: &Grade| {
            let words = [&person.name, &person.reference, &person.email, &person.account]
                .map(|text| text.as_deref().unwrap_or_default());
            let words = words
                .into_iter()
                .chain([person.team.as_str()])
                .map(spreadsheet_text)
                .chain([status.to_string()]);
            let ladder = standing.as_ref().map(
                |Standing {
                     version,
                     rating,
                     rating_interval: [low, high],
                     rank_range: [best, worst],
                     ..
                 }| {
                    [
                        i64::from(*version),
                        i64::from(*rating),
                        i64::from(*low),
                        i64::from(*high),
                        *best as i64,
                        *worst as i64,
                    ]
                },
            );
            let finals = [final_version.map(i64::from), final_place.map(|place| place as i64)];
            let goals = milestones.iter().flat_map(|progress| {
                [
                    Some(progress.reached.into()).filter(|_| progress.reached || !progress.pending),
                    progress.wins.map(i64::from),
                ]
            });
            let numbers = finals
                .into_iter()
                .chain((0..6).map(|column| ladder.map(|ladder| ladder[column])))
                .chain(goals);
            words
                .chain(numbers.map(|number| number.map_or(String::new(), |number| number.to_string())))
                .collect()
        };
        sheet(header.split(',').map(String::from).chain(goals).collect(), self.grades.iter().map(row))
    }
}

/// By team.
fn standings_that_count(
    db: &Connection,
    ladder: &Season,
    finals: Option<&Finals>,
) -> Result<BTreeMap<i64, Standing>> {
    let (contest, mut versions) = (&ladder.contest, Vec::new());
    for latest in ladder.entries.values().map(|entry| entry.version.clone()) {
        let deadline = contest.deadline(db, latest.team)?.unwrap_or(i64::MAX);
        versions.extend(match latest.team.filter(|_| finals.is_some() || deadline < now()) {
            None => Some(latest),
            // A remote bot has no place in the finals, but it has a rating.
            Some(team) => counting_entry(db, contest, finals, team)?
                .or_else(|| (latest.is_elsewhere() && latest.submitted <= deadline).then_some(latest)),
        });
    }
    // Until somebody practises, these are the ladder's own entries, and a fit can take seconds.
    let refitted;
    let season = if versions.iter().map(|version| &version.id).eq(ladder.entries.keys()) {
        ladder
    } else {
        refitted = Season::of_versions(db, contest.clone(), versions)?;
        &refitted
    };
    let by_team = |standing: Standing| Some((season.entries[&standing.id].version.team?, standing));
    Ok(Board::of(season).standings.into_iter().filter_map(by_team).collect())
}

/// Without the mark at its start, Excel would garble accents.
pub(super) fn sheet(header: Vec<String>, rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    [header]
        .into_iter()
        .chain(rows)
        .for_each(|row| writer.write_record(row).expect("the rows are as long as the header"));
    writer.into_inner().expect("memory takes any write")
}

impl Desk {
    pub fn grades(&self, contest: &str) -> Result<Vec<Grade>> {
        Ok(self.store.read(|db| Gradebook::of(db, contest))?.grades)
    }

    pub fn grade_sheet(&self, contest: &str) -> Result<Vec<u8>> {
        Ok(self.store.read(|db| Gradebook::of(db, contest))?.csv())
    }

    /// For a mail merge: each person who has still to join, with their code.
    pub fn code_sheet(&self) -> Result<Vec<u8>> {
        let row = |Person { name, reference, email, team, claim_code, .. }| {
            let cells = [name, reference, email, Some(team), Some(claim_code?)];
            Some(cells.map(|cell| spreadsheet_text(&cell.unwrap_or_default())).into())
        };
        Ok(sheet(
            ["name", "id", "email", "team", "claim_code"].map(String::from).into(),
            self.people()?.into_iter().filter_map(row),
        ))
    }
}
