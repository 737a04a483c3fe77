//! A cluster in the making, for a dump or for etcd.

use std::collections::HashMap;

use anyhow::{Context, Result};
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::app::{App, DRIVER, NAMESPACES, namespace_name};
use crate::lab::Stage;
use crate::templates::{Stored, Templates, Values};

pub struct Sketch {
    templates: Templates,
    now: String,
    long_ago: String,
    objects: Vec<Stored>,
    /// By template and name. They are filled in last, since each names the disks that are attached to it.
    nodes: Vec<(&'static str, String)>,
    disks: HashMap<String, Vec<String>>,
    /// By namespace and name.
    pods: Vec<(String, String)>,
}

impl Sketch {
    pub fn blank() -> Result<Self> {
        let templates = Templates::bare(include_str!("objects.yaml"))?;
        let [now, long_ago] = [0, 48].map(|ago| format!("{:.0}", Timestamp::now() - SignedDuration::from_hours(ago)));
        let (objects, nodes, disks, pods) = Default::default();
        Ok(Self { templates, now, long_ago, objects, nodes, disks, pods })
    }

    /// With what every shape has: the namespaces, the driver, the classes and one healthy Pod.
    pub(super) fn furnished() -> Result<Self> {
        const NONE: &str = "kubernetes.io/no-provisioner";
        let mut sketch = Self::blank()?;
        (0..NAMESPACES).try_for_each(|number| sketch.fill("Namespace", &namespace_name(number), &[]))?;
        sketch.fill("CSIDriver", DRIVER, &[])?;
        for (class, provisioner, binding) in
            [("dynamic", DRIVER, "Immediate"), ("static", NONE, "Immediate"), ("local", NONE, "WaitForFirstConsumer")]
        {
            sketch.fill("StorageClass", class, &[("provisioner", provisioner), ("binding", binding)])?;
        }
        // A kind of which a dump has none counts as not read, and the rules would skip what depends on it.
        let bystander = App::new(0, "bystander").on(&sketch.nodes("Node", "bystander", 1)(0));
        sketch.add(&bystander, &["Claim", "Volume", "Attachment", "StatefulSet", "RunningPod"])?;
        sketch
            .warn(&bystander, "MountVolume.SetUp failed for volume \"data\" : timed out waiting for the condition")?;
        sketch.pods.clear();
        Ok(sketch)
    }

    /// Adds at least one. Returns a function that maps any number to one of their names.
    pub fn nodes(&mut self, template: &'static str, pool: &str, count: usize) -> impl Fn(usize) -> String + use<> {
        let (pool, count) = (pool.to_owned(), count.max(1));
        let name = move |number: usize| format!("{pool}-{}", number % count);
        self.nodes.extend((0..count).map(|number| (template, name(number))));
        name
    }

    /// Adds the app's object of each template.
    pub(super) fn add(&mut self, app: &App, templates: &[&str]) -> Result<()> {
        for template in templates {
            let kind = self.templates.kind(template).to_owned();
            let has_spec = kind == "Pod" || kind == "Deployment" || kind.ends_with("Set");
            let mut spec = if has_spec { app.pod_spec() } else { Value::Null };
            if kind == "Pod" {
                self.pods.push((app.get("namespace").into(), app.get("pod").into()));
                if *template != "UnschedulablePod" {
                    spec["nodeName"] = app.get("node").into();
                }
            }
            if *template == "Attachment" {
                let disk = format!("kubernetes.io/csi/{DRIVER}^{}", app.get("handle"));
                self.disks.entry(app.get("node").into()).or_default().push(disk);
            }
            let spec = spec.to_string();
            self.fill(template, &app.name_of(&kind), &app.values().chain([("spec", &*spec)]).collect::<Vec<_>>())?;
        }
        Ok(())
    }

    /// Adds a Warning about the app's Pod.
    pub(super) fn warn(&mut self, app: &App, message: &str) -> Result<()> {
        let (reason, component) = match message.starts_with("MountVolume") {
            true => ("FailedMount", "kubelet"),
            false => ("FailedAttachVolume", "attachdetach-controller"),
        };
        self.add(&app.clone().with("reason", reason).with("component", component).with("message", message), &["Event"])
    }

    /// Returns its name.
    pub fn claimless_pod(&mut self, app: &str) -> Result<String> {
        let app = App::new(0, app);
        let refusal = format!("0/9 nodes are available: persistentvolumeclaim \"{}\" not found.", app.get("claim"));
        self.add(&app.clone().with("refusal", refusal), &["UnschedulablePod"])?;
        Ok(app.name_of("Pod"))
    }

    fn fill(&mut self, template: &str, name: &str, values: &Values) -> Result<()> {
        let times: &Values = &[("now", &self.now), ("long_ago", &self.long_ago)];
        let object = self.templates.fill(template, name, &[times, values].concat())?;
        self.objects.push(object);
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<Stored>> {
        let others = std::mem::take(&mut self.objects);
        for (template, node) in std::mem::take(&mut self.nodes) {
            let disks = self.disks.remove(&node).unwrap_or_default();
            let attached: Value = disks.iter().map(|name| json!({"name": name, "devicePath": ""})).collect();
            self.fill(template, &node, &[("in_use", &json!(disks).to_string()), ("attached", &attached.to_string())])?;
            self.fill("CSINode", &node, &[])?;
        }
        self.objects.extend(others);
        Ok(self.objects)
    }

    /// Writes it to etcd, and returns the names of its Pods.
    pub async fn load(mut self, stage: &Stage) -> Result<Vec<String>> {
        let pods = std::mem::take(&mut self.pods);
        stage.put(self.finish()?).await?;
        let (namespace, last) = pods.last().context("the shape has no Pod")?;
        stage.until_cached(namespace, last).await?;
        Ok(pods.into_iter().map(|(_, name)| name).collect())
    }
}
