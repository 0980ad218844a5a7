//! Talks to a contest server, with the token that `join` saved.

use std::collections::BTreeMap;
use std::fs;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use botyard_links::Http;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use tempfile::NamedTempFile;
use ureq::http::{Request, Uri};

pub struct Client {
    /// With no slash at its end.
    pub url: String,
    pub token: Option<String>,
    http: Http,
}

/// Each server's token is kept apart, so that none is ever sent to another.
#[derive(Default, Serialize, Deserialize)]
struct Saved {
    latest: Option<String>,
    tokens: BTreeMap<String, String>,
}

impl Saved {
    fn path() -> Result<PathBuf> {
        Ok(dirs::config_dir()
            .context("there is no home folder to keep a token in")?
            .join("botyard/servers.json"))
    }

    fn read() -> Result<Self> {
        let path = Self::path()?;
        match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::default()),
            bytes => bytes
                .and_then(|bytes| Ok(serde_json::from_slice(&bytes)?))
                .with_context(|| format!("cannot read {}", path.display())),
        }
    }
}

impl Client {
    /// Takes the address of any of the server's pages, or `HOST:PORT`.
    pub fn anonymous(address: &str) -> Result<Self> {
        let address = address.trim().replacen("ws://", "http://", 1).replacen("wss://", "https://", 1);
        let uri: Uri =
            if address.contains("://") { address.parse() } else { format!("http://{address}").parse() }
                .with_context(|| format!("`{address}` is not a server's address"))?;
        let (Some(scheme @ ("http" | "https")), Some(authority)) = (uri.scheme_str(), uri.authority()) else {
            bail!("a server's address begins with http:// or https://");
        };
        let url = format!("{scheme}://{authority}").to_lowercase();
        Ok(Self { http: Http::new(&url).map_err(|problem| anyhow!(problem))?, url, token: None })
    }

    /// With no address, it is the server that was joined last. The token may be missing.
    pub fn known(address: Option<&str>, token: Option<String>) -> Result<Self> {
        let mut saved = if address.is_some() && token.is_some() { Saved::default() } else { Saved::read()? };
        let address = address
            .or(saved.latest.as_deref())
            .context("name the server with --server URL, or `botyard join` it")?;
        let client = Self::anonymous(address)?;
        Ok(Self { token: token.or_else(|| saved.tokens.remove(&client.url)), ..client })
    }

    /// Only its owner can read the file.
    pub fn save_token(&self, token: &str) -> Result<PathBuf> {
        let (mut saved, path) = (Saved::read()?, Saved::path()?);
        saved.tokens.insert(self.url.clone(), token.into());
        saved.latest = Some(self.url.clone());
        let write = || {
            let folder = path.parent().expect("it is in a folder");
            fs::create_dir_all(folder)?;
            let mut draft = NamedTempFile::new_in(folder)?;
            draft.write_all(&serde_json::to_vec_pretty(&saved)?)?;
            draft.persist(&path).map(drop).map_err(anyhow::Error::from)
        };
        write().with_context(|| format!("cannot write {}", path.display())).map(|()| path)
    }

    pub fn get(&self, path: &str) -> Result<Value> {
        self.call("GET", path, &[])
    }

    pub fn post(&self, path: &str, body: &Value) -> Result<Value> {
        self.call("POST", path, body.to_string().as_bytes())
    }

    pub fn call(&self, method: &str, path: &str, body: &[u8]) -> Result<Value> {
        let mut request = Request::builder().method(method).uri(format!("{}/api/{path}", self.url));
        if let Some(token) = &self.token {
            request = request.header("authorization", format!("Bearer {}", token.trim()));
        }
        let exchange = || {
            let mut response = self.http.agent().run(request.body(body)?)?;
            anyhow::Ok((response.status(), response.body_mut().read_to_vec()?))
        };
        let (status, answer) = exchange().with_context(|| format!("cannot reach {}", self.url))?;
        serde_json::from_slice(&answer)
            .ok()
            .filter(|_| status.is_success())
            .ok_or_else(|| self.refusal(status.as_u16(), &answer))
    }

    pub fn refusal(&self, status: u16, body: &[u8]) -> anyhow::Error {
        match serde_json::from_slice::<Value>(body).unwrap_or_default()["error"].as_str() {
            Some(_) if status == 401 && self.token.is_none() => {
                anyhow!("you have not joined {0}: run `botyard join {0}`, or give --token", self.url)
            }
            Some(cause) => anyhow!("{cause}"),
            None => anyhow!("{} answered with status {status}, and not as a Botyard server does", self.url),
        }
    }
}

/// For a part of a path or of a query.
pub fn escaped(text: &str) -> String {
    String::from_iter(form_urlencoded::byte_serialize(text.as_bytes())).replace('+', "%20")
}
