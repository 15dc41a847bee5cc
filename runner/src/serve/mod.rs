//! Every registered game, in a browser.

mod api;
mod bots;
mod failure;
mod guards;
mod snapshot;
mod tables;

use std::net::Ipv4Addr;

use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;
use framework::{Error, Result};
use serde_json::json;
use tokio::net::TcpListener;

use crate::present::output;

/// Requests that run plugin code at the same time. The rest wait their turn.
const MAX_WORKERS: usize = 8;

macro_rules! asset {
    ($name:literal, $kind:literal) => {
        (
            concat!("/", $name),
            concat!("text/", $kind, "; charset=utf-8"),
            include_str!(concat!("../../web/", $name)),
        )
    };
}

const ASSETS: [(&str, &str, &str); 9] = [
    (
        "/",
        "text/html; charset=utf-8",
        include_str!("../../web/index.html"),
    ),
    asset!("style.css", "css"),
    asset!("board.css", "css"),
    asset!("api.js", "javascript"),
    asset!("board.js", "javascript"),
    asset!("dom.js", "javascript"),
    asset!("lobby.js", "javascript"),
    asset!("main.js", "javascript"),
    asset!("table.js", "javascript"),
];

/// Serves until the process is stopped. With a `seed`, every game has that one.
pub(crate) fn run(port: u16, seed: Option<u64>, json: bool) -> Result<()> {
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    let runtime = runtime
        .enable_all()
        .max_blocking_threads(MAX_WORKERS)
        .thread_stack_size(8 << 20)
        .build()?;
    runtime.block_on(async {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .await
            .map_err(|error| {
                Error::failed(format!(
                    "cannot listen on port {}: {error}; choose another with --port",
                    port
                ))
            })?;
        let url = format!("http://{}/", listener.local_addr()?);
        output::print_raw(if json {
            json!({ "url": url }).to_string()
        } else {
            url
        })?;
        output::note("open that address in a browser; Ctrl-C stops the server");
        Ok(axum::serve(listener, router(seed)).await?)
    })
}

fn router(seed: Option<u64>) -> Router {
    let mut router = Router::new().nest("/api", api::router(seed));
    for (path, kind, contents) in ASSETS {
        router = router.route(path, get(([(CONTENT_TYPE, kind)], contents)));
    }
    router
        .layer(DefaultBodyLimit::max(guards::MAX_BODY_BYTES))
        .layer(axum::middleware::from_fn(guards::check))
}
