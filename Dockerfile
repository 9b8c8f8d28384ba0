FROM python:3.14-slim

COPY pyproject.toml constraints.txt README.md /src/
COPY bot /src/bot
COPY cogs /src/cogs
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --uid 10001 standpat \
    && install -d -o standpat -g standpat /data

USER standpat
WORKDIR /data
ENV DATABASE_PATH=/data/standpat.db
VOLUME /data
HEALTHCHECK --interval=60s --timeout=20s --start-period=120s CMD ["standpat", "status"]
ENTRYPOINT ["standpat"]
