//! A bot's name may end in its params: `mine.py@aim=0.3,range=20`.

use std::path::Path;

use botyard_core::{Params, is_param_name};

/// Gives the bot itself, and its params. An `@` in a URL or a file's name is not followed by `NAME=`.
pub fn split(written: &str) -> Result<(&str, Params), String> {
    let is_list = |list: &str| list.split_once('=').is_some_and(|(name, _)| is_param_name(name));
    let Some((bot, list)) =
        written.rsplit_once('@').filter(|(_, list)| is_list(list) && !Path::new(written).exists())
    else {
        return Ok((written, Params::new()));
    };
    let param = |entry: &str| {
        let (name, value) = entry.split_once('=')?;
        let value = value.trim().parse().ok().filter(|value: &f64| value.is_finite())?;
        is_param_name(name.trim()).then(|| (name.trim().to_owned(), value))
    };
    let params = list
        .split(',')
        .map(|entry| param(entry).ok_or_else(|| format!("the param `{entry}` is not NAME=NUMBER")));
    Ok((bot, params.collect::<Result<_, _>>()?))
}

/// How to name the same bot with `params` laid over its own.
pub fn with_params(written: &str, params: &Params) -> String {
    let (bot, mut all) = split(written).unwrap_or((written, Params::new()));
    all.extend(params.clone());
    format!("{bot}@{}", Vec::from_iter(all.iter().map(|(name, value)| format!("{name}={value}"))).join(","))
}
