ARG GO_IMAGE=golang:1.26

FROM ${GO_IMAGE} AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN ["go", "mod", "download"]
COPY . .
ENV CGO_ENABLED=0
# The image has no Go, so it carries the engine that adaptlab publish puts in a site.
RUN ["go", "run", "./internal/buildengines"]
RUN ["go", "build", "-tags", "engines", "-trimpath", "-ldflags=-s -w", "-o", "/adaptlab", "."]

# One static file and nothing else. The server writes nothing, so it runs with --read-only.
FROM scratch
COPY --from=build /adaptlab /adaptlab
USER 65532:65532
ENV ADAPTLAB_ADDR=:8080
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=5s CMD ["/adaptlab", "health"]
ENTRYPOINT ["/adaptlab"]
