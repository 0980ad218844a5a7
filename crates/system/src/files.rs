//! Windows has no modes. There a file has the rights of its folder, which are private inside a user's profile.

use std::fs::{DirBuilder, File, Metadata};
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

pub use crate::this_system::sync_folder;

/// Only its owner can enter it, or any parent that had to be made.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    builder.mode(0o700);
    builder.recursive(true).create(path)
}

/// Fails if it exists. The umask applies to `mode`.
pub fn create_new(path: &Path, #[cfg_attr(windows, expect(unused))] mode: u32) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    options.mode(mode);
    options.write(true).create_new(true).open(path)
}

/// On Windows it must be taken on trust.
pub fn only_we_can_write(#[cfg_attr(windows, expect(unused))] file: &Metadata) -> bool {
    #[cfg(unix)]
    return file.uid() == rustix::process::geteuid().as_raw() && file.mode() & 0o022 == 0;
    #[cfg(windows)]
    return true;
}

/// In whole blocks, which count for much when files are many and small.
pub fn bytes_on_disk(file: &Metadata) -> u64 {
    #[cfg(unix)]
    return 512 * file.blocks();
    #[cfg(windows)]
    return file.len().next_multiple_of(4096);
}

/// Takes what Python's `os.fsencode` gave.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(windows)]
    return String::from_utf8_lossy(bytes).into_owned().into();
}
