# Build from the top of the checkout: docker build -f deploy/Dockerfile -t airboss .
FROM python:3.15-slim

COPY pyproject.toml README.md /src/
COPY bot /src/bot
COPY migrations /src/migrations
RUN pip install --no-cache-dir /src \
    && useradd --system airboss \
    && install -d -o airboss -m 700 /data

USER airboss
WORKDIR /data
VOLUME /data
ENTRYPOINT ["airboss"]
CMD ["run"]
