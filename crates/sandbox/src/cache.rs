//! Compiled modules on disk. An entry is machine code and then its checksum, and appears whole or not at all.

use std::cmp::Reverse;
use std::env;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use blake3::{Hash, OUT_LEN};
use botyard_system::files;

/// Unfinished entries have it too, so that those of a killed process are cleared away with the old ones.
const EXTENSION: &str = ".cwasm";

pub struct Cache {
    folder: PathBuf,
    max_bytes: u64,
}

impl Cache {
    pub fn of_user() -> Option<Self> {
        let chosen = env::var_os("BOTYARD_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(dirs::cache_dir()?.join("botyard")))?;
        Some(Self { folder: folder.join("modules"), max_bytes: 256 << 20 })
    }

    pub fn get(&self, key: &Hash) -> Option<Vec<u8>> {
        let mut file = File::open(self.path(key)).ok()?;
        let metadata = file.metadata().ok()?;
        // Whoever can write an entry can run code as us.
        if !files::only_we_can_write(&metadata) || metadata.len() > self.max_bytes {
            return None;
        }
        let mut code = Vec::new();
        file.read_to_end(&mut code).ok()?;
        let checksum = code.split_off(code.len().checked_sub(OUT_LEN)?);
        #[allow(clippy::disallowed_methods, reason = "it only decides which entries are kept")]
        let _ = file.set_modified(SystemTime::now());
        (blake3::keyed_hash(key.as_bytes(), &code) == checksum[..]).then_some(code)
    }

    pub fn put(&self, key: &Hash, code: &[u8]) -> io::Result<()> {
        files::create_private_folder(&self.folder)?;
        let mut file = tempfile::Builder::new().suffix(EXTENSION).tempfile_in(&self.folder)?;
        file.write_all(code)?;
        file.write_all(blake3::keyed_hash(key.as_bytes(), code).as_bytes())?;
        file.persist(self.path(key))?;
        self.drop_least_recently_used()
    }

    fn drop_least_recently_used(&self) -> io::Result<()> {
        let entries = fs::read_dir(&self.folder)?.flatten();
        let mut entries: Vec<_> = entries
            .filter(|entry| entry.file_name().as_encoded_bytes().ends_with(EXTENSION.as_bytes()))
            .filter_map(|entry| Some((entry.metadata().ok()?, entry.path())))
            .collect();
        entries.sort_by_key(|(metadata, _)| Reverse(metadata.modified().ok()));
        let mut bytes = 0;
        for (metadata, path) in entries {
            bytes += metadata.len();
            if bytes > self.max_bytes {
                // Another process may have got there first.
                let _ = fs::remove_file(path);
            }
        }
        Ok(())
    }

    fn path(&self, key: &Hash) -> PathBuf {
        self.folder.join(format!("{key}{EXTENSION}"))
    }
}

#[cfg(test)]
mod tests {
    use std::os::unix::fs::PermissionsExt;
    use std::time::Duration;

    use super::*;

    fn cache(max_bytes: u64) -> (tempfile::TempDir, Cache) {
        let root = tempfile::tempdir().unwrap();
        let folder = root.path().join("not/there/yet");
        (root, Cache { folder, max_bytes })
    }

    #[test]
    fn an_entry_that_is_damaged_misnamed_or_open_to_others_is_a_miss() {
        let ((_root, cache), key, other) = (cache(1000), blake3::hash(b"a"), blake3::hash(b"b"));
        cache.put(&key, b"machine code").unwrap();
        let whole = fs::read(cache.path(&key)).unwrap();
        for damaged in [&[][..], &whole[..20], &whole[1..], &[b"M", &whole[1..]].concat()] {
            fs::write(cache.path(&key), damaged).unwrap();
            assert_eq!(cache.get(&key), None);
        }
        cache.put(&key, b"machine code").unwrap();
        assert_eq!(cache.get(&key).unwrap(), b"machine code");
        fs::copy(cache.path(&key), cache.path(&other)).unwrap();
        assert_eq!(cache.get(&other), None);
        fs::set_permissions(cache.path(&key), fs::Permissions::from_mode(0o666)).unwrap();
        assert_eq!(cache.get(&key), None);
    }

    #[test]
    fn a_full_cache_drops_what_was_used_longest_ago_and_only_its_own_files() {
        let ((_root, cache), keys) = (cache(300), [b"a", b"b", b"c"].map(|name| blake3::hash(name)));
        for (second, key) in (1..).zip(&keys[..2]) {
            cache.put(key, &[0; 100]).unwrap();
            let then = SystemTime::UNIX_EPOCH + Duration::from_secs(second);
            File::open(cache.path(key)).unwrap().set_modified(then).unwrap();
        }
        fs::write(cache.folder.join("notes.txt"), [0; 1000]).unwrap();
        cache.get(&keys[0]).unwrap();
        cache.put(&keys[2], &[0; 100]).unwrap();
        assert_eq!(keys.map(|key| cache.get(&key).is_some()), [true, false, true]);
        assert!(cache.folder.join("notes.txt").exists());
    }

    #[test]
    fn a_reader_never_sees_a_half_written_entry() {
        let ((_root, cache), key, code) = (cache(1 << 30), blake3::hash(b"a"), vec![7; 1 << 18]);
        cache.put(&key, &code).unwrap();
        std::thread::scope(|scope| {
            for _ in 0..3 {
                scope.spawn(|| {
                    for _ in 0..20 {
                        cache.put(&key, &code).unwrap();
                        assert!(cache.get(&key).unwrap() == code);
                    }
                });
            }
        });
    }
}
