//! Hosts and Pods with IPv6, IPv4 or both. The scenario runs itself again in namespaces of its own, which have no route
//! out, so that the controller can listen on every address.

use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Context, Result, ensure};
use e2e::cluster::Options;
use e2e::controller::NAMESPACE;
use e2e::process::{Process, run};
use e2e::{Cluster, Controller, Object, Suite, binary, eventually, standalone};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};

const INSIDE: &str = "VOLUME_DOCTOR_E2E_IN_NAMESPACES";
/// The first address of the Services, which is in the API server's certificate.
const SERVICE: &str = "fd00:96::1";
const ACCOUNT: &str = "/var/run/secrets/kubernetes.io/serviceaccount";

pub fn register(suite: &mut Suite) {
    let can_isolate = unshare().args(["ip", "address", "add", SERVICE, "dev", "lo"]).output();
    match can_isolate.is_ok_and(|output| output.status.success()) {
        true => suite.add_each(standalone![it_runs_with_either_family]),
        false => eprintln!("networks:: is left out, since it needs `ip`, IPv6 and the right to run `unshare -rnm`"),
    }
}

fn unshare() -> Command {
    let mut command = Command::new("unshare");
    command.args(["--map-root-user", "--net", "--mount"]);
    command
}

async fn it_runs_with_either_family() -> Result<()> {
    let own_network = std::fs::read_link("/proc/self/ns/net")?;
    if std::env::var_os(INSIDE).is_some_and(|outer| outer != own_network) {
        return inside().await;
    }
    // This installs the tools, which cannot be done without a route.
    let cluster = Cluster::start_with(Options { bare: true, ..Options::default() }).await?;
    cluster.helm(&["version"]).await?;
    drop(cluster);
    let mut command = unshare();
    command.arg(std::env::current_exe()?).args(["--exact", "networks::it_runs_with_either_family"]);
    command.env(INSIDE, own_network).env("VOLUME_DOCTOR_BIN", binary::path().await?);
    let report = run(command, "").await?.expect_code(0)?;
    ensure!(report.contains(" 1 passed"), "{report}");
    Ok(())
}

async fn inside() -> Result<()> {
    let mut set_up = Command::new("sh");
    let script = format!(
        "ip link set lo up; ip address add {SERVICE} dev lo nodad; mount -n -t tmpfs none /var/run; mkdir -p {ACCOUNT}"
    );
    set_up.args(["-ec", &script]);
    run(set_up, "").await?.expect_code(0)?;
    let flags = ["--advertise-address=fd00::1", "--service-cluster-ip-range=fd00:96::/112"];
    let cluster = Cluster::start_with(Options { bare: true, api_server_flags: flags.map(String::from).into() }).await?;
    cluster.install(&[]).await?;
    let received = forward_the_service(&cluster).await?;

    let account: Value = serde_json::from_slice(&std::fs::read(cluster.controller_kubeconfig("").await?)?)?;
    std::fs::write(format!("{ACCOUNT}/token"), account.text("/users/0/user/token"))?;
    std::fs::write(format!("{ACCOUNT}/namespace"), NAMESPACE)?;
    std::fs::copy(cluster.certificate(), format!("{ACCOUNT}/ca.crt"))?;
    let chart = arguments_of_the_chart(&cluster).await?;
    let default = ["run".to_owned()];

    serves(&cluster, SERVICE, &chart, &["127.0.0.1", "::1", SERVICE]).await?;
    serves(&cluster, SERVICE, &["run".into(), "--listen=0.0.0.0:8080".into()], &["127.0.0.1"]).await?;
    only_a_command_asks_for_gzip_and_only_from_afar(&cluster, &received).await?;
    std::fs::write("/proc/sys/net/ipv6/bindv6only", "1")?;
    serves(&cluster, SERVICE, &default, &["127.0.0.1", "::1", SERVICE]).await?;
    std::fs::write("/proc/sys/net/ipv6/conf/all/disable_ipv6", "1")?;
    serves(&cluster, "127.0.0.1", &default, &["127.0.0.1"]).await
}

/// Plays kube-proxy on port 443, and counts the bytes that the API server sent.
async fn forward_the_service(cluster: &Cluster) -> Result<Arc<AtomicU64>> {
    let (server, received) = (cluster.url().replace("https://", ""), Arc::<AtomicU64>::default());
    for host in [SERVICE, "127.0.0.1"] {
        let (listener, server, received) = (TcpListener::bind((host, 443)).await?, server.clone(), received.clone());
        tokio::spawn(async move {
            while let Ok((client, _)) = listener.accept().await {
                tokio::spawn(relay(client, server.clone(), received.clone()));
            }
        });
    }
    Ok(received)
}

async fn relay(mut client: TcpStream, server: String, received: Arc<AtomicU64>) -> Result<()> {
    let mut server = TcpStream::connect(server).await?;
    let ((mut from_client, mut to_client), (mut from_server, mut to_server)) = (client.split(), server.split());
    let answers = async {
        let mut buffer = vec![0; 64 << 10];
        while let length @ 1.. = from_server.read(&mut buffer).await? {
            received.fetch_add(length as u64, Ordering::Relaxed);
            to_client.write_all(&buffer[..length]).await?;
        }
        Ok(())
    };
    tokio::select! {
        ended = answers => ended,
        ended = tokio::io::copy(&mut from_client, &mut to_server) => Ok(ended.map(drop)?),
    }
}

async fn arguments_of_the_chart(cluster: &Cluster) -> Result<Vec<String>> {
    let chart = binary::repository().join("charts/volume-doctor").display().to_string();
    let text = cluster.helm(&["template", NAMESPACE, &chart, "--show-only", "templates/deployment.yaml"]).await?;
    let deployment: Value = serde_saphyr::from_str(&text)?;
    Ok(deployment.items("/spec/template/spec/containers/0/args").iter().map(|it| it.text("").to_owned()).collect())
}

/// Starts the controller as in a Pod, and checks at which addresses it is ready.
async fn serves(cluster: &Cluster, service: &str, arguments: &[String], expected: &[&str]) -> Result<()> {
    let mut command = Process::command(binary::path().await?);
    command.args(arguments).env_clear().env("HOME", cluster.folder());
    command.envs([("KUBERNETES_SERVICE_HOST", service), ("KUBERNETES_SERVICE_PORT", "443"), ("POD_NAME", "pod")]);
    let log = cluster.folder().join(format!("pod-{:08x}.log", fastrand::u32(..)));
    let controller = Controller { process: Process::spawn(&mut command, &log)? };
    let is_up = async || {
        ensure!(is_ready("127.0.0.1").await?, controller.process.log());
        Ok(())
    };
    eventually("the controller to be ready", is_up).await?;
    let mut open = Vec::new();
    for host in ["127.0.0.1", "::1", SERVICE] {
        open.extend(is_ready(host).await.unwrap_or(false).then_some(host));
    }
    ensure!(open == expected, "with {arguments:?} it listens on {open:?}");
    controller.stop("TERM").await.map(drop)
}

async fn is_ready(host: &str) -> Result<bool> {
    let (mut stream, mut answer) = (TcpStream::connect((host, 8080)).await?, String::new());
    stream.write_all(b"GET /readyz HTTP/1.0\r\n\r\n").await?;
    stream.read_to_string(&mut answer).await?;
    Ok(answer.ends_with("ok\n"))
}

async fn only_a_command_asks_for_gzip_and_only_from_afar(cluster: &Cluster, received: &AtomicU64) -> Result<()> {
    // The API server compresses only what is over 128 KiB.
    const PADDING: u64 = 240_000;
    let metadata =
        json!({"name": "padded", "namespace": NAMESPACE, "annotations": {"a": "x".repeat(PADDING as usize)}});
    let spec = json!({
        "containers": [e2e::manifests::container(e2e::manifests::IMAGE)],
        "volumes": [{"name": "data", "persistentVolumeClaim": {"claimName": "missing"}}],
    });
    cluster.api.create(json!({"kind": "Pod", "metadata": metadata, "spec": spec})).await?;
    let mut config: Value = serde_json::from_slice(&std::fs::read(cluster.kubeconfig())?)?;
    let (file, afar) = (cluster.folder().join("afar.kubeconfig"), format!("https://[{SERVICE}]"));
    for (server, is_off, is_packed) in
        [(&*afar, false, true), (&afar, true, false), ("https://127.0.0.1", false, false)]
    {
        let entry = &mut config["clusters"][0]["cluster"];
        (entry["server"], entry["disable-compression"]) = (server.into(), is_off.into());
        std::fs::write(&file, config.to_string())?;
        received.store(0, Ordering::Relaxed);
        let arguments = ["diagnose", "-n", NAMESPACE, "--kubeconfig", file.to_str().context("the path is no text")?];
        let text = cluster.doctor(&arguments, "").await?.expect_code(1)?;
        let bytes = received.load(Ordering::Relaxed);
        ensure!(text.contains("padded") && is_packed == (bytes < PADDING), "{bytes} bytes came from {server}: {text}");
    }
    received.store(0, Ordering::Relaxed);
    serves(cluster, SERVICE, &["run".into()], &["127.0.0.1", "::1", SERVICE]).await?;
    ensure!(received.load(Ordering::Relaxed) > PADDING, "the controller's list was compressed");
    Ok(())
}
