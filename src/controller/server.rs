//! Serves /metrics, /healthz and /readyz.

use super::{gauges, shared::Controller};
use futures::{StreamExt, stream};
use http::{Response, StatusCode, header::CONTENT_TYPE};
use http_body_util::Full;
use hyper::{body::Bytes, server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use std::{convert::Infallible, net::SocketAddr, time::Duration};
use tokio::net::{TcpListener, TcpStream};

const MOST_CONNECTIONS: usize = 256;
/// Each connection serves one request, so an idle client cannot keep the probes out for long.
const CONNECTION_DEADLINE: Duration = Duration::from_secs(10);

pub async fn serve(controller: &Controller, listener: TcpListener) {
    let connections = stream::unfold((), |()| async { Some((listener.accept().await, ())) });
    let handle = |accepted: std::io::Result<(TcpStream, SocketAddr)>| async move {
        let Ok((socket, _)) = accepted else { return tokio::time::sleep(Duration::from_millis(100)).await };
        let service =
            service_fn(|request| std::future::ready(Ok::<_, Infallible>(respond(controller, request.uri().path()))));
        let connection = http1::Builder::new()
            .keep_alive(false)
            .max_buf_size(16 << 10)
            .serve_connection(TokioIo::new(socket), service);
        let _ = tokio::time::timeout(CONNECTION_DEADLINE, connection).await;
    };
    connections.for_each_concurrent(MOST_CONNECTIONS, handle).await;
}

fn respond(controller: &Controller, path: &str) -> Response<Full<Bytes>> {
    let state = controller.state.borrow();
    let gauges = || gauges::read(&state, controller.leadership.is_held(), controller.client.now());
    let (status, body) = match path {
        "/healthz" => (StatusCode::OK, "ok\n".into()),
        // It stays ready while blind: leaving the Service would also end the scrapes that show the blindness.
        "/readyz" if state.health.was_ever_synced() => (StatusCode::OK, "ok\n".into()),
        "/readyz" => (StatusCode::SERVICE_UNAVAILABLE, "the caches have not synced yet\n".into()),
        "/metrics" => match gauges().and_then(|gauges| controller.metrics.render(&gauges.registry, gauges.text)) {
            Ok(text) => (StatusCode::OK, text),
            Err(error) => (StatusCode::INTERNAL_SERVER_ERROR, format!("{error}\n")),
        },
        _ => (StatusCode::NOT_FOUND, "not found; try /metrics, /healthz or /readyz\n".into()),
    };
    let mut response = Response::new(Full::from(body));
    *response.status_mut() = status;
    response
        .headers_mut()
        .insert(CONTENT_TYPE, http::HeaderValue::from_static("text/plain; version=0.0.4; charset=utf-8"));
    response
}
