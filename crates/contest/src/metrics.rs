use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::registry::Registry;

type Labelled<M> = Family<[(&'static str, String); 1], M>;

#[derive(Default)]
pub struct Metrics {
    pub requests: Family<[(&'static str, u16); 1], Counter>,
    pub matches: Labelled<Counter>,
    pub submissions: Labelled<Counter>,
    pub unsettled: Labelled<Gauge>,
    pub failed_jobs: Counter,
    pub booked: Gauge,
    pub free_bytes: Gauge,
    pub paused: Gauge,
}

impl Metrics {
    pub fn text(&self) -> String {
        let mut registry = Registry::with_prefix("botyard");
        registry.register("http_requests", "Requests answered", self.requests.clone());
        registry.register("matches", "Ladder matches and challenges stored", self.matches.clone());
        registry.register("submissions", "Submissions checked", self.submissions.clone());
        registry.register("unsettled_entries", "Entries whose rating is in doubt", self.unsettled.clone());
        registry.register(
            "failed_jobs",
            "Batches of matches that the host could not play",
            self.failed_jobs.clone(),
        );
        registry.register("booked_matches", "Matches that are waiting or in play", self.booked.clone());
        registry.register("free_bytes", "Room left for the data folder", self.free_bytes.clone());
        registry.register("paused", "1 while scheduling waits for disk space", self.paused.clone());
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &registry).expect("a string takes any write");
        text
    }
}
