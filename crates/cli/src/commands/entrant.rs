//! `join`, `submit`, and `connect` to a contest server.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
use botyard_jobs::{Bundle, MAX_UPLOAD_BYTES};
use botyard_links::{SeatError, ServerSeat, WarmInterpreters};
use botyard_runner::{AnyGame, Entrant, Timeout, Visit, VisitError};
use clap::Args;
use serde_json::{Value, json};

use crate::Verdict;
use crate::output::{self, Output};
use crate::server_client::{Client, escaped};

const RETRY_TIME: Duration = Duration::from_secs(3);

#[derive(Args)]
pub struct Join {
    /// The server's address
    url: String,
    /// The join code that the organiser gave out; without it, you sign in
    #[arg(long)]
    code: Option<String>,
    #[arg(long)]
    name: String,
    /// [default: asked for]
    #[arg(long, env = "BOTYARD_PASSWORD", hide_env_values = true)]
    password: Option<String>,
}

impl Join {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let client = Client::anonymous(&self.url)?;
        ensure!(self.password.is_some() || io::stdin().is_terminal(), "give a password with --password");
        let password = self.password.map_or_else(|| rpassword::prompt_password("Password: "), Ok)?;
        let path = if self.code.is_some() { "join" } else { "sign-in" };
        let session =
            client.post(path, &json!({ "code": self.code, "name": self.name, "password": password }))?;
        let token = session["token"].as_str().context("the server gave no token")?;
        let file = client.save_token(token).context("you have joined, and can run this again for a token")?;
        output.print(&json!({ "url": client.url, "name": self.name, "token": token }), || {
            format!(
                "You are {} on {}. Your token is in {}.\nNext: botyard submit CONTEST BOT\n",
                self.name,
                client.url,
                file.display()
            )
        })?;
        Ok(Verdict::Done)
    }
}

#[derive(Args)]
pub struct TokenFlag {
    /// A contest server's token [default: the one that `join` saved]
    #[arg(long, env = "BOTYARD_TOKEN", hide_env_values = true)]
    pub token: Option<String>,
}

#[derive(Args)]
pub struct Submit {
    /// Its id; each game's open ladder has the game's
    contest: String,
    /// A file, a folder, a zip, or the URL of a web server
    bot: String,
    /// [default: the one that you joined last]
    #[arg(long, value_name = "URL")]
    server: Option<String>,
    #[command(flatten)]
    token: TokenFlag,
}

impl Submit {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let client = Client::known(self.server.as_deref(), self.token.token)?;
        let contest = format!("contests/{}", escaped(&self.contest));
        let game = botyard_catalog::game(client.get(&contest)?["game"].as_str().unwrap_or_default())?;
        // Asked first, since a server that refuses an upload unread can only hang up on it.
        client.get(&format!("{contest}/drafts"))?;
        let verdict = if self.bot.starts_with("http://") || self.bot.starts_with("https://") {
            client.post(&format!("{contest}/versions/url"), &json!({ "url": self.bot }))?
        } else {
            output::caution_about(&self.bot);
            let (name, content) =
                read_bot(game, self.bot.as_ref()).with_context(|| format!("cannot submit {}", self.bot))?;
            client.call("POST", &format!("{contest}/versions?file={}", escaped(&name)), &content)?
        };
        output.print(&verdict, || describe(&verdict, &client))?;
        Ok(if verdict["status"] == "accepted" { Verdict::Done } else { Verdict::Failed })
    }
}

fn read_bot(game: &dyn AnyGame, path: &Path) -> Result<(String, Vec<u8>)> {
    let written = path.to_string_lossy();
    let has_params = botyard_catalog::split_params(&written).is_ok_and(|(_, params)| !params.is_empty());
    ensure!(!has_params, "an entry has no params; put the numbers in its source");
    ensure!(
        !["house:", "cmd:", "dial:"].iter().any(|kind| written.starts_with(kind)),
        "only files and URLs are submitted; `botyard connect --contest` enters a bot that stays on this computer"
    );
    let (name, content) = if path.is_dir() {
        ("bot.zip".into(), Bundle::of_folder(game, path).map_err(|problem| anyhow!(problem))?.to_zip())
    } else {
        let mut content = Vec::new();
        File::open(path)?.take(MAX_UPLOAD_BYTES as u64 + 1).read_to_end(&mut content)?;
        (path.file_name().unwrap_or_default().to_string_lossy().into(), content)
    };
    ensure!(content.len() <= MAX_UPLOAD_BYTES, "it is larger than {} MiB", MAX_UPLOAD_BYTES >> 20);
    Ok((name, content))
}

fn describe(verdict: &Value, client: &Client) -> String {
    if let Some(reason) = verdict["reason"].as_str() {
        return format!("Rejected, so your entry stays as it was.\n\n{reason}\n");
    }
    let again = if verdict["known"] == true { " again, with the rating that it had" } else { "" };
    let notes = verdict["problems"].as_array().into_iter().flatten();
    let notes =
        String::from_iter(notes.filter_map(|problem| {
            Some(format!("The rules corrected it: {}\n", problem["message"].as_str()?))
        }));
    let notes =
        notes + &verdict["warning"].as_str().map_or(String::new(), |warning| format!("Note: {warning}.\n"));
    format!(
        "Accepted: version {} is your entry{again}.\n{notes}Follow it at {}/versions/{}\n",
        verdict["version"], client.url, verdict["id"]
    )
}

/// A local bot that plays on a ladder for as long as this runs.
pub struct Remote {
    pub client: Client,
    pub contest: String,
    pub game: &'static dyn AnyGame,
    pub entrant: Entrant,
    pub hash: String,
    pub timeout: Timeout,
}

impl Remote {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let contest = format!("contests/{}", escaped(&self.contest));
        let about = self.client.get(&contest)?;
        ensure!(about["game"] == self.game.info().id, "{} is a contest of {}", self.contest, about["game"]);
        ensure!(
            about["rules_version"] == self.game.info().rules,
            "the server has other rules; use its version of Botyard"
        );
        let (remote, (failed, failure)) = (Arc::new(self), mpsc::channel());
        for _ in 0..about["team_size"].as_u64().unwrap_or(1) {
            let (remote, failed) = (remote.clone(), failed.clone());
            thread::spawn(move || failed.send(remote.keep_a_seat()));
        }
        let verdict =
            remote.client.post(&format!("{contest}/versions/remote"), &json!({ "hash": remote.hash }))?;
        output.print(&verdict, || describe(&verdict, &remote.client))?;
        if verdict["status"] != "accepted" {
            return Ok(Verdict::Failed);
        }
        output::tell("It plays while this runs. A match that Ctrl-C cuts short is lost.");
        Err(failure.recv()?)
    }

    /// Returns only with a reason to give up. A server that is restarted is waited for.
    fn keep_a_seat(&self) -> anyhow::Error {
        let _warm = WarmInterpreters::on_this_thread();
        let url = format!(
            "{}/api/contests/{}/seat?hash={}",
            self.client.url.replacen("http", "ws", 1),
            escaped(&self.contest),
            self.hash
        );
        let mut is_away = false;
        loop {
            let channel = &mut match ServerSeat::take(&url, self.client.token.as_deref().unwrap_or_default())
            {
                Ok(seat) => seat,
                Err(SeatError::Refused(status @ 400..500, body)) => {
                    return self.client.refusal(status, &body);
                }
                Err(SeatError::Refused(..) | SeatError::Unreachable(_)) => {
                    if !std::mem::replace(&mut is_away, true) {
                        output::tell("The server cannot be reached; trying again.");
                    }
                    thread::sleep(RETRY_TIME);
                    continue;
                }
            };
            is_away = false;
            let before_acting = &mut |pages: Vec<_>| pages.into_iter().for_each(super::connect::show);
            match self.game.visit(Visit {
                entrant: &self.entrant,
                channel,
                on_wire: false,
                timeout: self.timeout,
                before_acting,
            }) {
                Ok(visited) => output::tell(&format!(
                    "rank {}, score {}",
                    visited.rank.unwrap_or_default(),
                    visited.score
                )),
                // The server also hangs up on a seat that has waited for a while.
                Err(VisitError::CutShort | VisitError::Connection(_)) => thread::sleep(RETRY_TIME / 10),
                Err(error) => return error.into(),
            }
        }
    }
}
