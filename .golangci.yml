version: "2"
linters:
  default: standard
  enable: [bodyclose, copyloopvar, errorlint, gocritic, intrange, nilerr, noctx, revive, unconvert, unparam, usestdlibvars]
  exclusions:
    rules:
      # An avo generator reads as assembly only with the instructions unqualified.
      - path: (^|/)engine/lanes/gen/
        text: dot.imports
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [adaptlab]
