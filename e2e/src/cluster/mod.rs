//! Real etcd, API server, controller manager and scheduler on loopback, with played kubelets and attachers.

mod audit;
mod backup;
mod commands;
mod report;
mod servers;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Result, anyhow, bail};
use http::Method;
use serde_json::{Value, json};
use tokio::sync::{Semaphore, SemaphorePermit};

pub use audit::Request;
use servers::{ADMIN_KUBECONFIG, CERTIFICATE, Layout};

use crate::api::{self, Api};
use crate::json::Object;
use crate::played::Played;
use crate::process::{Process, Scratch};
use crate::tools::Tool;
use crate::wait::eventually;

/// More control planes than this at once would starve each other of CPU.
static SLOTS: Semaphore = Semaphore::const_new(2);

#[derive(Clone, Default)]
pub struct Options {
    /// Only etcd and the API server: no controller manager, scheduler, kubelets or attachers.
    pub bare: bool,
    pub api_server_flags: Vec<String>,
}

/// Dropping it ends its processes and removes its files.
pub struct Cluster {
    /// An administrator's client.
    pub api: Api,
    pub played: Played,
    api_server: Mutex<Option<Process>>,
    etcd: Mutex<Option<Process>>,
    other_servers: Vec<Process>,
    options: Options,
    layout: Layout,
    scratch: Scratch,
    _slot: SemaphorePermit<'static>,
}

impl Cluster {
    /// Waits its turn if this process has two clusters already.
    pub async fn start() -> Result<Self> {
        Self::start_with(Options::default()).await
    }

    pub async fn start_with(options: Options) -> Result<Self> {
        Self::start_tuned(options, &[]).await
    }

    /// [`Cluster::start_with`], with more flags for the controller manager.
    pub async fn start_tuned(options: Options, controller_manager_flags: &[&str]) -> Result<Self> {
        let slot = SLOTS.acquire().await?;
        for tool in [Tool::Etcd, Tool::ApiServer, Tool::ControllerManager, Tool::Scheduler, Tool::Kubectl] {
            tokio::task::spawn_blocking(move || tool.path()).await??;
        }
        let scratch = Scratch::new()?;
        let layout = Layout::create(scratch.path())?;
        let kubeconfig =
            layout.write_kubeconfig(ADMIN_KUBECONFIG, &layout.api_url(), &layout.admin_token, "default")?;

        let (etcd, mut other_servers) = (layout.etcd()?, Vec::new());
        let api_server = layout.api_server(&options.api_server_flags)?;
        let api = connect(&kubeconfig, &[&etcd, &api_server]).await?;
        let mut played = Played::new(api.clone());
        if !options.bare {
            other_servers.extend([layout.controller_manager(controller_manager_flags)?, layout.scheduler()?]);
            played.start()?;
        }
        let (api_server, etcd) = (Mutex::new(Some(api_server)), Mutex::new(Some(etcd)));
        Ok(Self { api, played, api_server, etcd, other_servers, options, layout, scratch, _slot: slot })
    }

    /// Kills the API server. etcd and its data stay.
    pub fn stop_api_server(&self) {
        self.replace_api_server(None);
    }

    /// Kills the API server if it runs, starts it on the same port and waits until it is ready.
    pub async fn restart_api_server(&self) -> Result<()> {
        self.stop_api_server();
        let server = self.layout.api_server(&self.options.api_server_flags)?;
        connect(&self.kubeconfig(), &[&server]).await?;
        self.replace_api_server(Some(server));
        Ok(())
    }

    fn replace_api_server(&self, server: Option<Process>) {
        *self.api_server.lock().unwrap_or_else(std::sync::PoisonError::into_inner) = server;
    }

    /// The cluster's temporary folder, which tests may use too.
    pub fn folder(&self) -> &Path {
        self.scratch.path()
    }

    pub fn url(&self) -> String {
        self.layout.api_url()
    }

    /// Plain HTTP, with no authentication.
    pub fn etcd_url(&self) -> String {
        self.layout.etcd_url()
    }

    /// The API server's certificate and its authority, in PEM.
    pub fn certificate(&self) -> PathBuf {
        self.folder().join(CERTIFICATE)
    }

    /// An administrator's kubeconfig.
    pub fn kubeconfig(&self) -> PathBuf {
        self.folder().join(ADMIN_KUBECONFIG)
    }

    /// A kubeconfig for an existing service account, whose context is in the account's namespace.
    /// `server` is [`Cluster::url`] or a proxy's.
    pub async fn kubeconfig_for(&self, namespace: &str, account: &str, server: &str) -> Result<PathBuf> {
        let request = json!({"spec": {"expirationSeconds": 7 * 24 * 3600}});
        let path = api::path("ServiceAccount", namespace, &format!("{account}/token"))?;
        let answer = self.api.call(Method::POST, &path, &request).await?;
        let file = format!("{account}-{:08x}.kubeconfig", fastrand::u32(..));
        self.layout.write_kubeconfig(&file, server, answer.text("/status/token"), namespace)
    }

    /// Creates a namespace if need be, with the service account that its Pods need.
    pub async fn add_namespace(&self, name: &str) -> Result<()> {
        self.api.apply(json!({"kind": "Namespace", "metadata": {"name": name}})).await?;
        self.api.apply(json!({"kind": "ServiceAccount", "metadata": {"name": "default", "namespace": name}})).await?;
        Ok(())
    }

    /// Every request of any service account so far, the controller's among them, in the order of their answers.
    pub fn requests(&self) -> Result<Vec<Request>> {
        audit::read(self.folder())
    }

    /// Those of [`Cluster::requests`] that are writes.
    pub fn writes(&self) -> Result<Vec<Request>> {
        Ok(self.requests()?.into_iter().filter(Request::is_write).collect())
    }

    /// [`eventually`], with the cluster's state in the error.
    pub async fn eventually<T>(&self, what: &str, check: impl AsyncFnMut() -> Result<T>) -> Result<T> {
        self.explain("", eventually(what, check).await).await
    }

    /// Adds the state of a namespace (`""` for all) to an error.
    pub(crate) async fn explain<T>(&self, namespace: &str, result: Result<T>) -> Result<T> {
        match result {
            Ok(value) => Ok(value),
            Err(error) => Err(anyhow!("{error:#}\n{}", self.report(namespace).await)),
        }
    }
}

/// Waits for the API server to be ready, but no longer than `servers` live.
async fn connect(kubeconfig: &Path, servers: &[&Process]) -> Result<Api> {
    let outcome = eventually("the API server", async || {
        if servers.iter().any(|server| server.exit_status().is_some()) {
            return Ok(None);
        }
        let api = Api::from_kubeconfig(kubeconfig).await?;
        api.call(Method::GET, "/readyz", &Value::Null).await?;
        api.get("Namespace", "", "default").await?;
        Ok(Some(api))
    });
    let reason = match outcome.await {
        Ok(Some(api)) => return Ok(api),
        Ok(None) => "a server exited at start".into(),
        Err(error) => format!("{error:#}"),
    };
    bail!("{reason}\n{}", servers.iter().map(|server| server.log_tail()).collect::<Vec<_>>().join("\n"))
}
