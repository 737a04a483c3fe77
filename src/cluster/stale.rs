//! The ways in which a watch can be open and yet not current.

#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Stale {
    #[error("the cluster has gone back to an earlier state, as when etcd is restored. Listing everything again")]
    Restored,
    #[error(
        "the API server's watch cache holds changes that etcd has lost, as after a restore. Restart every API server"
    )]
    CacheAhead,
    #[error("watches are held back on their way. Turn off response buffering in any proxy before the API server")]
    Buffered,
    #[error("the watch fell silent and did not end when it should have. Check the network, and any proxy in between")]
    Overdue,
}
