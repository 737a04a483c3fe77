//! `diagnose -w`.

use anyhow::{Context, Result, ensure};
use e2e::process::Process;
use e2e::proxy::{Proxy, Verdict};
use e2e::suite::Scenario;
use e2e::{binary, eventually, merged, scenarios};
use serde_json::{Value, json};

use super::{Shop, fails_with, subjects};

pub fn all() -> Vec<Scenario<Shop>> {
    scenarios![
        it_prints_each_change_once_and_ends_when_all_is_clear,
        it_prints_a_list_for_each_change,
        it_ends_when_its_target_has_gone,
        a_tenant_follows_past_a_pod_that_is_starting,
        it_ends_at_once_with_nothing_to_follow
    ]
}

/// The command at work, through a proxy that shows when it has looked.
struct Follower {
    process: Process,
    proxy: Proxy,
}

impl Follower {
    async fn start(shop: &Shop, arguments: &[&str]) -> Result<Self> {
        let proxy = Proxy::start(shop).await?;
        let config = shop.file(shop.admin_config(json!({"server": proxy.url()})))?;
        let mut command = Process::command(binary::path().await?);
        command.args(["diagnose", "-w", "--kubeconfig", &config]).args(arguments);
        Ok(Self { process: Process::spawn(&mut command, shop.file("")?.as_ref())?, proxy })
    }

    async fn prints(&self, phrase: &str) -> Result<()> {
        eventually(phrase, async || {
            ensure!(self.process.log().contains(phrase), self.process.log());
            Ok(())
        })
        .await
    }

    async fn looks_again(&self) -> Result<()> {
        let looks = || self.proxy.requests().iter().filter(|request| request.is("list", "pods")).count();
        let before = looks();
        eventually("two more looks", async || {
            ensure!(looks() >= before + 2, self.process.log());
            Ok(())
        })
        .await
    }

    /// All that it printed, once it has exited with 0.
    async fn ends(&self) -> Result<String> {
        let status = eventually("its end", async || self.process.exit_status().context(self.process.log())).await?;
        ensure!(status.success(), "{status}: {}", self.process.log());
        Ok(self.process.log())
    }
}

async fn it_prints_each_change_once_and_ends_when_all_is_clear(shop: &Shop) -> Result<()> {
    let scene = shop.scene("followed").await?;
    scene.api.create(scene.pod("first", "one")).await?;
    let follower = Follower::start(shop, &["-n", "followed"]).await?;
    follower.prints("Pod followed/first").await?;
    scene.api.create(scene.pod("second", "two")).await?;
    follower.prints("2 objects stuck").await?;

    follower.proxy.set_rule(|_| Verdict::Status(500));
    follower.prints("may be out of date").await?;
    follower.proxy.pass_all();
    follower.prints("following again").await?;

    scene.add_volume("one", "ReadWriteOnce").await?;
    follower.prints("Cleared: Pod followed/first").await?;
    follower.looks_again().await?;
    scene.add_volume("two", "ReadWriteOnce").await?;
    let text = follower.ends().await?;
    for phrase in ["ClaimNotFound  Pod followed/first", "ClaimNotFound  Pod followed/second", "Nothing is stuck"] {
        assert_eq!(text.matches(phrase).count(), 1, "{phrase}: {text}");
    }
    Ok(())
}

async fn it_prints_a_list_for_each_change(shop: &Shop) -> Result<()> {
    let scene = shop.scene("listed").await?;
    let pod = scene.api.create(scene.pod("web", "missing")).await?;
    let json = Follower::start(shop, &["ns/listed", "-o", "json"]).await?;
    let yaml = Follower::start(shop, &["ns/listed", "-o", "yaml"]).await?;
    tokio::try_join!(json.looks_again(), yaml.looks_again())?;
    scene.api.force_delete(&pod).await?;
    let (json, yaml) = tokio::try_join!(json.ends(), yaml.ends())?;
    // The log has stderr too, and a look that catches the Pod as it goes has a note for it.
    let [json, yaml]: [String; 2] =
        [json, yaml].map(|log| log.split_inclusive('\n').filter(|line| !line.starts_with("note: ")).collect());
    let from_json: Vec<Value> = serde_json::Deserializer::from_str(&json).into_iter().collect::<Result<_, _>>()?;
    for lists in [from_json, serde_saphyr::from_multiple(&yaml)?] {
        assert_eq!(lists.iter().map(subjects).collect::<Vec<_>>(), [vec!["web"], vec![]]);
    }
    Ok(())
}

async fn it_ends_when_its_target_has_gone(shop: &Shop) -> Result<()> {
    let scene = shop.scene("deleted").await?;
    let pod = scene.api.create(scene.pod("web", "missing")).await?;
    let follower = Follower::start(shop, &["-n", "deleted", "web"]).await?;
    follower.prints("ClaimNotFound").await?;
    scene.api.force_delete(&pod).await?;
    let text = follower.ends().await?;
    ensure!(text.ends_with("Pod web no longer exists.\n"), "{text}");
    Ok(())
}

/// While the Pod starts, what the tenant may not read could hide a fault. That must not end the command.
async fn a_tenant_follows_past_a_pod_that_is_starting(shop: &Shop) -> Result<()> {
    let scene = shop.scene("tenant").await?;
    shop.shell("kubectl create rolebinding view -n tenant --clusterrole=view --serviceaccount=tenant:default").await?;
    shop.until_allowed("tenant", "default", json!({"verb": "list", "resource": "pods", "namespace": "tenant"})).await?;
    let stuck = scene.api.create(scene.pod("web", "missing")).await?;
    let follower = Follower::start(shop, &["ns/tenant", "--as=system:serviceaccount:tenant:default"]).await?;
    follower.prints("ClaimNotFound").await?;
    // Its successor stays where a Pod that is starting passes through.
    let unscheduled = json!({"spec": {"schedulerName": "none"}});
    scene.add_volume("data", "ReadWriteOnce").await?;
    let waiting = scene.api.create(merged(scene.pod("successor", "data"), unscheduled)).await?;
    scene.api.force_delete(&stuck).await?;
    follower.prints("Cleared: Pod tenant/web").await?;
    follower.prints("you may not read").await?;
    follower.looks_again().await?;
    scene.api.force_delete(&waiting).await?;
    follower.ends().await.map(drop)
}

async fn it_ends_at_once_with_nothing_to_follow(shop: &Shop) -> Result<()> {
    let text = shop.doctor(&["diagnose", "-w", "-n", "default"], "").await?.expect_code(0)?;
    assert_eq!(text, shop.doctor(&["diagnose", "-n", "default"], "").await?.expect_code(0)?);
    fails_with(shop.doctor(&["diagnose", "-w", "-n", "shop", "typo"], "").await?, "does not exist")
}
