//! An API server that is busy, drops a connection, or hangs.

use anyhow::{Result, ensure};
use e2e::proxy::{Proxy, Verdict};
use e2e::scenarios;
use e2e::suite::Scenario;
use serde_json::json;

use super::{Shop, fails_with};

pub fn all() -> Vec<Scenario<Shop>> {
    scenarios![
        a_read_is_tried_again("after-a-429", Verdict::Throttle { seconds: 1 }),
        a_read_is_tried_again("after-a-429-with-no-wait", Verdict::Status(429)),
        a_read_is_tried_again("after-a-dropped-connection", Verdict::Disconnect),
        retries_come_to_an_end,
        an_approval_is_sent_once,
        a_request_times_out_when_told
    ]
}

/// A proxy, and a kubeconfig that leads through it.
async fn proxied(shop: &Shop) -> Result<(Proxy, String)> {
    let proxy = Proxy::start(shop).await?;
    let config = shop.file(shop.admin_config(json!({"server": proxy.url()})))?;
    Ok((proxy, config))
}

fn lists_of_pods(proxy: &Proxy) -> usize {
    proxy.requests().iter().filter(|request| request.is("list", "pods")).count()
}

async fn a_read_is_tried_again(shop: &Shop, _case: &str, fault: Verdict) -> Result<()> {
    let (proxy, config) = proxied(shop).await?;
    let mut fault = Some(fault);
    proxy.set_rule(move |request| fault.take_if(|_| request.is("list", "pods")).unwrap_or(Verdict::Pass));
    shop.diagnoses(&[("KUBECONFIG", &config)], &[]).await?;
    assert_eq!(lists_of_pods(&proxy), 2);
    Ok(())
}

async fn retries_come_to_an_end(shop: &Shop) -> Result<()> {
    // The second asks for a longer wait than the user has, so to honour it is to give up.
    for (seconds, timeout, tries) in [(0, "--request-timeout=0", 11), (50, "--request-timeout=45", 1)] {
        let (proxy, config) = proxied(shop).await?;
        proxy.set_rule(move |_| Verdict::Throttle { seconds });
        fails_with(shop.run(&["volume-doctor", "diagnose", timeout], &[("KUBECONFIG", &config)]).await?, "429")?;
        assert_eq!(lists_of_pods(&proxy), tries);
    }
    Ok(())
}

async fn an_approval_is_sent_once(shop: &Shop) -> Result<()> {
    let (proxy, config) = proxied(shop).await?;
    let plan = json!({"action": "SwitchToRecreate", "state": "AwaitingApproval", "policy": "p", "planID": "1", "message": "m"});
    proxy.set_rule(move |request| match request.verb {
        "get" => Verdict::Answer(200, json!({"metadata": {"uid": "u"}, "status": {"remediation": plan}})),
        "patch" => Verdict::Throttle { seconds: 0 },
        _ => Verdict::Pass,
    });
    let output = shop.run(&["volume-doctor", "approve", "vdiag", "web"], &[("KUBECONFIG", &config)]).await?;
    fails_with(output, "429")?;
    let patched: Vec<_> = proxy.requests().into_iter().filter(|it| it.verb == "patch").map(|it| it.name).collect();
    assert_eq!(patched, ["web"]);
    Ok(())
}

async fn a_request_times_out_when_told(shop: &Shop) -> Result<()> {
    for timeout in ["0", "80", "1m20s"] {
        shop.both_work(&[], &["-n", "shop", "--request-timeout", timeout]).await?;
    }
    shop.both_fail(&[], &["-n", "shop", "--request-timeout=soon"], "--request-timeout").await?;
    let (proxy, config) = proxied(shop).await?;
    proxy.set_rule(|_| Verdict::Hang);
    let output =
        shop.run(&["volume-doctor", "diagnose", "--request-timeout=500ms"], &[("KUBECONFIG", &config)]).await?;
    ensure!(output.stdout.is_empty(), "{output:?}");
    fails_with(output, "within 0.5 s")
}
