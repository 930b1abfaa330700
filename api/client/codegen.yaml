package: client
output: client.gen.go
generate:
  client: true
  models: true
compatibility:
  always-prefix-enum-values: true
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
  additional-initialisms: [PDF, DOI, URLs]
  response-type-suffix: Reply
  prefer-skip-optional-pointer: true
  include-tags: [read, service]
