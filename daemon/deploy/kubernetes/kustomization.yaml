# kubectl apply --kustomize THIS_FOLDER
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: puzzled
resources: [namespace.yaml, daemon.yaml, gateway.yaml]
images:
  - name: puzzled
    newName: puzzled # Where you have pushed the image.
    newTag: 0.3.0
