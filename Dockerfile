ARG GO_IMAGE=golang:1.26-bookworm
ARG BASE_IMAGE=debian:bookworm-slim

FROM $GO_IMAGE AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w ${VERSION:+-X main.version=$VERSION}" -o /out/okur ./cmd/okur \
 && bash licenses/collect >/out/THIRD_PARTY_LICENSES

FROM $BASE_IMAGE
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates chromium-headless-shell curl tesseract-ocr tini \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --create-home --shell /usr/sbin/nologin okur \
 && install -d -o okur -g okur /var/cache/okur
COPY --from=build /out/okur /usr/local/bin/
COPY --from=build /out/THIRD_PARTY_LICENSES /src/LICENSE /src/NOTICE /src/docs/sample.pdf /usr/share/doc/okur/
USER 10001:10001

ENV OKUR_LISTEN=:8080 XDG_CACHE_HOME=/var/cache

# The first PDF compiles PDFium, which takes seconds. Any user may read the result.
RUN okur convert /usr/share/doc/okur/sample.pdf && chmod -R a+rX /var/cache/okur

EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s CMD curl -fsS --noproxy '*' "http://127.0.0.1:${OKUR_LISTEN##*:}/healthz"
# tini reaps the processes that Chrome leaves behind.
ENTRYPOINT ["tini", "-s", "--", "okur"]
CMD ["serve"]
