version: "2"

linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, modernize, nolintlint, revive, unconvert, unparam]
  settings:
    errcheck:
      exclude-functions:
        - crypto/rand.Read
        # It has checked the refusal that it returns.
        - github.com/okur-reader/okur/reader_test.mustRefuse
    # Imports flow one way: cmd -> rest, mcp -> wire -> service -> reader -> leaves.
    depguard:
      rules:
        below-api:
          files: ["**/reader/**", "**/render/**", "**/robotscache/**", "**/internal/**", "!$test"]
          deny:
            - { pkg: github.com/okur-reader/okur/api, desc: only cmd and api import api }
        below-rest:
          files: ["**/api/wire/**", "**/api/service/**", "**/api/web/**", "**/api/mcp/**", "!$test"]
          deny:
            - { pkg: github.com/okur-reader/okur/api/rest, desc: only cmd imports rest }
            - { pkg: github.com/okur-reader/okur/api/mcp, desc: only cmd imports mcp }
        service:
          files: ["**/api/service/**", "!$test"]
          deny:
            - { pkg: github.com/okur-reader/okur/api, desc: the service knows no way in }
        browser:
          files: ["!**/cmd/**", "!**/render/**", "!$test"]
          deny:
            - { pkg: github.com/okur-reader/okur/render, desc: cmd hands the browser to the reader }
            - { pkg: github.com/chromedp, desc: only render links chromedp }
        leaves:
          # siterules is no leaf: it reads the operator's file into the reader's SiteRule.
          files: ["**/internal/**", "!**/internal/siterules/**", "**/reader/*/**", "!$test"]
          deny:
            - { pkg: github.com/okur-reader/okur/reader$, desc: the reader imports its leaves }
        parsers:
          files: ["**/internal/format/**", "**/internal/html/**", "!**/internal/html/challenge/**", "**/internal/charsets/**", "**/reader/*/**", "!$test"]
          deny:
            - { pkg: net/http, desc: parsers never touch the network }
            - { pkg: github.com/okur-reader/okur/internal/fetch, desc: parsers never touch the network }
        stand-alone:
          files: ["**/robotscache/**", "**/api/client/**", "**/reader/document/**", "**/reader/turn/**", "**/internal/fetch/**", "!$test"]
          deny:
            - { pkg: github.com/okur-reader/okur, desc: this package imports no other of Okur's }
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
