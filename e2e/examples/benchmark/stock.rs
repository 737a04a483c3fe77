//! The yardstick: kube's stock reflectors of the kinds that the controller watches, on one thread as it is.

use std::fmt::Debug;

use anyhow::Result;
use futures::future::{LocalBoxFuture, try_join_all};
use futures::{FutureExt, StreamExt, TryStreamExt};
use k8s_openapi::api::{
    apps::v1 as apps, autoscaling::v2 as autoscaling, coordination::v1 as coordination, core::v1 as core,
    policy::v1 as policy, storage::v1 as storage,
};
use kube::runtime::{reflector, watcher};
use kube::{Api, Client, Resource};
use serde::de::DeserializeOwned;

pub const SYNCED: &str = "synced";

/// Prints [`SYNCED`] once every cache is full, and holds them until it is killed.
pub async fn run() -> Result<()> {
    let client = Client::try_default().await?;
    let _caches = try_join_all([
        fill::<core::Pod>(&client),
        fill::<core::PersistentVolumeClaim>(&client),
        fill::<core::PersistentVolume>(&client),
        fill::<core::Node>(&client),
        fill::<core::Event>(&client),
        fill::<core::Namespace>(&client),
        fill::<storage::VolumeAttachment>(&client),
        fill::<storage::CSINode>(&client),
        fill::<storage::CSIDriver>(&client),
        fill::<storage::StorageClass>(&client),
        fill::<apps::Deployment>(&client),
        fill::<apps::ReplicaSet>(&client),
        fill::<apps::StatefulSet>(&client),
        fill::<apps::DaemonSet>(&client),
        fill::<autoscaling::HorizontalPodAutoscaler>(&client),
        fill::<policy::PodDisruptionBudget>(&client),
        fill::<coordination::Lease>(&client),
    ])
    .await?;
    println!("{SYNCED}");
    std::future::pending().await
}

fn fill<K>(client: &Client) -> LocalBoxFuture<'static, Result<Box<dyn Send>>>
where
    K: Resource<DynamicType = ()> + Clone + Debug + DeserializeOwned + Send + Sync + 'static,
{
    let (cache, writer) = reflector::store::<K>();
    let mut events = reflector(writer, watcher(Api::all(client.clone()), watcher::Config::default())).boxed();
    async move {
        while !matches!(events.try_next().await?, Some(watcher::Event::InitDone) | None) {}
        Ok(Box::new(cache) as Box<dyn Send>)
    }
    .boxed_local()
}
