# Any field is kept, and none is checked.
jq '.spec.versions[0].schema.openAPIV3Schema = {type: "object", "x-kubernetes-preserve-unknown-fields": true}' crd.json >bare.json
mv bare.json crd.json
