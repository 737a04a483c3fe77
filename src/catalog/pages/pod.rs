//! The Pod's own configuration, and the rest.

use super::Page;

pub const CONFIG_MAP_NOT_FOUND: Page = Page {
    meaning: "A ConfigMap that the Pod mounts does not exist.",
    shows: "FailedMount says that the configmap is not found. No storage is involved.",
    waiting: "Only if something is about to create it.",
    remedy: "Create it in the Pod's namespace, correct its name in the workload, or mark the volume optional. The
        kubelet retries within about two minutes.",
    avoid: "Do not restart the storage driver or the node.",
};

pub const SECRET_NOT_FOUND: Page = Page {
    meaning: "A mounted Secret, a driver's Secret or a SecretProviderClass does not exist.",
    shows: "FailedMount or ProvisioningFailed says that the secret is not found.",
    waiting: "Only if something is about to create it, such as cert-manager or an operator.",
    remedy: "Create it, or correct the reference. A Pod's Secret is in the Pod's namespace; a driver's is where the
        class or PV says.",
    avoid: "Do not create an empty placeholder. The Pod would start without its credentials.",
};

pub const KEY_NOT_FOUND: Page = Page {
    meaning: "The ConfigMap or Secret lacks a key that the volume lists.",
    shows: "\"references non-existent config key\", or \"secret key\".",
    waiting: "Only if something is about to add the key.",
    remedy: "Add the key, or correct the volume's items. Keys are case-sensitive.",
    avoid: "Do not print the Secret's values to see its keys.",
};

pub const TOKEN_REQUEST_FAILED: Page = Page {
    meaning: "The kubelet cannot get a projected service account token.",
    shows: "\"failed to fetch token\", usually on the kube-api-access volume.",
    waiting: "Yes if the API server was briefly away; no if the service account is gone.",
    remedy: "Check that the service account exists and that the node reaches the API server. On a cluster of your
        own, check the API server's service account issuer and signing key.",
    avoid: "Do not fall back on a long-lived token in a Secret.",
};

pub const KUBELET_LOOKUP_FAILED: Page = Page {
    meaning: "The kubelet cannot read an object that the volume needs.",
    shows: "\"failed to sync cache\", \"not registered\" or \"no relationship found between node\". The object itself
        may be fine.",
    waiting: "Usually, for a minute or so after a restart or under load.",
    remedy: "If it lasts, check the API server's health, the node's connection to it, and that the kubelet's
        credentials carry the node's name. Then restart the kubelet.",
    avoid: "Do not widen the nodes' permissions.",
};

pub const HOST_PATH_INVALID: Page = Page {
    meaning: "A hostPath or local volume's path is missing or of the wrong type.",
    shows: "\"hostPath type check failed\", a path that \"does not exist\", or one that cannot be made on a read-only
        host.",
    waiting: "No.",
    remedy: "Create the path or mount the disk on that node, correct the path or type, or keep the Pod on nodes that
        have it.",
    avoid: "Do not create an empty folder where a data disk should be mounted. The Pod would start empty and write to
        the node's root disk.",
};

pub const SUB_PATH_INVALID: Page = Page {
    meaning: "A volumeMount's subPath is missing or of the wrong type.",
    shows: "The volume mounts, but the container fails with \"failed to prepare subPath\" or \"not a directory\". The
        kubelet's log has the reason.",
    waiting: "No.",
    remedy: "Make subPath name an existing key or path, and mount a file on a file and a folder on a folder. If the
        ConfigMap changed under the Pod, recreate the Pod.",
    avoid: "Do not look for a fault in the storage driver first. The volume itself has mounted.",
};

pub const UNKNOWN: Page = Page {
    meaning: "The Pod is stuck on a volume, and nothing tells why.",
    shows: "The diagnosis gives the stage and the raw message, if there is one. Events expire after an hour, and a
        hung mount makes none.",
    waiting: "There is no telling.",
    remedy: "Read the message, then the log of whoever acts at that stage: the provisioner for Claim, the attacher
        for Attach, the kubelet and the node plugin for Mount.",
    avoid: "Do not delete a claim, PV or attachment to see what happens.",
};
