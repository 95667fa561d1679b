# Every field stays, without its documentation.
jq 'del(.. | .description?)' crd.json >short.json
mv short.json crd.json
