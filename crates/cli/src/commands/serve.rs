use std::io::{self, IsTerminal};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;

use anyhow::{Context, Result};
use botyard_contest::{Options, Server};
use clap::Args;
use serde_json::json;

use crate::Verdict;
use crate::options::{JobsFlag, games_or_all, open_browser};
use crate::output::{self, Output};
use crate::venue::NatsFlags;

#[derive(Args)]
pub struct DataFlag {
    /// The server's folder
    #[arg(long, value_name = "DIR", default_value = "botyard-data", global = true)]
    pub data: PathBuf,
}

#[derive(Args)]
pub struct Serve {
    #[command(flatten)]
    data: DataFlag,
    /// 0 takes any that is free
    #[arg(long, short, default_value_t = 8000)]
    port: u16,
    /// The address to listen on; 0.0.0.0 opens the server to your network
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    listen: String,
    /// The games that get an open ladder on the first start [default: all]
    #[arg(long, value_name = "GAME,…", value_delimiter = ',', num_args = 0..)]
    games: Option<Vec<String>>,
    #[command(flatten)]
    jobs: JobsFlag,
    /// Schedule no matches while the disk has less room than this
    #[arg(long, value_name = "MB", default_value_t = 1000)]
    free_space: u32,
    /// Do not open the admin link in a browser on the first start
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    nats: NatsFlags,
}

impl Serve {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let games = games_or_all(self.games.as_deref())?;
        // Bound first, so that a port in use cannot cost the one showing of the admin link.
        let listener = TcpListener::bind((self.listen.as_str(), self.port))
            .with_context(|| format!("cannot listen on {}:{}", self.listen, self.port))?;
        let address = listener.local_addr()?;
        output::start_logging(output::LevelFilter::INFO);
        let (data, floor_bytes) = (self.data.data.clone(), u64::from(self.free_space) * 1_000_000);
        let (jobs, nats, network_urls) = (self.jobs.count()?, self.nats.address(), network_urls(address));
        let server = Server::open(Options { data, games, jobs, floor_bytes, nats, network_urls })?;

        let url = local_url(address);
        let link = server.admin_token.as_ref().map(|token| admin_link(&url, token));
        output::tell(&format!("listening on {address}"));
        server.warnings.iter().for_each(|warning| output::tell(&format!("warning: {warning}")));
        let facts = json!({ "url": url, "admin_token": server.admin_token, "join_code": server.join_code });
        output.print(&facts, || {
            self.welcome(
                &url,
                address,
                link.as_deref(),
                server.join_code.as_deref().unwrap_or("none; people join with their claim codes"),
            )
        })?;
        if let Some(link) = link.filter(|_| !self.no_open && !output.json && io::stdout().is_terminal()) {
            open_browser(&link);
        }
        server.serve(listener)?;
        Ok(Verdict::Done)
    }

    fn welcome(&self, url: &str, address: SocketAddr, link: Option<&str>, code: &str) -> String {
        let data = crate::options::shell_word(&self.data.data.to_string_lossy());
        let link = match link {
            Some(link) => format!("{link}\n            Keep it: it is shown only this once."),
            None => format!("as before; `botyard admin link --data {data}` makes a new one"),
        };
        let reach = if address.ip().is_loopback() {
            "Only this computer can reach it. For a classroom's network, start it with --listen 0.0.0.0."
                .into()
        } else {
            format!("Your network reaches it at {}", network_urls(address).join(" or "))
        };
        format!(
            "\nBotyard:    {url}\nJoin code:  {code}\nAdmin link: {link}\n\n{reach}\nPress Ctrl-C to stop.\n"
        )
    }
}

fn network_urls(address: SocketAddr) -> Vec<String> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter().map(|interface| interface.ip());
    let is_ours = |host: &IpAddr| *host == address.ip() || address.ip().is_unspecified() && host.is_ipv4();
    let hosts = interfaces.filter(|host| is_ours(host) && !host.is_loopback());
    hosts.map(|host| format!("http://{}", SocketAddr::new(host, address.port()))).collect()
}

fn local_url(mut address: SocketAddr) -> String {
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    format!("http://{address}")
}

/// A browser sends no fragment, so the token stays out of every log.
pub fn admin_link(url: &str, token: &str) -> String {
    format!("{}/admin#{token}", url.trim_end_matches('/'))
}
