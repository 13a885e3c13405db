apiVersion: apps/v1
kind: Deployment
metadata:
  name: gateway
spec:
  selector:
    matchLabels: {app: gateway}
  template:
    metadata:
      labels: {app: gateway}
    spec:
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 75 # Above --grace and the pause before it.
      securityContext:
        runAsNonRoot: true
        runAsUser: 7117
        runAsGroup: 7117
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: gateway
          image: puzzled
          # Plain text, for an ingress that has the TLS.
          command:
            - puzzle
            - --server=daemon:7117
            - --allow-plaintext
            - web
            - --listen=0.0.0.0:7118
            - --metrics=0.0.0.0:9118
            - --grace=65s
            - --allow-origin=https://games.example # Your site.
          ports:
            - {name: http, containerPort: 7118}
            - {name: metrics, containerPort: 9118}
          readinessProbe:
            httpGet: {path: /, port: http}
            periodSeconds: 5
          livenessProbe:
            httpGet: {path: /, port: http}
            timeoutSeconds: 5
          lifecycle:
            preStop:
              sleep: {seconds: 5} # Until the Service has stopped sending it connections.
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {cpu: "1", memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: gateway
spec:
  selector: {app: gateway}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: gateway
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: gateway}
  minReplicas: 2
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: {type: Utilization, averageUtilization: 70}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: gateway}
