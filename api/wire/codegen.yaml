package: wire
output: models.gen.go
generate:
  models: true
compatibility:
  always-prefix-enum-values: true
output-options:
  name-normalizer: ToCamelCaseWithInitialisms
  additional-initialisms: [PDF, DOI, URLs]
  exclude-tags: [page, mounted, firecrawl]
