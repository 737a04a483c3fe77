//! `volume-doctor run`, under the service account and permissions that the chart gives it.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

use anyhow::{Context, Result, bail, ensure};
use http::Method;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::binary::{self, repository};
use crate::cluster::Cluster;
use crate::json::Object;
use crate::process::Process;
use crate::wait::eventually;

/// The name of the release, its namespace and its service account.
pub const NAMESPACE: &str = "volume-doctor";

/// Chart values that grant the rights for every remediation action.
pub const ALL_ACTIONS: &[&str] = &[
    "remediation.actions.switchToRecreate=true",
    "remediation.actions.scaleDownOldReplicaSet=true",
    "remediation.actions.detachOrphanedAttachment=true",
    "remediation.actions.removeOrphanFinalizer=true",
];

impl Cluster {
    /// Installs the CRDs and the chart's permissions. Each of `values` is an argument for Helm's `--set`.
    pub async fn install(&self, values: &[&str]) -> Result<()> {
        tokio::try_join!(self.install_crds(), self.install_permissions(values))?;
        Ok(())
    }

    pub async fn install_crds(&self) -> Result<()> {
        self.install_crds_from(&repository().join("crds")).await
    }

    pub async fn install_crds_from(&self, folder: &Path) -> Result<()> {
        for file in ["volumediagnoses.yaml", "volumeincidents.yaml", "volumeremediationpolicies.yaml"] {
            let path = folder.join(file);
            // The first release had no incidents.
            if file == "volumeincidents.yaml" && !path.exists() {
                continue;
            }
            let text = std::fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
            self.add_crd(serde_saphyr::from_str(&text)?).await?;
        }
        Ok(())
    }

    /// Applies a CRD and waits until its kind is served.
    pub async fn add_crd(&self, crd: Value) -> Result<()> {
        let crd = self.api.apply(crd).await?;
        eventually(crd.name(), async || self.api.list(crd.text("/spec/names/kind"), "").await).await?;
        Ok(())
    }

    /// Applies the chart's service account, roles and bindings, and nothing else of it.
    pub async fn install_permissions(&self, values: &[&str]) -> Result<()> {
        let chart = repository().join("charts/volume-doctor").to_string_lossy().into_owned();
        let mut arguments = vec!["template", NAMESPACE, &chart, "--namespace", NAMESPACE];
        arguments.extend(values.iter().flat_map(|value| ["--set", value]));
        let objects: Vec<Value> = serde_saphyr::from_multiple(&self.helm(&arguments).await?)?;

        self.add_namespace(NAMESPACE).await?;
        for object in
            objects.into_iter().filter(|it| it["kind"] == "ServiceAccount" || it.text("/kind").contains("Role"))
        {
            self.api.apply(object).await?;
        }
        self.until_allowed(NAMESPACE, NAMESPACE, json!({"verb": "list", "resource": "nodes"})).await?;
        let diagnoses = json!({"verb": "create", "group": "volumedoctor.dev", "resource": "volumediagnoses", "namespace": NAMESPACE});
        self.until_allowed(NAMESPACE, NAMESPACE, diagnoses).await
    }

    /// Lets the controller keep its Lease and incidents in another namespace, as the chart does in its own.
    pub async fn allow_as_home(&self, namespace: &str) -> Result<()> {
        let name = "volume-doctor-home";
        for kind in ["Role", "RoleBinding"] {
            let mut copy = self.api.get(kind, NAMESPACE, name).await?;
            copy["metadata"] = json!({"name": name, "namespace": namespace});
            self.api.apply(copy).await?;
        }
        let incidents =
            json!({"verb": "list", "group": "volumedoctor.dev", "resource": "volumeincidents", "namespace": namespace});
        self.until_allowed(NAMESPACE, NAMESPACE, incidents).await
    }

    /// Waits until the authorizer lets a service account do what the `resourceAttributes` describe.
    pub async fn until_allowed(&self, namespace: &str, account: &str, attributes: Value) -> Result<()> {
        let user = format!("system:serviceaccount:{namespace}:{account}");
        let review = json!({"spec": {"user": user, "resourceAttributes": attributes}});
        eventually(&format!("{user} to be allowed {attributes}"), async || {
            let answer =
                self.api.call(Method::POST, "/apis/authorization.k8s.io/v1/subjectaccessreviews", &review).await?;
            ensure!(answer["status"]["allowed"] == true, "it is denied");
            Ok(())
        })
        .await
    }

    /// A kubeconfig for the controller's service account. `server` is [`Cluster::url`] or a proxy's.
    pub async fn controller_kubeconfig(&self, server: &str) -> Result<PathBuf> {
        self.kubeconfig_for(NAMESPACE, NAMESPACE, server).await
    }
}

/// A running controller. Dropping it kills it.
pub struct Controller {
    pub process: Process,
}

impl Controller {
    /// Starts one after [`Cluster::install`], and waits until it is ready.
    pub async fn start(cluster: &Cluster, flags: &[&str]) -> Result<Self> {
        Self::start_via(cluster, &cluster.url(), flags).await
    }

    /// [`Controller::start`] through another URL, such as a proxy's.
    pub async fn start_via(cluster: &Cluster, server: &str, flags: &[&str]) -> Result<Self> {
        let controller = Self::spawn(cluster, &cluster.controller_kubeconfig(server).await?, flags).await?;
        controller.ready().await?;
        Ok(controller)
    }

    /// Starts one and does not wait. It logs JSON and listens on a free port; `--stuck-after` is 1s unless given.
    pub async fn spawn(cluster: &Cluster, kubeconfig: &Path, flags: &[&str]) -> Result<Self> {
        let name = format!("volume-doctor-{:08x}", fastrand::u32(..));
        let mut command = Process::command(binary::path().await?);
        cluster.isolate(&mut command)?;
        command.env("KUBECONFIG", kubeconfig).env("POD_NAME", &name).arg("run").args(flags);
        for (flag, default) in [("--listen", "127.0.0.1:0"), ("--log-format", "json"), ("--stuck-after", "1s")] {
            if !flags.iter().any(|given| given.starts_with(flag)) {
                command.args([flag, default]);
            }
        }
        Ok(Self { process: Process::spawn(&mut command, &cluster.folder().join(format!("{name}.log")))? })
    }

    /// Waits for `/readyz`, but no longer than the process lives.
    pub async fn ready(&self) -> Result<()> {
        let outcome = eventually("the controller to be ready", async || {
            let status = self.process.exit_status();
            ensure!(status.is_some() || self.get("/readyz").await?.0 == 200, "it is not:\n{}", self.process.log_tail());
            Ok(status)
        });
        match outcome.await? {
            Some(status) => bail!("the controller ended with {status}:\n{}", self.process.log_tail()),
            None => Ok(()),
        }
    }

    /// Waits for the process to end.
    pub async fn exited(&self) -> Result<ExitStatus> {
        eventually("the controller to exit", async || {
            self.process.exit_status().with_context(|| self.process.log_tail())
        })
        .await
    }

    /// Sends a signal that ends it (`TERM`, `INT`, `KILL`), and waits.
    pub async fn stop(&self, signal: &str) -> Result<ExitStatus> {
        self.process.signal(signal)?;
        self.exited().await
    }

    /// Waits until its log holds `phrase`.
    pub async fn logs(&self, phrase: &str) -> Result<()> {
        eventually(&format!("{phrase:?} in the log"), async || {
            ensure!(self.process.log().contains(phrase), "{}", self.process.log_tail());
            Ok(())
        })
        .await
    }

    /// Where it serves HTTP, once it has logged that.
    pub fn address(&self) -> Result<SocketAddr> {
        let log = self.process.log();
        let line = log.lines().find(|line| line.contains("listening"));
        let words = line.unwrap_or_default().split(['"', '=', ' ']);
        words.filter_map(|word| word.parse().ok()).next().with_context(|| format!("it is not listening:\n{log}"))
    }

    /// The status and body of a GET.
    pub async fn get(&self, path: &str) -> Result<(u16, String)> {
        let mut stream = TcpStream::connect(self.address()?).await?;
        stream.write_all(format!("GET {path} HTTP/1.0\r\nHost: localhost\r\n\r\n").as_bytes()).await?;
        let mut response = String::new();
        stream.read_to_string(&mut response).await?;
        let (head, body) = response.split_once("\r\n\r\n").context("the answer is not HTTP")?;
        Ok((head.split(' ').nth(1).unwrap_or_default().parse()?, body.into()))
    }

    pub async fn metrics(&self) -> Result<String> {
        let (code, body) = self.get("/metrics").await?;
        ensure!(code == 200, "/metrics answered {code}: {body}");
        Ok(body)
    }

    /// Waits until [`Controller::metric`] has this value. Metrics and objects are written apart, in either order.
    pub async fn shows(&self, name: &str, labels: &[(&str, &str)], value: impl Into<Option<f64>>) -> Result<()> {
        let value = value.into();
        eventually(&format!("{name}{labels:?} to be {value:?}"), async || {
            let found = self.metric(name, labels).await?;
            ensure!(found == value, "it is {found:?}:\n{}", self.process.log_tail());
            Ok(())
        })
        .await
    }

    /// Waits until [`Controller::metric`] is one or more. For counters that other scenarios raise too.
    pub async fn has_counted(&self, name: &str, labels: &[(&str, &str)]) -> Result<()> {
        eventually(&format!("{name}{labels:?} to count one"), async || {
            let found = self.metric(name, labels).await?;
            ensure!(found >= Some(1.0), "it is {found:?}");
            Ok(())
        })
        .await
    }

    /// The sum of the series of `volume_doctor_NAME` that have all of `labels`; `None` if there is no such series.
    pub async fn metric(&self, name: &str, labels: &[(&str, &str)]) -> Result<Option<f64>> {
        let name = format!("volume_doctor_{name}");
        let has = |line: &str, (key, value): &(&str, &str)| {
            ['{', ','].iter().any(|before| line.contains(&format!("{before}{key}=\"{value}\"")))
        };
        let metrics = self.metrics().await?;
        let series = metrics.lines().filter(|line| line.split(['{', ' ']).next() == Some(&name));
        let matching = series.filter(|line| labels.iter().all(|label| has(line, label)));
        Ok(matching.filter_map(|line| line.rsplit(' ').next()?.parse::<f64>().ok()).reduce(|a, b| a + b))
    }
}
