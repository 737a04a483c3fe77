//! Where the API server is and how to get there: from a kubeconfig, or else from the Pod that we run in.

use super::{
    Connection,
    kubeconfig::{self, Chosen},
};
use anyhow::Context as _;
use http::Uri;
use kube::{
    Config,
    config::{AuthInfo, Context, Kubeconfig, NamedAuthInfo, NamedCluster, NamedContext},
};
use std::net::IpAddr;

pub fn configure(connection: &Connection) -> anyhow::Result<Config> {
    const CHOOSE: &str = "no cluster to talk to; set KUBECONFIG, or pass --kubeconfig or --context";
    let file = connection.kubeconfig();
    let mut config = match kubeconfig::choose(file.as_deref(), connection.context())? {
        Some(chosen) => of_context(chosen)?,
        None if file.is_some() => anyhow::bail!("{CHOOSE}: the file has no current context"),
        None => of_pod().context(CHOOSE)?,
    };
    connection.impersonate(&mut config.auth_info)?;
    config.default_retry = false;
    Ok(config)
}

fn of_pod() -> anyhow::Result<Config> {
    let is_pod = std::env::var_os("KUBERNETES_SERVICE_HOST").is_some();
    anyhow::ensure!(is_pod, "found no kubeconfig with a current context, and this is not a Pod");
    let mut config =
        Config::incluster().map_err(|error| anyhow::anyhow!("this Pod has no service account: {error}"))?;
    config.default_namespace = config.default_namespace.trim().into();
    Ok(config)
}

fn of_context(Chosen { namespace, mut cluster, mut user }: Chosen) -> anyhow::Result<Config> {
    let server = cluster.server.take().context("the context's cluster has no server; mend the kubeconfig")?;
    if !server.contains("://") {
        // kubectl takes it for plain HTTP, as to `kubectl proxy`, and so sends no credentials.
        let AuthInfo { impersonate, impersonate_uid, impersonate_groups, impersonate_user_extra, .. } = user;
        user = AuthInfo { impersonate, impersonate_uid, impersonate_groups, impersonate_user_extra, ..<_>::default() };
    }
    cluster.server = Some(url(&server).context("the cluster's server is not a URL; mend the kubeconfig")?.to_string());
    let own_proxy = cluster.proxy_url.take().map(|proxy| url(&proxy).context("the proxy-url is not a URL; mend it"));
    let context = Context { user: Some(String::new()), namespace, ..Context::default() };
    let only = Kubeconfig {
        current_context: Some(String::new()),
        contexts: vec![NamedContext { context: Some(context), ..<_>::default() }],
        clusters: vec![NamedCluster { cluster: Some(cluster), ..<_>::default() }],
        auth_infos: vec![NamedAuthInfo { auth_info: Some(user), ..<_>::default() }],
        ..Kubeconfig::default()
    };
    let mut config = Config::try_from(only).map_err(|error| anyhow::anyhow!("cannot use the kubeconfig: {error}"))?;
    // As in kubectl, HTTPS_PROXY needs no scheme and spares this machine, and NO_PROXY does not override proxy-url.
    let general_proxy = config.proxy_url.take().filter(|_| !is_loopback(&config.cluster_url));
    config.proxy_url = own_proxy.transpose()?.or(general_proxy.and_then(|proxy| url(&proxy.to_string())));
    if let Some(cluster) = config.auth_info.exec.as_mut().and_then(|exec| exec.cluster.as_mut()) {
        (cluster.server, cluster.proxy_url) = (Some(server), config.proxy_url.as_ref().map(Uri::to_string));
    }
    Ok(config)
}

/// With a scheme and a host, without which kube panics.
fn url(text: &str) -> Option<Uri> {
    let url = if text.contains("://") { text.parse() } else { format!("http://{text}").parse() };
    url.ok().filter(|url: &Uri| url.scheme().is_some() && url.host().is_some_and(|host| !host.is_empty()))
}

pub fn is_loopback(url: &Uri) -> bool {
    let host = url.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_url_has_a_scheme_and_a_host_or_is_none() {
        let read = |text| url(text).map(|url| (url.to_string(), is_loopback(&url)));
        assert_eq!(read("localhost:8001"), Some(("http://localhost:8001/".into(), true)));
        assert_eq!(read("[::1]:8001"), Some(("http://[::1]:8001/".into(), true)));
        assert_eq!(read("https://k8s.example/c/1"), Some(("https://k8s.example/c/1".into(), false)));
        for text in ["/api", "/a://b", "https://", "https://:443", "two words"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
