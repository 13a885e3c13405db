apiVersion: apps/v1
kind: Deployment
metadata:
  name: daemon
spec:
  selector:
    matchLabels: {app: daemon}
  template:
    metadata:
      labels: {app: daemon}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 75 # Above --grace.
      securityContext:
        runAsNonRoot: true
        runAsUser: 7117
        runAsGroup: 7117
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: daemon
          image: puzzled
          # Plain text, since a gRPC probe has no TLS. The network policy says who may call.
          command:
            - puzzled
            - --listen=0.0.0.0:7117
            - --metrics=0.0.0.0:9117
            - --allow-plaintext
            - --grace=65s
            - --plugin-dir=/plugins
            - --plugin-dir=/usr/lib/puzzled/plugins
          ports:
            - {name: grpc, containerPort: 7117}
            - {name: metrics, containerPort: 9117}
          startupProbe:
            grpc: {port: 7117}
            periodSeconds: 2
            failureThreshold: 30
          readinessProbe:
            grpc: {port: 7117}
            periodSeconds: 5
          livenessProbe:
            grpc: {port: 7117}
            timeoutSeconds: 5
          # The daemon fits its threads and its limits on memory to these.
          resources:
            requests: {cpu: "2", memory: 4Gi}
            limits: {cpu: "2", memory: 4Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: plugins, mountPath: /plugins, readOnly: true}
            - {name: tables, mountPath: /var/cache/tables}
      volumes:
        - name: plugins
          persistentVolumeClaim: {claimName: plugins, readOnly: true}
        - name: tables
          emptyDir: {sizeLimit: 5Gi} # The cache keeps 2 GiB, and needs room to write.
---
# Your own plugins. The daemon refuses a folder that anyone may write to.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: plugins
spec:
  accessModes: [ReadWriteMany]
  resources:
    requests: {storage: 1Gi}
---
# Headless, so that clients see each daemon. An ordinary Service balances connections, not calls.
apiVersion: v1
kind: Service
metadata:
  name: daemon
spec:
  clusterIP: None
  selector: {app: daemon}
  ports:
    - {name: grpc, port: 7117, appProtocol: grpc}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: daemon
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: daemon}
  minReplicas: 2
  maxReplicas: 16
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 60}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: daemon
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: daemon}
---
# Only this namespace may call a daemon, any may read its metrics, and it may call nobody.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: daemon
spec:
  podSelector:
    matchLabels: {app: daemon}
  policyTypes: [Ingress, Egress]
  ingress:
    - from: [{podSelector: {}}]
      ports: [{port: grpc}]
    - from: [{namespaceSelector: {}}]
      ports: [{port: metrics}]
