//! The rows that measure `volume-doctor run`.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use e2e::Controller;
use e2e::cluster::Request;
use e2e::process::Process;
use e2e::proxy::Proxy;
use futures::future::try_join_all;
use serde_json::json;
use tokio::time::sleep_until;

use crate::gauge::{cpu_time, peak_memory, until, until_quiet};
use crate::lab::Lab;
use crate::population::{PODS_PER_NODE, Pod, is_in_failing_zone, node_name};
use crate::sightings::{Sightings, until_exported};
use crate::{report, stock};

const UPDATES_PER_SECOND: u32 = 100;

/// Through the proxy, which can end every watch with 410 Gone.
pub async fn memory(lab: &Lab) -> Result<()> {
    let proxy = Proxy::start(&lab.cluster).await?;
    let controller = lab.controller(proxy.url(), &[]).await?;
    let at_ready = peak_memory(controller.process.pid())?;
    let before = proxy.requests().len();
    let gone = json!({"type": "ERROR", "object": {"kind": "Status", "code": 410, "reason": "Expired"}});
    let expired = proxy.inject(|_| true, &gone.to_string());
    until("every kind to be listed again", async || {
        let since = proxy.requests().split_off(before);
        let was_listed = |resource| since.iter().any(|request| request.is("list", resource));
        Ok(since.iter().filter(|request| request.verb == "watch" && was_listed(&request.resource)).count() >= expired)
    })
    .await?;
    let peak = peak_memory(controller.process.pid())?;
    report("Peak memory, a relist included", format!("{peak:.1} MiB ({at_ready:.1} MiB before the relist)"));
    Ok(())
}

/// CPU time and peak memory at the moment of being ready.
pub async fn startup(lab: &Lab) -> Result<()> {
    let usage = |process: &Process| anyhow::Ok((cpu_time(process.pid())?.as_secs_f64(), peak_memory(process.pid())?));
    let (cpu, memory) = usage(&lab.controller(&lab.cluster.url(), &[]).await?.process)?;
    report("To ready", format!("{cpu:.2} s of CPU, {memory:.1} MiB"));

    let mut command = Process::command(std::env::current_exe()?);
    command.arg("--be-stock-reflectors").env_clear();
    command.env("KUBECONFIG", lab.cluster.controller_kubeconfig(&lab.cluster.url()).await?);
    let reflectors = Process::spawn(&mut command, &lab.cluster.folder().join("reflectors.log"))?;
    until("the stock reflectors", async || {
        ensure!(reflectors.exit_status().is_none(), "they ended:\n{}", reflectors.log_tail());
        Ok(reflectors.log().contains(stock::SYNCED))
    })
    .await?;
    let (stock_cpu, stock_memory) = usage(&reflectors)?;
    report("To ready, stock reflectors", format!("{stock_cpu:.2} s of CPU, {stock_memory:.0} MiB"));
    report("CPU to ready, against stock reflectors", format!("{:.2}", cpu / stock_cpu));
    Ok(())
}

/// Turns Pods all over the cluster unready and ready again, and returns how many updates that took.
async fn churn(lab: &Lab, seconds: u32) -> Result<u32> {
    let (start, updates) = (Instant::now(), seconds * UPDATES_PER_SECOND);
    for update in 0..updates {
        sleep_until((start + Duration::from_secs(1) * update / UPDATES_PER_SECOND).into()).await;
        let turn = update as usize / 2;
        let pod = lab.population.pod(turn * 7 % lab.population.nodes, turn % PODS_PER_NODE);
        lab.put(vec![lab.population.running(&pod, update % 2 == 1)?]).await?;
    }
    Ok(updates)
}

/// Adds a Pod that has long been waiting, on another Node, for the volume of `holder`.
pub async fn add_rival(lab: &Lab, holder: &Pod, name: &str) -> Result<()> {
    let node = node_name((holder.node + 3) % lab.population.nodes);
    lab.put(vec![lab.population.object("WaitingPod", name, holder, &[("node", &node)])?]).await
}

pub async fn change(lab: &Lab, controller: &Controller) -> Result<()> {
    const SECONDS: u32 = 30;
    const PROBES_PER_SECOND: u32 = 10;
    let before = cpu_time(controller.process.pid())?;
    let updates = churn(lab, 10).await?;
    until_quiet(&controller.process).await?;
    let each = (cpu_time(controller.process.pid())? - before) / updates;
    report("CPU for one Pod update", format!("{} µs", each.as_micros()));

    let (sightings, start) = (Sightings::start(&lab.cluster).await?, Instant::now());
    let probes = (0..SECONDS * PROBES_PER_SECOND).map(async |probe| {
        sleep_until((start + Duration::from_secs(1) * probe / PROBES_PER_SECOND).into()).await;
        let holder = lab.population.pod(probe as usize % lab.population.nodes, 5);
        let (name, changed) = (format!("probe-{probe}"), Instant::now());
        add_rival(lab, &holder, &name).await.map(|()| (name, changed))
    });
    let (_, changes) = tokio::try_join!(churn(lab, SECONDS), try_join_all(probes))?;
    let delays = sightings.delays(&changes).await?;
    let [median, p99] = [50, 99].map(|percent| delays[(delays.len() * percent).div_ceil(100) - 1].as_millis());
    report("Change to diagnosis, p99", format!("{p99} ms (median {median} ms, of {})", delays.len()));
    Ok(())
}

/// The zone's Nodes turn unreachable and their Pods are evicted. A Deployment's new Pod can go nowhere.
pub async fn zone(lab: &Lab, controller: &Controller) -> Result<()> {
    const STUCK: usize = 2000;
    let population = &lab.population;
    let (mut objects, mut stuck) = (Vec::new(), Vec::new());
    for node in (0..population.nodes).filter(|node| is_in_failing_zone(*node)) {
        if stuck.len() >= STUCK {
            break;
        }
        objects.push(population.node("UnreachableNode", node)?);
        for pod in population.holders_on(node) {
            let template = if pod.is_stateful() { "EvictedStatefulPod" } else { "EvictedClaimPod" };
            objects.push(population.object(template, &pod.name, &pod, &[("ready", "False")])?);
            let name = if pod.is_stateful() { pod.name.clone() } else { format!("{}-new", pod.name) };
            if !pod.is_stateful() {
                objects.push(population.object("UnschedulablePod", &name, &pod, &[])?);
            }
            stuck.push(name);
        }
    }
    let (sightings, pid) = (Sightings::start(&lab.cluster).await?, controller.process.pid());
    let (start, cpu_before) = (Instant::now(), cpu_time(pid)?);
    // One at a time: a batch shares a resourceVersion, so a watch that resumes within it would miss the rest.
    for object in objects {
        lab.put(vec![object]).await?;
    }
    let (injected, injection) = (Instant::now(), start.elapsed());
    until_exported(controller, &stuck).await?;
    let exported = injected.elapsed();
    let delays = sightings.delays(&stuck.into_iter().map(|name| (name, start)).collect::<Vec<_>>()).await?;
    until_quiet(&controller.process).await?;
    let (last, cpu) = (delays.last().copied().unwrap_or_default(), cpu_time(pid)? - cpu_before);
    let figures = format!("{exported:.2?} after the last change; the changes took {injection:.1?}");
    report(&format!("A zone fails: {} Pods in the metrics", delays.len()), figures);
    let figures = format!("{last:.1?} after the first change, {cpu:.1?} of CPU, peak {:.1} MiB", peak_memory(pid)?);
    report(&format!("A zone fails: {} diagnoses written", delays.len()), figures);
    Ok(())
}

/// Counted in the API server's audit log, with whatever diagnoses the earlier rows have left standing.
pub async fn idle(lab: &Lab, controller: &Controller) -> Result<()> {
    const WINDOW: Duration = Duration::from_secs(60);
    until_quiet(&controller.process).await?;
    let (before, cpu_before) = (lab.cluster.requests()?.len(), cpu_time(controller.process.pid())?);
    tokio::time::sleep(WINDOW).await;
    let cpu = cpu_time(controller.process.pid())? - cpu_before;
    let requests = lab.cluster.requests()?.split_off(before);
    let count = |matches: fn(&Request) -> bool| requests.iter().filter(|it| matches(it)).count();
    let checks = count(|it| it.is_check);
    let watches = count(|it| !it.is_check && it.verb == "watch");
    let others = count(|it| !it.is_check && it.verb != "watch" && it.resource != "leases");
    let figures = format!("{checks} checks, {watches} renewed watches, {others} others; {} ms of CPU", cpu.as_millis());
    report(&format!("Requests in {WINDOW:?} of idleness, but for the Lease"), figures);
    Ok(())
}

/// Events of the sort that the controller keeps, each of 1 kB and about another Pod.
pub async fn flood(lab: &Lab, controller: &Controller) -> Result<()> {
    const WAVE: usize = 20_000;
    let message = "MountVolume.SetUp failed for volume data: rpc error: code = Internal desc = try again. ".repeat(12);
    let pod = lab.population.pod(0, 0);
    let mut peaks = vec![format!("{:.1}", peak_memory(controller.process.pid())?)];
    for wave in 0..3 {
        let event = |number| {
            let name = format!("flood-{wave}-{number}");
            let values = [("pod", &*name), ("type", "Warning"), ("reason", "FailedMount"), ("message", &message)];
            lab.population.object("Event", &name, &pod, &values)
        };
        lab.put((0..WAVE).map(event).collect::<Result<_>>()?).await?;
        until_quiet(&controller.process).await?;
        peaks.push(format!("{:.1}", peak_memory(controller.process.pid())?));
    }
    report(&format!("Peak memory over three floods of {WAVE} Events"), format!("{} MiB", peaks.join(", ")));
    Ok(())
}
