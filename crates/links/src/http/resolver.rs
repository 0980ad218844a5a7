use std::sync::Mutex;
use std::time::{Duration, Instant};

use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::NextTimeout;

const ADDRESS_LIFE: Duration = Duration::from_secs(30);

/// ureq resolves the host before every request, even on a live connection, and starts a thread to do it.
#[derive(Debug, Default)]
pub struct CachedResolver(Mutex<Option<(Uri, Instant, ResolvedSocketAddrs)>>);

impl Resolver for CachedResolver {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        let cache = || self.0.lock().expect("nothing panics while holding the cache");
        if let Some((known, since, addresses)) = &*cache()
            && known == uri
            && since.elapsed() < ADDRESS_LIFE
        {
            return Ok(addresses.clone());
        }
        let addresses = DefaultResolver::default().resolve(uri, config, timeout)?;
        *cache() = Some((uri.clone(), Instant::now(), addresses.clone()));
        Ok(addresses)
    }
}
