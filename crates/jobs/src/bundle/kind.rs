use botyard_runner::AnyGame;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Python,
    Js,
    Wasm,
    /// The game's own language.
    Asm,
    /// A Linux executable.
    Executable,
    /// It dials in with `botyard connect`.
    Remote,
    /// The server sends it POSTs.
    Url,
}

impl std::fmt::Display for Kind {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.serialize(formatter)
    }
}

impl Kind {
    pub const ALL: [Self; 7] =
        [Self::Python, Self::Js, Self::Wasm, Self::Asm, Self::Executable, Self::Remote, Self::Url];

    pub fn is_metered(self) -> bool {
        matches!(self, Self::Js | Self::Wasm | Self::Asm)
    }

    pub fn of_source(game: &dyn AnyGame, file_name: &str) -> Option<Self> {
        Self::of_file(game, file_name, &[]).map(|(kind, _)| kind)
    }

    /// With the ending that its entry takes.
    pub(super) fn of_file<'a>(game: &dyn AnyGame, path: &'a str, content: &[u8]) -> Option<(Self, &'a str)> {
        let ending = path.rfind('.').map_or("", |dot| &path[dot..]);
        let kind = match ending.to_ascii_lowercase().trim_start_matches('.') {
            "py" => Self::Python,
            "js" | "mjs" | "cjs" => Self::Js,
            "wasm" => Self::Wasm,
            other if game.language() == Some(other) => Self::Asm,
            _ if content.starts_with(b"\x7fELF") => return Some((Self::Executable, "")),
            _ => return None,
        };
        Some((kind, ending))
    }
}
