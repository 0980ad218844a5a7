//! Bundles the viewer, and the contest server's pages.

mod node_build;

use std::process::ExitCode;

fn main() -> ExitCode {
    match node_build::make("page.html", "bundle.mjs", &["viewer", "notices.mjs"]) {
        ExitCode::SUCCESS => node_build::make("site", "bundle-site.mjs", &["site"]),
        failure => failure,
    }
}
