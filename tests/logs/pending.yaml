# A claim that no provisioner has answered.
kind: PersistentVolumeClaim
metadata: {name: new, namespace: shop, uid: $CLAIM, creationTimestamp: "2026-12-01T10:00:00Z"}
spec: {accessModes: [ReadWriteOnce], storageClassName: fast}
status: {phase: Pending}
