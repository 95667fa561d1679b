apiVersion: kuberepro.io/v1
title: A bad setting is not refused
cause: None, since it is only loaded.
bed: {preset: kubespray, mirror: {script: "true"}}
trigger: [{run: "true"}]
action: [{render: roles/etcd/templates/etcd.env.j2}]
symptom: {unhealthy: true}
health: {means: it is refused, refuses: is not supported}
