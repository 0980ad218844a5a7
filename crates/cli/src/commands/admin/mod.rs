//! `botyard admin`. It works on the data folder itself, and a running server notices within a second.

mod contest;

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
    },
    /// List or set the hosts to which the server may send a bot's requests
    Hosts {
        /// The whole new list; each is HOST for any port, or HOST:PORT
        #[arg(long, value_name = "HOST", num_args = 0..)]
        set: Option<Vec<String>>,
    },
    /// List the contests
    Contests,
    /// Show, make or change a contest
    Contest(Box<contest::Edit>),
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
        let desk = Desk::open(&self.data.data)?;
        match self.task {
            Task::Link { url } => {
                let token = desk.new_admin_token()?;
                let link = admin_link(&url, &token);
                output.print(&json!({ "link": link, "admin_token": token }), || format!("{link}\n"))?;
            }
            Task::Code { new } => {
                let code = if new { desk.new_join_code() } else { desk.settings() }?.join_code;
                output.print(&json!({ "join_code": code }), || format!("{code}\n"))?;
            }
            Task::Hosts { set } => {
                let hosts =
                    set.map_or_else(|| desk.settings(), |hosts| desk.allow_hosts(&hosts))?.allowed_hosts;
                output.print(&hosts, || hosts.iter().map(|host| format!("{host}\n")).collect())?;
            }
            Task::Contests => contest::list(&desk, output)?,
            Task::Contest(edit) => edit.run(&desk, output)?,
            Task::Prune { contest, keep_days } => {
                let pruned = desk.prune(&contest, keep_days)?;
                let (replays, megabytes) = (counted(pruned.replays, "replay"), pruned.bytes as f64 / 1e6);
                output.print(&pruned, || {
                    format!("Deleted {replays}, which frees {megabytes:.1} MB for new ones.\n")
                })?;
            }
            Task::Backup { folder } => {
                let (bytes, folder) = (desk.back_up(&folder)?, folder.display().to_string());
                output.print(&json!({ "folder": folder, "bytes": bytes }), || {
                    format!("Wrote {:.1} MB to {folder}.\n", bytes as f64 / 1e6)
                })?;
            }
            Task::Audit => {
                let deeds = desk.audit(None, u32::MAX)?;
                let rows = deeds
                    .iter()
                    .rev()
                    .map(|deed| [botyard_contest::utc(deed.at), deed.way.clone(), deed.deed.clone()]);
                output.print(&deeds, || table(["when", "by way of", "what"], rows))?;
            }
        }
        Ok(Verdict::Done)
    }
}
