use super::*;

const POD: &str = r#"Name:             db-0
Namespace:        shop
Node:             n1/10.0.0.1
Start Time:       Mon, 01 Jan 2024 10:00:00 +0100
Annotations:      kubectl.kubernetes.io/last-applied-configuration:
                    {"apiVersion":"v1","kind":"Pod","metadata":{"annotations":{},"name":"db-0"...
Status:           Pending
Controlled By:    StatefulSet/db
Init Containers:
  prepare:
    Container ID:
    Image:          tools:1
    State:          Waiting
      Reason:       PodInitializing
    Ready:          False
Containers:
  db:
    Image:          db:2
    Requests:
      cpu:  10m
    Mounts:
      /data from data (rw,path="pg")
Conditions:
  Type           Status
  PodScheduled   True
Volumes:
  data:
    Type:       PersistentVolumeClaim (a reference to a PersistentVolumeClaim in the same namespace)
    ClaimName:  data-db-0
    ReadOnly:   false
  settings:
    Type:      ConfigMap (a volume populated by a ConfigMap)
    Name:      db-settings
    Optional:  true
QoS Class:       Burstable
Tolerations:     node.kubernetes.io/not-ready:NoExecute op=Exists for 300s
Events:
  Type     Reason       Age   From     Message
  ----     ------       ----  ----     -------
  Warning  FailedMount  10m   kubelet  timed out
"#;

const CLAIM: &str = "Name:          data-db-0
Namespace:     shop
StorageClass:  fast
Status:        Terminating (lasts 2h)
Volume:        pv-1
Annotations:   volume.kubernetes.io/storage-provisioner: disk.example.com
Finalizers:    [kubernetes.io/pvc-protection]
Access Modes:  RWO
Used By:       db-0
Events:        <none>
";

#[test]
fn a_described_pod_has_what_the_text_shows() {
    let expected = json!({
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {
            "name": "db-0",
            "namespace": "shop",
            "creationTimestamp": "2026-06-01T11:50:00Z",
            "ownerReferences": [{"apiVersion": "apps/v1", "kind": "StatefulSet", "name": "db", "controller": true}],
        },
        "spec": {
            "nodeName": "n1",
            "initContainers": [{"name": "prepare", "image": "tools:1"}],
            "containers": [{"name": "db", "image": "db:2", "volumeMounts": [{"name": "data", "mountPath": "/data", "subPath": "pg"}]}],
            "volumes": [
                {"name": "data", "persistentVolumeClaim": {"claimName": "data-db-0"}},
                {"name": "settings", "configMap": {"name": "db-settings", "optional": true}},
            ],
        },
        "status": {
            "phase": "Pending",
            "conditions": [{"type": "PodScheduled", "status": "True"}],
            "initContainerStatuses": [{"name": "prepare", "ready": false, "restartCount": 0, "state": {"waiting": {"reason": "PodInitializing"}}}],
        },
    });
    let ticket = format!("Status: our database is down\n```\n$ kubectl describe pod db-0\n{POD}```\nThanks: ops\n");
    for text in [POD.to_owned(), collapsed(POD), POD.replace('\n', "\n\n"), POD.replace('\n', "\n    "), ticket] {
        assert_eq!(only(&text, Kind::Pod), expected, "{text}");
    }
}

#[test]
fn a_containers_arguments_and_an_elision_do_not_end_the_description() {
    let script = [
        "Command:",
        "  cat",
        "  kubectl get pods",
        "  ---",
        "  apiVersion: v1",
        "  {\"a\": ...",
        "  -----BEGIN-----",
        "Requests:",
    ];
    for text in [POD.replace("Requests:", &script.join("\n    ")), POD.replace("Volumes:", "...\nVolumes:")] {
        assert_eq!(read(&text), read(POD), "{text}");
    }
}

#[test]
fn a_description_may_begin_at_any_line() {
    for (skipped, _) in POD.lines().enumerate().filter(|(_, line)| !line.contains("apiVersion")) {
        let rest: String = POD.split_inclusive('\n').skip(skipped).collect();
        assert_eq!(only(&rest, Kind::Event)["message"], "timed out");
    }
}

#[test]
fn descriptions_in_a_row_and_beside_a_dump_are_kept_apart() {
    let node = "apiVersion: v1\nkind: Node\nmetadata:\n  name: n1\n";
    let more_events = "$ kubectl get events\n1m Warning FailedMount pod/db-0 still\n";
    let text = format!("{node}{POD}{}\n\n{CLAIM}{more_events}{node}", POD.replace("db-0", "db-1"));
    assert_eq!(names(&text, Kind::Pod), ["shop/db-0", "shop/db-1"]);
    assert_eq!(
        (all(&text, Kind::Event).len(), all(&text, Kind::PersistentVolumeClaim).len(), read(&text).objects.len()),
        (3, 1, 2)
    );
}

#[test]
fn a_described_claim_has_its_class_volume_and_deletion() {
    let claim = only(CLAIM, Kind::PersistentVolumeClaim);
    assert_eq!(
        claim["spec"],
        json!({"storageClassName": "fast", "volumeName": "pv-1", "accessModes": ["ReadWriteOnce"]})
    );
    assert_eq!(claim["metadata"]["deletionTimestamp"], "2026-06-01T10:00:00Z");
    assert_eq!(claim["metadata"]["finalizers"], json!(["kubernetes.io/pvc-protection"]));
    assert_eq!(claim["metadata"]["annotations"]["volume.kubernetes.io/storage-provisioner"], "disk.example.com");
}

#[test]
fn described_volumes_and_attachments_are_read() {
    let volume = "Name: pv-1\nStatus: Released\nClaim: shop/data\nReclaim Policy: Retain\nSource:\n  Type: CSI (a volume)\n  Driver: d\n  VolumeHandle: h\n";
    let expected = json!({
        "claimRef": {"namespace": "shop", "name": "data"},
        "csi": {"driver": "d", "volumeHandle": "h"},
        "persistentVolumeReclaimPolicy": "Retain",
    });
    assert_eq!(only(volume, Kind::PersistentVolume)["spec"], expected);

    let attachment = "Name: csi-1\nNamespace:\nAPI Version: storage.k8s.io/v1\nSpec:\n  Attacher: d\n  Node Name: n1\nStatus:\n  \
                      Attach Error:\n    Message: no room\n    Time: 2026-06-01T11:00:00Z\n  Attached: false\n";
    let status = json!({"attached": false, "attachError": {"message": "no room", "time": "2026-06-01T11:00:00Z"}});
    assert_eq!(only(attachment, Kind::VolumeAttachment)["status"], status);
}

#[test]
fn a_workloads_description_is_no_pod() {
    let deployment = "Name: web\nSelector: app=web\nPod Template:\n  Containers:\n   app:\n    Image: app:1\nEvents:\n  \
                      Normal ScalingReplicaSet 5m deployment-controller Scaled up\n";
    assert_refused(deployment, "holds no Kubernetes objects");
}
