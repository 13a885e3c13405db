apiVersion: v1
kind: Namespace
metadata:
  name: puzzled
  labels:
    pod-security.kubernetes.io/enforce: restricted
    pod-security.kubernetes.io/warn: restricted
---
# Room for the most pods that both autoscalers ask for, and a quarter more during an update.
apiVersion: v1
kind: ResourceQuota
metadata:
  name: puzzled
spec:
  hard:
    pods: "25"
    limits.cpu: "45"
    limits.memory: 85Gi
