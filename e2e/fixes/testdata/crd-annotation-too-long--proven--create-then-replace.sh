# Neither command writes the annotation.
kubectl create -f crd.json
vars set kubectl_verb replace
