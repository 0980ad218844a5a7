//! Every operation of the API.

use super::Route;
use super::route::Effort::{self, Password, Submission, Trial};
use crate::admin::{web as admin, web_people};
use crate::contests::pages;
use crate::finals::show;
use crate::ladder::{board, queue};
use crate::{matches, people, remote, submissions, teams, trials, versions};

#[rustfmt::skip]
pub fn all() -> Vec<Route> {
    vec![
        Route::new("POST /api/join", people::join, "Join with the code").costing(Password),
        Route::new("POST /api/sign-in", people::sign_in, "Sign in").costing(Password),
        Route::new("POST /api/password", people::change_password, "Change a password, which ends its tokens").costing(Password),
        Route::new("POST /api/sign-in/admin", people::sign_in_admin, "Sign in with the admin link's token"),
        Route::new("POST /api/sign-out", people::sign_out, "End the token that this is called with"),
        Route::new("POST /api/tokens", people::new_token, "Make a token for a program"),
        Route::new("GET /api/me", people::me, "Who is calling"),
        Route::new("PUT /api/team", teams::rename_own, "Rename your team"),
        Route::new("POST /api/team/join", teams::join, "Move to another team"),
        Route::new("POST /api/team/leave", teams::leave, "Move to a new team of your own"),

        Route::new("GET /api/contests", pages::list, "List the contests"),
        Route::new("GET /api/contests/{contest}", pages::describe, "What a contest accepts"),
        Route::new("GET /api/contests/{contest}/rules", pages::rules, "Its rules and maps"),
        Route::new("GET /api/contests/{contest}/starters", pages::starters, "Bots to begin from"),
        Route::new("GET /api/contests/{contest}/leaderboard", board::present, "The standings now").costing(Effort::None),
        Route::new("GET /api/contests/{contest}/seasons/{season}", board::past, "The standings at the end of a season"),
        Route::new("GET /api/contests/{contest}/queue", queue::describe, "What is being played, and what it costs"),
        Route::new("GET /api/contests/{contest}/matches", matches::of_contest, "Its matches, the latest first"),
        Route::new("GET /api/contests/{contest}/finals", show::describe, "As much of its finals as has been revealed"),
        Route::new("GET /api/contests/{contest}/finals/{number}/replay", show::download, "A revealed match of the bracket"),
        Route::new("GET /api/contests/{contest}/finals/{number}/watch", show::watch, "The same in the viewer"),

        Route::new("GET /api/contests/{contest}/progress", pages::progress, "Your deadline, milestones and the version that counts"),
        Route::new("GET /api/contests/{contest}/drafts", pages::drafts, "Your drafts"),
        Route::new("PUT /api/contests/{contest}/drafts/{file}", pages::save_draft, "Save a draft"),
        Route::new("POST /api/contests/{contest}/trials", trials::play, "Try a bot against a house bot").costing(Trial),
        Route::new("GET /api/trial/replay", trials::download, "Your latest trial's replay"),
        Route::new("GET /api/trial/watch", trials::watch, "Your latest trial in the viewer"),
        Route::new("GET /api/contests/{contest}/versions", versions::of_own_team, "Your team's versions"),
        Route::new("POST /api/contests/{contest}/versions", submissions::upload, "Submit a file or a zip").costing(Submission),
        Route::new("POST /api/contests/{contest}/versions/url", submissions::url, "Submit a web server").costing(Submission),
        Route::new("POST /api/contests/{contest}/versions/remote", submissions::remote, "Submit a bot that is waiting at `seat`").costing(Submission),
        Route::new("GET /api/contests/{contest}/seat", remote::take_seat, "A WebSocket on which a remote bot plays one match"),
        Route::new("PUT /api/contests/{contest}/entry", versions::go_back, "Make one of your versions the entry"),
        Route::new("POST /api/contests/{contest}/challenges", queue::challenge, "Ask for unrated matches").costing(Trial),

        Route::new("GET /api/versions/{id}", versions::describe, "A version's record, ratings and opponents"),
        Route::new("GET /api/versions/{id}/matches", matches::of_version, "Its matches, the latest first"),
        Route::new("GET /api/versions/{id}/source", versions::source, "Its source, for its team and the admin"),
        Route::new("GET /api/matches/{id}", matches::describe, "A match's result"),
        Route::new("GET /api/matches/{id}/replay", matches::download, "Its replay, with the logs that you may see"),
        Route::new("GET /api/matches/{id}/watch", matches::watch, "The same in the viewer"),

        Route::new("GET /api/admin/site", admin::site, "The join code, the allow-list and the disk"),
        Route::new("POST /api/admin/join-code", admin::new_join_code, "Replace the join code"),
        Route::new("DELETE /api/admin/join-code", admin::end_join_code, "Let only claim codes in"),
        Route::new("PUT /api/admin/allowed-hosts", admin::allow_hosts, "Set the hosts to which requests may go"),
        Route::new("GET /api/admin/games", admin::games, "Each game's maps, settings and usual contest"),
        Route::new("GET /api/admin/contests/{contest}", admin::contest, "A contest's settings"),
        Route::new("PUT /api/admin/contests/{contest}", admin::save_contest, "Make or change a contest"),
        Route::new("POST /api/admin/contests/{contest}/prune", admin::prune, "Delete old replays, and keep their results"),
        Route::new("GET /api/admin/audit", admin::audit, "What admins have done, the latest first"),
        Route::new("GET /api/admin/contests/{contest}/people", admin::grades, "How each person stands"),
        Route::new("GET /api/admin/contests/{contest}/standings.csv", admin::grade_sheet, "The same as a sheet"),
        Route::new("GET /api/admin/contests/{contest}/export.zip", admin::export, "Grades, sources, finals and a static site"),
        Route::new("GET /api/admin/contests/{contest}/finals", admin::finals, "How far the finals have come"),
        Route::new("POST /api/admin/contests/{contest}/finals", admin::start_finals, "Freeze the entries and start the finals"),
        Route::new("DELETE /api/admin/contests/{contest}/finals", admin::discard_finals, "Discard them"),
        Route::new("POST /api/admin/contests/{contest}/finals/reveal", admin::reveal, "Reveal their next stage"),

        Route::new("GET /api/admin/people", web_people::list, "The roster and the accounts"),
        Route::new("POST /api/admin/roster", web_people::import_roster, "Preview or import a roster in CSV"),
        Route::new("GET /api/admin/claim-codes.csv", web_people::claim_codes, "The codes that are still to be used"),
        Route::new("DELETE /api/admin/roster/{id}", web_people::forget_row, "Delete a row that nobody has claimed"),
        Route::new("POST /api/admin/people/{id}/password", web_people::reset_password, "Reset a password").costing(Password),
        Route::new("PUT /api/admin/people/{id}", web_people::rename_person, "Rename an account"),
        Route::new("DELETE /api/admin/people/{id}", web_people::forget, "Delete a person's data"),
        Route::new("PUT /api/admin/teams/{id}", web_people::rename_team, "Rename a team"),
        Route::new("PUT /api/admin/contests/{contest}/teams/{id}/extension", web_people::extend, "Extend a team's deadline"),
        Route::new("PUT /api/admin/contests/{contest}/teams/{id}/ruling", web_people::disqualify, "Disqualify or reinstate it, and recompute"),
    ]
}
