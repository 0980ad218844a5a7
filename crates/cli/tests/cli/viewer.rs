//! The server behind `watch` and `demo`. The browser tests in crates/web cover the page.

use std::net::TcpListener;

use ureq::ResponseExt;

use crate::support::{Background, Yard};

fn serve(yard: &Yard, arguments: &[&str]) -> (Background, String) {
    let mut server = Background::start(yard.command(arguments).args(["--port", "0", "--no-open"]));
    let address = server.stderr_line().strip_prefix("listening on ").unwrap().to_owned();
    assert!(address.starts_with("127.0.0.1:"));
    assert_eq!(server.stderr_line(), format!("viewer at http://{address}/"));
    (server, address)
}

fn get(address: &str, path: &str, host: &str) -> (u16, String, String) {
    let request =
        ureq::get(format!("http://{address}{path}")).config().proxy(None).http_status_as_error(false).build();
    let mut response = request.header("host", host).call().unwrap();
    (
        response.status().as_u16(),
        response.get_uri().path().into(),
        response.body_mut().read_to_string().unwrap(),
    )
}

#[test]
fn a_demos_address_shows_the_same_match_again() {
    let (_server, address) = serve(&Yard::new(), &["demo", "--seed", "7"]);
    let (status, path, page) = get(&address, "/", "localhost");
    assert_eq!((status, path.as_str()), (200, "/demo/artillery/7"));
    assert_eq!(get(&address, &path, "localhost").2, page);
    assert_ne!(get(&address, "/demo/artillery", "localhost").2, page);
    assert_eq!(get(&address, "/demo/chess", "localhost").0, 404);
}

#[test]
fn a_match_is_not_shown_to_a_site_that_points_its_name_at_loopback() {
    let yard = Yard::new();
    let (_server, address) = serve(&yard, &["fight", "artillery", "house:idle", "house:rookie", "--watch"]);
    assert!(get(&address, "/", &address).2.contains("house:rookie"));
    assert_eq!(get(&address, "/", "rebound.example").0, 403);
}

#[test]
fn a_port_in_use_or_unplayable_settings_are_refused_at_once() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    Yard::new().refuses(&["demo", "--no-open", "--port", &port], "Address already in use");
    Yard::new().refuses(&["demo", "--no-open", "--set", "spawn_from=0.4"], "spawn_from");
}
