- name: Start etcd on every host
  hosts: all
  gather_facts: false
  vars:
    etcd_start_seconds: 20
  tasks:
    - name: Limit the time that etcd has to start
      ansible.builtin.lineinfile:
        path: /etc/systemd/system/etcd.service
        regexp: ^TimeoutStartSec=
        insertafter: ^Type=
        line: TimeoutStartSec={{ etcd_start_seconds }}

    - name: Start etcd
      ansible.builtin.systemd_service:
        name: etcd
        state: started
        daemon_reload: true
