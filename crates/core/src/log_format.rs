/// Another program's record of a match, which `replay import` reads and `replay export` writes.
#[derive(Clone, Copy, Debug)]
pub struct LogFormat {
    pub name: &'static str,
}
