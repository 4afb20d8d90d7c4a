# deploy/release runs this.
version: 2
project_name: adaptlab

before:
  hooks: [go run ./internal/buildengines]

snapshot:
  version_template: "{{ .Env.VERSION }}"

builds:
  - env: [CGO_ENABLED=0]
    goos: [windows, darwin, linux]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    tags: [engines]
    ldflags: [-s -w]

archives:
  - name_template: 'adaptlab-{{ .Version }}-{{ if eq .Os "darwin" }}macos{{ else }}{{ .Os }}{{ end }}-{{ if eq .Arch "amd64" }}x86-64{{ else }}{{ .Arch }}{{ end }}'
    wrap_in_directory: true
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - CHANGELOG.md
      - docs/*
      - examples/*.json
      # This has the recordings' credits and licences.
      - dataset/clips/README.md
      - src: publish/engines/built/notices
        dst: NOTICES.txt

checksum:
  name_template: "adaptlab-{{ .Version }}-SHA256SUMS.txt"
