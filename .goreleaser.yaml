version: 2
project_name: okur

before:
  hooks:
    - bash -c "licenses/collect >THIRD_PARTY_LICENSES"

builds:
  - main: ./cmd/okur
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X main.version={{.Version}}"]
    mod_timestamp: "{{.CommitTimestamp}}"

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files: [README.md, "CHANGELOG*", LICENSE, NOTICE, THIRD_PARTY_LICENSES, openapi.yaml, docs]

changelog:
  disable: true
