//! Which bots this server will run. It is asked at submission, and again before every match of a ladder.

use axum::http::Uri;
use axum::http::uri::Authority;
use botyard_jobs::Kind;

use crate::contests::Spec;
use crate::contests::pages::Python;
use crate::versions::Version;

/// What this machine can do for bots that are processes.
pub struct Natives {
    pub confinement: Result<(), String>,
    pub python: Result<Python, String>,
}

impl Natives {
    pub fn probe() -> Self {
        let confinement = botyard_catalog::confinement();
        let listing = confinement.clone().and_then(|()| botyard_catalog::python_listing());
        let python = listing.map(|listing| Python { version: listing.version, packages: listing.packages });
        Self { confinement, python }
    }

    /// What an organiser should hear at start-up.
    pub fn warning(&self) -> Option<String> {
        match (&self.confinement, &self.python) {
            (Err(why), _) => Some(format!("Python bots and executables are refused: {why}")),
            (_, Err(why)) => Some(format!("Python bots are refused: {why}")),
            _ => None,
        }
    }
}

pub struct Gate<'a> {
    pub natives: &'a Natives,
    /// Each is `HOST` for any port, or `HOST:PORT`.
    pub allowed_hosts: Vec<String>,
}

impl Gate<'_> {
    pub fn admits_kind(&self, spec: &Spec, kind: Kind) -> Result<(), String> {
        if !spec.kinds.contains(&kind) {
            let kinds = Vec::from_iter(spec.kinds.iter().map(Kind::to_string)).join(", ");
            let has_a_way = kind == Kind::Executable && spec.kinds.contains(&Kind::Wasm);
            let way = if has_a_way {
                ". In a C or Rust starter's folder, `make wasm` builds one that it takes"
            } else {
                ""
            };
            return Err(format!("this contest takes no `{kind}` bots; it takes: {kinds}{way}"));
        }
        let obstacle = match kind {
            Kind::Python => self.natives.python.as_ref().err().map(String::as_str),
            Kind::Executable => self.natives.confinement.as_ref().err().map(String::as_str),
            Kind::Url if self.allowed_hosts.is_empty() => Some("its admin has allowed no host"),
            _ => None,
        };
        obstacle.map_or(Ok(()), |why| Err(format!("this server cannot run `{kind}` bots: {why}")))
    }

    pub fn admits(&self, spec: &Spec, kind: Kind, source: &str) -> Result<(), String> {
        self.admits_kind(spec, kind)?;
        if kind == Kind::Url { self.admits_url(source) } else { Ok(()) }
    }

    pub fn admits_version(&self, spec: &Spec, version: &Version) -> Result<(), String> {
        version.kind.map_or(Ok(()), |kind| self.admits(spec, kind, &version.source))
    }

    /// It reads the URL with the parser that the HTTP client uses, so the two cannot disagree about the host.
    fn admits_url(&self, url: &str) -> Result<(), String> {
        let url: Uri = url.parse().map_err(|error| format!("that is not a URL: {error}"))?;
        let port = match url.scheme_str() {
            Some("http") => url.port_u16().unwrap_or(80),
            Some("https") => url.port_u16().unwrap_or(443),
            _ => return Err("a URL begins with http:// or https://".into()),
        };
        let is_allowed = self.allowed_hosts.iter().filter_map(|host| parse_host(host).ok()).any(|allowed| {
            url.host().is_some_and(|host| host.eq_ignore_ascii_case(allowed.host()))
                && allowed.port_u16().is_none_or(|allowed| allowed == port)
        });
        if is_allowed {
            return Ok(());
        }
        Err(format!(
            "the server sends requests only to: {}; `botyard connect` needs no open port",
            self.allowed_hosts.join(", ")
        ))
    }
}

pub fn parse_host(written: &str) -> Result<Authority, String> {
    let as_parsed = |host: &Authority| {
        host.port_u16().map_or(host.host().into(), |port| format!("{}:{port}", host.host()))
    };
    let host = written
        .parse::<Authority>()
        .ok()
        .filter(|host| as_parsed(host) == written && !host.host().is_empty());
    host.filter(|_| !written.contains('*')).ok_or_else(|| format!("`{written}` is not HOST or HOST:PORT"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_must_name_an_allowed_host_itself() {
        let natives = Natives { confinement: Ok(()), python: Err(String::new()) };
        let gate = Gate { natives: &natives, allowed_hosts: vec!["lab.test".into(), "one.test:8001".into()] };
        for url in ["http://LAB.test:9/x", "https://me:secret@lab.test/", "http://one.test:8001/"] {
            assert_eq!(gate.admits_url(url), Ok(()));
        }
        let others = [
            "http://one.test/",
            "http://lab.test.other.test/",
            "http://lab.test@other.test/",
            "ftp://lab.test/",
        ];
        for url in others.into_iter().chain(["lab.test", "http://other.test/#@lab.test"]) {
            assert!(gate.admits_url(url).is_err(), "{url}");
        }
        for host in ["", "http://lab.test", "lab.test:x", "me@lab.test", "*.test"] {
            assert!(parse_host(host).is_err(), "{host}");
        }
    }
}
