//! `botyard admin`. It works on the data folder itself, and a running server notices within a second.

mod contest;
mod finals;
mod people;
mod rehearse;

use std::path::PathBuf;

use anyhow::Result;
use botyard_contest::admin::Desk;
use clap::{Args, Subcommand};
use serde_json::json;

use super::serve::{DataFlag, admin_link};
use crate::Verdict;
use crate::output::{Output, counted, table};

#[derive(Args)]
pub struct Admin {
    #[command(flatten)]
    data: DataFlag,
    #[command(subcommand)]
    task: Task,
}

#[derive(Subcommand)]
enum Task {
    #[command(flatten)]
    Site(SiteTask),
    /// List the contests
    Contests,
    /// Show, make or change a contest
    Contest(Box<contest::Edit>),
    #[command(flatten)]
    People(people::Task),
    /// See how far a contest's finals have come, start them, or reveal them
    Finals(finals::Finals),
    /// Run a scratch contest with made-up entrants, and report what a real one will cost
    Rehearse(Box<rehearse::Rehearse>),
}

#[derive(Subcommand)]
enum SiteTask {
    /// Make a new admin link, which ends the old one
    Link {
        /// The server's address, as you reach it
        #[arg(long, default_value = "http://127.0.0.1:8000")]
        url: String,
    },
    /// Print the join code
    Code {
        /// Replace it first
        #[arg(long)]
        new: bool,
        /// Have none, so that only the roster's claim codes let people in
        #[arg(long, conflicts_with = "new")]
        off: bool,
    },
    /// List or set the hosts to which the server may send a bot's requests
    Hosts {
        /// The whole new list; each is HOST for any port, or HOST:PORT
        #[arg(long, value_name = "HOST", num_args = 0..)]
        set: Option<Vec<String>>,
    },
    /// Write a contest's grades, sources, finals and a static site to a new folder
    Export { contest: String, folder: PathBuf },
    /// Delete a contest's old replays; results and ratings stay
    Prune {
        contest: String,
        #[arg(long, value_name = "N")]
        keep_days: u32,
    },
    /// Copy the data to a new folder, even while serving; `serve --data` on that folder restores it
    Backup { folder: PathBuf },
    /// List what admins have done
    Audit,
}

impl Admin {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let desk = || Desk::open(&self.data.data);
        match self.task {
            Task::Site(task) => task.run(&desk()?, output)?,
            Task::Contests => contest::list(&desk()?, output)?,
            Task::Contest(edit) => edit.run(&desk()?, output)?,
            Task::People(task) => task.run(&desk()?, output)?,
            Task::Finals(finals) => finals.run(&desk()?, output)?,
            Task::Rehearse(rehearse) => rehearse.run(&self.data.data, output)?,
        }
        Ok(Verdict::Done)
    }
}

impl SiteTask {
    fn run(self, desk: &Desk, output: Output) -> Result<()> {
        Ok(match self {
            Self::Link { url } => {
                let token = desk.new_admin_token()?;
                let link = admin_link(&url, &token);
                output.print(&json!({ "link": link, "admin_token": token }), || format!("{link}\n"))
            }
            Self::Code { new, off } => {
                let code = if new || off { desk.replace_join_code(new) } else { desk.settings() }?.join_code;
                let text = || {
                    format!(
                        "{}\n",
                        code.as_deref().unwrap_or("Joining by code is off: only claim codes let people in.")
                    )
                };
                output.print(&json!({ "join_code": code }), text)
            }
            Self::Hosts { set } => {
                let hosts =
                    set.map_or_else(|| desk.settings(), |hosts| desk.allow_hosts(&hosts))?.allowed_hosts;
                output.print(&hosts, || hosts.iter().map(|host| format!("{host}\n")).collect())
            }
            Self::Export { contest, folder } => {
                let caveat = if desk.export(&contest, &folder)? {
                    ""
                } else {
                    " For the finals, export again once all of them are revealed."
                };
                let folder = folder.display().to_string();
                output.print(&json!({ "folder": folder }), || {
                    format!("Wrote {folder}. Only its `site` folder is fit to publish.{caveat}\n")
                })
            }
            Self::Prune { contest, keep_days } => {
                let pruned = desk.prune(&contest, keep_days)?;
                let (replays, room) = (counted(pruned.replays, "replay"), megabytes(pruned.bytes));
                output.print(&pruned, || format!("Deleted {replays}, which frees {room} for new ones.\n"))
            }
            Self::Backup { folder } => {
                let (bytes, folder) = (desk.back_up(&folder)?, folder.display().to_string());
                output.print(&json!({ "folder": folder, "bytes": bytes }), || {
                    format!("Wrote {folder}; its database has {}.\n", megabytes(bytes))
                })
            }
            Self::Audit => {
                let deeds = desk.audit(None, u32::MAX)?;
                let rows = deeds
                    .iter()
                    .rev()
                    .map(|deed| [botyard_contest::utc(deed.at), deed.way.clone(), deed.deed.clone()]);
                output.print(&deeds, || table(["when", "by way of", "what"], rows))
            }
        }?)
    }
}

fn megabytes(bytes: u64) -> String {
    format!("{:.1} MB", bytes as f64 / 1e6)
}
