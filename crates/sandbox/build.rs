//! Boots QuickJS with the code in `realm/`, and keeps the result as the module that JavaScript bots start from.

#[path = "../web/node_build.rs"]
mod node_build;

fn main() -> std::process::ExitCode {
    node_build::make("realm.wasm", "snapshot.mjs", &["realm"])
}
