//! The part of a kubelet that serves logs to the API server, on loopback.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use e2e::Cluster;
use http::{Request, Response};
use hyper::{body::Incoming, server::conn::http1, service::service_fn};
use hyper_util::rt::TokioIo;
use jiff::Timestamp;
use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::task::JoinHandle;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use tokio_rustls::rustls::{ServerConfig, crypto::ring};

pub struct LogServer {
    port: u16,
    state: Arc<Mutex<State>>,
    task: JoinHandle<()>,
}

#[derive(Default)]
struct State {
    /// By `pod/container`. `None` never answers.
    logs: BTreeMap<String, Option<String>>,
    asked: Vec<String>,
}

impl LogServer {
    pub async fn start(cluster: &Cluster) -> Result<Self> {
        // The API server checks no kubelet's certificate, so its own will do.
        let chain = CertificateDer::pem_file_iter(cluster.certificate())?.collect::<Result<_, _>>()?;
        let key = PrivateKeyDer::from_pem_file(cluster.certificate().with_extension("key"))?;
        #[expect(deprecated, reason = "it lacks post-quantum key exchange, which loopback does not need")]
        let config = ServerConfig::builder_with_provider(ring::default_provider().into());
        let config = config.with_safe_default_protocol_versions()?.with_no_client_auth();
        let tls = TlsAcceptor::from(Arc::new(config.with_single_cert(chain, key)?));
        let (listener, state) = (TcpListener::bind("127.0.0.1:0").await?, Arc::default());
        Ok(Self {
            port: listener.local_addr()?.port(),
            task: tokio::spawn(serve(listener, tls, Arc::clone(&state))),
            state,
        })
    }

    /// What a Node needs for the API server to come here.
    pub fn address(&self) -> Value {
        let addresses = json!([{"type": "InternalIP", "address": "127.0.0.1"}]);
        json!({"status": {"addresses": addresses, "daemonEndpoints": {"kubeletEndpoint": {"Port": self.port}}}})
    }

    /// Replaces a container's log with klog lines of this moment, each given as `E file.go text`.
    pub fn write(&self, container: &str, lines: &[&str]) {
        let now = Timestamp::now();
        let line = |line: &&str| {
            let (file, text) = line[2..].split_once(' ').unwrap_or_default();
            format!("{now} {}{} 1 {file}:1] {text}\n", &line[..1], now.strftime("%m%d %T.000000"))
        };
        self.state.lock().unwrap().logs.insert(container.into(), Some(lines.iter().map(line).collect()));
    }

    pub fn hang(&self, container: &str) {
        self.state.lock().unwrap().logs.insert(container.into(), None);
    }

    /// Each `pod/container?query` since the last call, sorted.
    pub fn take_requests(&self) -> Vec<String> {
        let mut asked = std::mem::take(&mut self.state.lock().unwrap().asked);
        asked.sort();
        asked
    }
}

impl Drop for LogServer {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn serve(listener: TcpListener, tls: TlsAcceptor, state: Arc<Mutex<State>>) {
    while let Ok((stream, _)) = listener.accept().await {
        let (tls, state) = (tls.clone(), Arc::clone(&state));
        tokio::spawn(async move {
            let Ok(stream) = tls.accept(stream).await else { return };
            let service = service_fn(|request| answer(request, &state));
            let _ = http1::Builder::new().serve_connection(TokioIo::new(stream), service).await;
        });
    }
}

/// For `/containerLogs/namespace/pod/container`.
async fn answer(request: Request<Incoming>, state: &Mutex<State>) -> Result<Response<String>> {
    let container = request.uri().path().splitn(4, '/').last().unwrap_or_default();
    let log = {
        let mut state = state.lock().unwrap();
        state.asked.push(format!("{container}?{}", request.uri().query().unwrap_or_default()));
        state.logs.get(container).cloned().unwrap_or(Some(String::new()))
    };
    match log {
        Some(text) => Ok(Response::new(text)),
        None => std::future::pending().await,
    }
}
