//! What keeps other web pages away from the server, and other code out of our page.

use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap, HeaderValue};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::failure::Failure;

pub(super) const MAX_BODY_BYTES: usize = 2 << 20;

const POLICY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'";

pub(super) async fn check(request: Request, next: Next) -> Response {
    let mut response = match is_local(request.headers()) {
        true => next.run(request).await,
        false => Failure::new(
            StatusCode::FORBIDDEN,
            "only this server's own page on localhost may use it",
        )
        .into_response(),
    };
    if response.status() == StatusCode::PAYLOAD_TOO_LARGE {
        let message = format!(
            "the request is over the limit of {} MiB",
            MAX_BODY_BYTES >> 20
        );
        response = Failure::new(StatusCode::PAYLOAD_TOO_LARGE, message).into_response();
    }
    let headers = response.headers_mut();
    headers.insert(
        header::CONTENT_SECURITY_POLICY,
        HeaderValue::from_static(POLICY),
    );
    headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    response
}

/// A foreign `Host` means a rebound DNS name, and a foreign `Origin` another site's script.
/// The port is free, so that an SSH tunnel works.
fn is_local(headers: &HeaderMap) -> bool {
    let Some(host) = headers
        .get(header::HOST)
        .and_then(|host| host.to_str().ok())
    else {
        return false;
    };
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| port.parse::<u16>().is_ok())
        .map_or(host, |(name, _)| name);
    ["localhost", "127.0.0.1", "[::1]"].contains(&name)
        && headers
            .get_all(header::ORIGIN)
            .iter()
            .all(|origin| *origin == format!("http://{host}"))
}
