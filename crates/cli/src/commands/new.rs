use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use botyard_scaffold::{Build, Project};
use clap::Args;
use serde_json::json;

use crate::options::shell_word;
use crate::output::Output;
use crate::{Verdict, files};

#[derive(Args)]
pub struct NewBot {
    game: String,
    /// The folder to make, which is also the bot's name
    #[arg(value_parser = clap::builder::NonEmptyStringValueParser::new())]
    name: String,
    /// python, js, ts, c, rust, or another that `botyard games` lists [default: the game's first]
    #[arg(long, short)]
    lang: Option<String>,
}

impl NewBot {
    pub fn run(self, output: Output) -> Result<Verdict> {
        let (game, folder) = (botyard_catalog::game(&self.game)?, Path::new(&self.name));
        let name = folder.file_name().unwrap_or_default().to_string_lossy();
        let project = Project::new(game, self.lang.as_deref(), &name)?;
        check_is_vacant(folder).with_context(|| format!("cannot make a bot in {}", folder.display()))?;
        for (path, text) in &project.files {
            files::write_bytes(&folder.join(path), text.as_bytes())?;
        }

        // Such a name would be taken for a flag, another kind of bot, or a bot with params.
        let is_ambiguous = self.name.starts_with('-') || self.name.contains([':', '@']);
        let bot = shell_word(
            &if is_ambiguous { Path::new(".").join(folder) } else { folder.into() }.to_string_lossy(),
        );
        let Build { install, command, wasm } = project.build;
        let [install, build, wasm] =
            [install, command, wasm].map(|line| line.map(|line| line.replace("{}", &bot)));
        let fight = format!("botyard fight {} {bot} house:random", self.game);
        let source = folder.join(&project.source);
        let value = json!({
            "game": self.game,
            "language": project.language,
            "source": source,
            "files": Vec::from_iter(project.files.iter().map(|(path, _)| folder.join(path))),
            "install": install,
            "build": build,
            "build_wasm": wasm,
            "fight": fight,
        });
        output.print(&value, || {
            let steps = String::from_iter(install.iter().chain(&build).map(|line| format!("  {line}\n")));
            let mut text = format!("Your bot is {}. Next:\n\n{steps}  {fight} --watch\n\n", source.display());
            text.extend(build.map(|build| format!("Run `{build}` again after each edit.\n")));
            text.extend(wasm.map(|wasm| format!("`{wasm}` builds it as WebAssembly instead.\n")));
            text + &format!(
                "`botyard rules {0}` has the rules, and `botyard check {0} {bot}` looks for faults.\n",
                self.game
            )
        })?;
        Ok(Verdict::Done)
    }
}

/// A new repository counts as empty.
fn check_is_vacant(folder: &Path) -> Result<()> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        entries => entries?,
    };
    for entry in entries {
        ensure!(entry?.file_name() == ".git", "it is not empty; choose another name");
    }
    Ok(())
}
