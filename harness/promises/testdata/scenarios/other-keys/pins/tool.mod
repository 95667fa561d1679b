module pins

go 1.26.0

require example.com/tool v1.0.0
