package: rest
output: server.gen.go
generate:
  echo-server: true
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
  exclude-tags: [page, mounted]
