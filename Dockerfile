FROM python:3.14-slim AS build
# Set to [omemo] for encrypted XMPP, whose libraries are under the AGPL.
ARG EXTRAS=""
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY bot bot
COPY plugins plugins
RUN python -m venv /opt/prebrief \
    && /opt/prebrief/bin/pip install --no-cache-dir --constraint constraints.txt ".${EXTRAS}" \
    && /opt/prebrief/bin/pip uninstall --yes pip

FROM python:3.14-slim
RUN useradd --uid 10001 --home-dir /data --no-create-home prebrief \
    && install -d -o prebrief -g prebrief -m 700 /data
COPY --from=build /opt/prebrief /opt/prebrief
ENV PATH=/opt/prebrief/bin:$PATH PREBRIEF_HOME=/data
USER 10001
VOLUME /data
HEALTHCHECK --interval=60s --timeout=10s --start-period=120s CMD ["prebrief", "health"]
ENTRYPOINT ["prebrief"]
CMD ["run"]
