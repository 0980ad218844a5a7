use std::fs::File;
use std::io::{self, Read, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use botyard_contest::admin::{Changes, Desk, Grade, Listed, MOST_ROSTER_BYTES, Person};
use clap::Subcommand;
use serde_json::json;

use crate::output::{Output, table};

#[derive(Subcommand)]
pub enum Task {
    /// Preview a roster in CSV, and import it with --apply
    Roster {
        file: PathBuf,
        #[arg(long)]
        apply: bool,
    },
    /// Print the claim codes that are still to be used, as CSV
    Codes,
    /// List the people, or in a contest who has not joined, has not submitted or always crashes
    People { contest: Option<String> },
    /// Give an account a new password, and sign it out everywhere
    ResetPassword { person: String },
    /// Rename a team, or with --person an account
    Rename {
        name: String,
        new_name: String,
        #[arg(long)]
        person: bool,
    },
    /// Give a team until a later time, in the contest's time zone; without one, take that back
    Extend { contest: String, team: String, until: Option<String> },
    /// Strike a team's results from a contest's ladder and finals, and recompute them
    Disqualify {
        contest: String,
        team: String,
        /// Reinstate it instead
        #[arg(long)]
        undo: bool,
    },
    /// Delete a person's data for good
    Forget {
        /// An account's name, or the roster's name, email or id
        person: String,
        #[arg(long)]
        yes: bool,
    },
}

impl Task {
    pub fn run(self, desk: &Desk, output: Output) -> Result<()> {
        let done = || output.print(&json!({ "done": true }), || "Done.\n".into());
        let account =
            |name: &str| desk.find_person(name)?.person.with_context(|| format!("{name} has not joined yet"));
        Ok(match self {
            Self::Roster { file, apply } => {
                let mut content = Vec::new();
                let context = || format!("cannot read {}", file.display());
                File::open(&file)
                    .and_then(|file| file.take(MOST_ROSTER_BYTES as u64 + 1).read_to_end(&mut content))
                    .with_context(context)?;
                let changes = desk.import_roster(&content, apply).with_context(context)?;
                output.print(&changes, || describe_changes(&changes, apply))
            }
            Self::Codes if output.json => output.print(
                &Vec::from_iter(desk.people()?.iter().filter(|person| person.claim_code.is_some())),
                String::new,
            ),
            Self::Codes => io::stdout().write_all(&desk.code_sheet()?),
            Self::People { contest: None } => {
                let people = desk.people()?;
                output.print(&people, || table(["name", "account", "team"], people.iter().map(cells)))
            }
            Self::People { contest: Some(contest) } => {
                let grades = desk.grades(&contest)?;
                output.print(&grades, || {
                    table(
                        ["name", "account", "team", "status", "rating", "milestones"],
                        grades.iter().map(grade_cells),
                    )
                })
            }
            Self::ResetPassword { person } => {
                let password = desk.reset_password(account(&person)?)?;
                output.print(&json!({ "password": password }), || format!("The new password is {password}\n"))
            }
            Self::Rename { name, new_name, person: true } => {
                desk.rename_person(account(&name)?, &new_name).map(|()| done())?
            }
            Self::Rename { name, new_name, .. } => {
                desk.rename_team(desk.find_team(&name)?, &new_name).map(|()| done())?
            }
            Self::Extend { contest, team, until } => {
                desk.extend(&contest, desk.find_team(&team)?, until).map(|()| done())?
            }
            Self::Disqualify { contest, team, undo } => {
                desk.disqualify(&contest, desk.find_team(&team)?, !undo).map(|()| done())?
            }
            Self::Forget { person, yes } => {
                let found = desk.find_person(&person)?;
                let [name, account, team] = cells(&found);
                ensure!(
                    yes,
                    "this deletes {name} (account {account}, team {team}) for good, with the bots of any team that was theirs alone; add --yes"
                );
                found
                    .person
                    .map_or_else(
                        || desk.forget_row(found.row.unwrap_or_default()),
                        |person| desk.forget(person),
                    )
                    .map(|()| done())?
            }
        }?)
    }
}

fn cells(person: &Person) -> [String; 3] {
    let team = Some(person.team.clone()).filter(|team| !team.is_empty());
    [person.name.clone(), person.account.clone(), team].map(|cell| cell.unwrap_or("-".into()))
}

fn grade_cells(grade: &Grade) -> [String; 6] {
    let ([name, account, team], reached) =
        (cells(&grade.person), grade.milestones.iter().filter(|progress| progress.reached).count());
    let rating = grade.standing.as_ref().map_or("-".into(), |standing| standing.rating.to_string());
    [
        name,
        account,
        team,
        grade.status.to_string().replace('_', " "),
        rating,
        format!("{reached} of {}", grade.milestones.len()),
    ]
}

fn describe_changes(
    Changes { added, changed, unchanged, absent, ignored_columns, .. }: &Changes,
    applied: bool,
) -> String {
    let row = |what: &str, Listed { name, email, reference, team }: &Listed| {
        [what, name, reference, email, team].map(String::from)
    };
    let rows = (added.iter().map(|listed| row("add", listed)))
        .chain(changed.iter().flat_map(|(old, new)| [row("change", old), row("  to", new)]))
        .chain(absent.iter().map(|listed| row("keep, though absent", listed)));
    let ignored = if ignored_columns.is_empty() {
        String::new()
    } else {
        format!("Columns not read: {}.\n", ignored_columns.join(", "))
    };
    let ending = if applied {
        "Imported. `botyard admin codes` prints the claim codes."
    } else {
        "Nothing has changed yet: add --apply."
    };
    let table = table(["", "name", "id", "email", "team"], rows);
    format!(
        "{table}\n{} to add, {} to change, {unchanged} as before.\n{ignored}{ending}\n",
        added.len(),
        changed.len()
    )
}
