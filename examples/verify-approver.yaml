# Makes the API server reject an approval whose approvedBy is not its caller, so that the record can be trusted.
# It needs Kubernetes 1.30.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: volume-doctor-approver
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [volumedoctor.dev]
        apiVersions: [v1alpha1]
        resources: [volumediagnoses]
        operations: [CREATE, UPDATE]
  validations:
    - expression: >-
        !has(object.spec.approval)
        || oldObject != null && has(oldObject.spec.approval) && oldObject.spec.approval == object.spec.approval
        || has(object.spec.approval.approvedBy) && object.spec.approval.approvedBy == request.userInfo.username
      message: spec.approval.approvedBy must be your own user name; approve with `volume-doctor approve`
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: volume-doctor-approver
spec:
  policyName: volume-doctor-approver
  validationActions: [Deny]
