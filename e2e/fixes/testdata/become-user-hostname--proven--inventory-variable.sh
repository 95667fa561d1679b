# A variable outranks the command line's flag.
vars set ansible_become_user root
