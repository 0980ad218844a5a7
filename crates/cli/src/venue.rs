//! Where a command's matches are played: on this machine, or on workers.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use botyard_jobs::nats::{Address, Cluster};
use botyard_jobs::{Bot, Bundle};
use botyard_runner::AnyGame;
use clap::Args;

#[derive(Args)]
#[command(next_help_heading = "Workers")]
pub struct NatsFlags {
    /// A NATS server with JetStream, through which `botyard worker`s play the matches; it may hold USER:PASSWORD@ or TOKEN@
    #[arg(long, value_name = "URL", env = "BOTYARD_NATS", hide_env_values = true)]
    nats: Option<String>,
    /// A NATS credentials file
    #[arg(long, value_name = "FILE", requires = "nats")]
    nats_creds: Option<PathBuf>,
    /// Require TLS, and trust this certificate authority
    #[arg(long, value_name = "FILE", requires = "nats")]
    nats_ca: Option<PathBuf>,
    /// A certificate to show to NATS
    #[arg(long, value_name = "FILE", requires_all = ["nats", "nats_key"])]
    nats_cert: Option<PathBuf>,
    /// Its key
    #[arg(long, value_name = "FILE", requires = "nats_cert")]
    nats_key: Option<PathBuf>,
}

impl NatsFlags {
    pub fn address(&self) -> Option<Address> {
        let (credentials, authority) = (self.nats_creds.clone(), self.nats_ca.clone());
        let identity = self.nats_cert.clone().zip(self.nats_key.clone());
        self.nats.clone().map(|url| Address { url, credentials, authority, identity })
    }
}

/// Gives each bot as a worker will know it.
pub fn cluster(address: &Address, game: &dyn AnyGame, written: &[String]) -> Result<(Cluster, Vec<Bot>)> {
    let mut zips = BTreeMap::new();
    let mut send = |written: &String| {
        let (bot, _) = botyard_catalog::split_params(written).map_err(|problem| anyhow!(problem))?;
        let path = Path::new(bot);
        let bundle = match bot.split_once(':') {
            Some(("house", name)) => return Ok(Bot::House(name.into())),
            Some(("cmd" | "dial" | "http" | "https", _)) => {
                bail!("workers run only house bots, files and folders")
            }
            _ if path.is_dir() => Bundle::of_folder(game, path),
            _ => Bundle::of_file(game, path),
        };
        let bundle = bundle.map_err(|problem| anyhow!(problem))?;
        zips.insert(bundle.hash(), bundle.to_zip());
        Ok(Bot::Bundle(bundle.hash()))
    };
    let context =
        |written| format!("bot `{}` cannot go to a worker", botyard_catalog::without_password(written));
    let bots = written
        .iter()
        .map(|written| send(written).with_context(|| context(written)))
        .collect::<Result<_>>()?;
    crate::output::start_logging(crate::output::LevelFilter::WARN);
    Ok((Cluster::connect(address, Arc::new(move |hash| Ok(zips[hash].clone())))?, bots))
}
