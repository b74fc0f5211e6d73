FROM python:3.14-slim

COPY . /source
RUN pip install --no-cache-dir /source && rm -r /source && install -d -m 1777 /cache /files

ENV HOME=/cache XDG_CACHE_HOME=/cache NUMBA_CACHE_DIR=/cache/numba
USER 1000:1000
WORKDIR /files
ENTRYPOINT ["glofin"]
CMD ["--help"]
