//! The viewer, as one HTML page that needs no server and no network.
//!
//! The TypeScript in `viewer/` knows the scene vocabulary of `botyard-core`, and no game. This crate does not
//! know even that: it only puts a replay into the page that its build script bundled.

use serde::Serialize;

const TEMPLATE: &str = include_str!(concat!(env!("OUT_DIR"), "/page.html"));
const DATA_MARK: &str = "{{data}}";

/// A file of the contest server's pages, whose TypeScript is in `site/`.
pub struct SiteFile {
    pub path: &'static str,
    pub content_type: &'static str,
    pub content: &'static [u8],
}

macro_rules! site {
    ($($name:literal: $content_type:literal),*) => {
        &[$(SiteFile {
            path: concat!("/", $name),
            content_type: $content_type,
            content: include_bytes!(concat!(env!("OUT_DIR"), "/site/", $name)),
        }),*]
    };
}

pub const SITE: &[SiteFile] = site! {
    "index.html": "text/html; charset=utf-8",
    "site.js": "text/javascript; charset=utf-8",
    "site.css": "text/css; charset=utf-8",
    "font.woff2": "font/woff2",
    "favicon.svg": "image/svg+xml",
    "licences.txt": "text/plain; charset=utf-8"
};

/// One tab of a [`Menu`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Link {
    pub label: String,
    pub href: String,
    pub current: bool,
}

/// The demo's way to other matches.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Menu {
    pub games: Vec<Link>,
    /// Who else could play the game on show.
    pub line_ups: Vec<Link>,
    /// Where the "New match" button leads.
    pub again: String,
}

#[derive(Serialize)]
struct Data<'a, R> {
    replay: &'a R,
    menu: Option<&'a Menu>,
}

/// The viewer with `replay` inside it, which is the value under "What the viewer loads" in `docs/replays.md`.
/// If that cannot be written as JSON, the page says why.
pub fn page(replay: &impl Serialize, menu: Option<&Menu>) -> String {
    let json = serde_json::to_string(&Data { replay, menu })
        .unwrap_or_else(|error| serde_json::json!({ "error": error.to_string() }).to_string());
    with_data(&json)
}

/// The viewer for a host, which follows the feed at `/monitor`.
pub fn live_page() -> String {
    with_data(r#"{"live":true}"#)
}

fn with_data(json: &str) -> String {
    let (before, after) = TEMPLATE.split_once(DATA_MARK).expect("the template has a place for the data");
    // Only a `<` can end a script element or change how it is parsed, and in JSON one can only be in a string.
    [before, &json.replace('<', "\\u003c"), after].concat()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde_json::{Value, json};

    use super::*;

    /// Reads the data as a browser does: up to the first closing tag.
    fn data_of(page: &str) -> Value {
        let (_, rest) = page.split_once(r#"<script id="data" type="application/json">"#).unwrap();
        serde_json::from_str(rest.split_once("</script").unwrap().0).unwrap()
    }

    #[test]
    fn a_bots_text_cannot_leave_the_data() {
        let replay = json!({ "name": "</script><!--<script>alert(1)</script> {{data}} \\<" });
        let page = page(&replay, None);
        assert_eq!(data_of(&page), json!({ "replay": replay, "menu": null }));
        assert!(!page.contains("<script>alert"));
    }

    #[test]
    fn a_replay_that_is_not_json_gives_a_reason() {
        let page = page(&BTreeMap::from([((1, 2), 3)]), None);
        assert_eq!(data_of(&page), json!({ "error": "key must be a string" }));
    }

    #[test]
    fn the_licences_of_bundled_packages_are_kept() {
        let page = page(&(), None);
        assert!(page.contains("fzstd\n\nMIT License"));
        assert!(page.contains("SIL Open Font License"));
    }
}
