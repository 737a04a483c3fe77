//! A Pod's volumes from the `Volumes:` part of its description.

use serde_json::{Value, json};

use super::describe::{self, Field};

/// The type as described, its field in the API, and the keys that identify the volume with their own fields.
type Source = (&'static str, &'static str, &'static [(&'static str, &'static str)]);

const SOURCES: [Source; 21] = [
    ("PersistentVolumeClaim", "persistentVolumeClaim", &[("ClaimName", "claimName")]),
    ("Secret", "secret", &[("SecretName", "secretName")]),
    ("ConfigMap", "configMap", &[("Name", "name")]),
    ("Projected", "projected", &[]),
    ("DownwardAPI", "downwardAPI", &[]),
    ("EmptyDir", "emptyDir", &[]),
    ("EphemeralVolume", "ephemeral", &[]),
    ("HostPath", "hostPath", &[("Path", "path"), ("HostPathType", "type")]),
    ("CSI", "csi", &[("Driver", "driver")]),
    ("NFS", "nfs", &[("Server", "server"), ("Path", "path")]),
    ("ISCSI", "iscsi", &[("TargetPortal", "targetPortal"), ("IQN", "iqn")]),
    ("RBD", "rbd", &[("RBDImage", "image"), ("RBDPool", "pool")]),
    ("CephFS", "cephfs", &[("Path", "path")]),
    ("Glusterfs", "glusterfs", &[("EndpointsName", "endpoints"), ("Path", "path")]),
    ("FlexVolume", "flexVolume", &[("Driver", "driver")]),
    ("Cinder", "cinder", &[("VolumeID", "volumeID")]),
    ("AWSElasticBlockStore", "awsElasticBlockStore", &[("VolumeID", "volumeID")]),
    ("GCEPersistentDisk", "gcePersistentDisk", &[("PDName", "pdName")]),
    ("AzureDisk", "azureDisk", &[("DiskName", "diskName"), ("DiskURI", "diskURI")]),
    ("AzureFile", "azureFile", &[("SecretName", "secretName"), ("ShareName", "shareName")]),
    ("vSphereVolume", "vsphereVolume", &[("VolumePath", "volumePath")]),
];

pub fn volumes(fields: &[Field<'_>]) -> Vec<Value> {
    let volume = |(name, fields)| {
        let mut volume = source(fields);
        volume["name"] = Value::from(name);
        volume
    };
    describe::entries(fields, &["Type"]).into_iter().map(volume).collect()
}

/// An object with one field, the source that `Type:` names; none if it is not known.
pub fn source(fields: &[Field<'_>]) -> Value {
    let described = describe::value(fields, "Type").and_then(|text| text.split(' ').next());
    let Some(&(_, field, keys)) = SOURCES.iter().find(|(name, ..)| Some(*name) == described) else { return json!({}) };
    let mut source: Value = keys.iter().map(|&(key, field)| (field, describe::value(fields, key))).collect();
    if field == "projected" {
        source["sources"] = fields.iter().filter_map(projection).collect();
    } else {
        for (key, flag) in [("ReadOnly", "readOnly"), ("Optional", "optional")] {
            source[flag] = (describe::value(fields, key) == Some("true")).then_some(true).into();
        }
    }
    json!({ field: source })
}

fn projection(field: &Field<'_>) -> Option<Value> {
    match field.key {
        "ConfigMapName" => Some(json!({ "configMap": { "name": field.value } })),
        "SecretName" => Some(json!({ "secret": { "name": field.value } })),
        "TokenExpirationSeconds" => Some(json!({ "serviceAccountToken": {} })),
        _ => None,
    }
}
