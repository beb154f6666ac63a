# An image that holds squall and its driver. docs/install.md says how to build and run it.
ARG BASE=debian:13-slim

FROM ${BASE} AS build
COPY . /source
RUN /source/scripts/package

FROM ${BASE}
COPY --from=build /source/build/squall_*.deb /tmp/
RUN apt-get update \
 && apt-get install --yes --no-install-recommends /tmp/squall_*.deb git \
 && rm -rf /tmp/squall_*.deb /var/lib/apt/lists/*
ENV XDG_CACHE_HOME=/tmp/cache
USER 65534:65534
WORKDIR /project
CMD ["squall", "run"]
