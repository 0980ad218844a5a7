//! The files that a confined bot may open.

use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};
use std::{fs, io};

use landlock::{
    ABI, Access, AccessFs, BitFlags, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreatedAttr,
};

/// What later versions add (truncation, device control, sockets, signals) the seccomp filter denies outright.
/// So every kernel that has Landlock enforces the same rules, in full.
const VERSION: ABI = ABI::V1;

/// The dynamic loader and the shared libraries. Their parents, such as /usr, may hold anything.
const LIBRARIES: [&str; 4] = ["/lib", "/lib64", "/usr/lib", "/usr/lib64"];
const PUBLIC: [&str; 5] =
    ["/etc/ld.so.cache", "/usr/share/zoneinfo", "/dev/random", "/dev/urandom", "/dev/zero"];

#[derive(Clone, Debug, Default)]
pub struct Grants(Vec<(PathBuf, BitFlags<AccessFs>)>);

impl Grants {
    /// `home` is the bot's folder, or its only file.
    pub fn for_executable(program: &Path, home: &Path) -> Result<Self, String> {
        let mut grants = Self::new(home, &[], AccessFs::Execute.into())?;
        grants.0.push((program.into(), AccessFs::Execute.into()));
        Ok(grants)
    }

    /// `runtime` is what its interpreter needs beside the system's libraries.
    pub fn for_script(home: &Path, runtime: &[PathBuf]) -> Result<Self, String> {
        Self::new(home, runtime, BitFlags::EMPTY)
    }

    fn new(home: &Path, runtime: &[PathBuf], on_libraries: BitFlags<AccessFs>) -> Result<Self, String> {
        let libraries = LIBRARIES.iter().map(|path| (Path::new(path), on_libraries));
        let others = PUBLIC.iter().map(Path::new).chain(runtime.iter().map(PathBuf::as_path));
        let mut shared = Vec::from_iter(
            libraries
                .chain(others.map(|path| (path, BitFlags::EMPTY)))
                .filter_map(|(path, more)| Some((fs::canonicalize(path).ok()?, reading(path) | more))),
        );
        // Landlock cannot take a part out of a folder, and whatever lies around a bot is private.
        for around in home.ancestors().filter_map(|around| fs::canonicalize(around).ok()) {
            if let Some((folder, _)) = shared.iter().find(|(folder, _)| around.starts_with(folder)) {
                return Err(format!(
                    "it lies inside {}, which every confined bot may read for its libraries; keep bots and \
                     contest data elsewhere",
                    folder.display()
                ));
            }
        }
        shared.push(("/dev/null".into(), AccessFs::ReadFile | AccessFs::WriteFile));
        shared.push((home.into(), reading(home)));
        Ok(Self(shared))
    }

    pub(super) fn ruleset(&self) -> io::Result<OwnedFd> {
        let mut ruleset = Ruleset::default()
            .set_compatibility(CompatLevel::HardRequirement)
            .handle_access(AccessFs::from_all(VERSION))
            .and_then(Ruleset::create)
            .map_err(io::Error::other)?;
        for (path, access) in &self.0 {
            let rule = PathBeneath::new(PathFd::new(path).map_err(io::Error::other)?, *access);
            ruleset = ruleset.add_rule(rule).map_err(io::Error::other)?;
        }
        Option::from(ruleset).ok_or_else(|| io::Error::other("Landlock is not enforced"))
    }
}

fn reading(path: &Path) -> BitFlags<AccessFs> {
    if path.is_dir() { AccessFs::ReadFile | AccessFs::ReadDir } else { AccessFs::ReadFile.into() }
}
