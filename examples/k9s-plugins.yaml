# Shift-Y ("why") diagnoses the selected Pod, claim or node. It needs `kubectl volume-doctor`.
# Copy this file to ~/.config/k9s/plugins/, or merge it into the plugins.yaml that `k9s info` names.
plugins:
  volume-doctor-pod:
    shortCut: Shift-Y
    description: Diagnose volumes
    scopes: [pods]
    command: sh
    background: false
    args:
      - -c
      # k9s pastes its variables in as they are, so they come as arguments and never into the script.
      # Its KUBECONFIG can be a list, which no flag takes, but then it is in the environment already.
      # It clears the screen when the command ends, and takes exit code 1 for a failure.
      - &script |
        file="$1"; shift
        case "$file" in *:*) file= ;; esac
        kubectl volume-doctor diagnose --kubeconfig="$file" "$@"
        printf '\nPress Enter to go back to k9s. '
        read -r _ || true
      - k9s
      - $KUBECONFIG
      - --context=$CONTEXT
      - --namespace=$NAMESPACE
      - pod/$NAME
  volume-doctor-claim:
    shortCut: Shift-Y
    description: Diagnose volumes
    scopes: [persistentvolumeclaims]
    command: sh
    background: false
    args: [-c, *script, k9s, $KUBECONFIG, --context=$CONTEXT, --namespace=$NAMESPACE, pvc/$NAME]
  volume-doctor-node:
    shortCut: Shift-Y
    description: Diagnose volumes
    scopes: [nodes]
    command: sh
    background: false
    args: [-c, *script, k9s, $KUBECONFIG, --context=$CONTEXT, --all-namespaces, node/$NAME]
