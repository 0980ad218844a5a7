//! Bundles the viewer.

mod node_build;

fn main() -> std::process::ExitCode {
    node_build::make("page.html", "bundle.mjs", "viewer")
}
