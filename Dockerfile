FROM python:3.11-slim-bookworm
# compose.gpu.yaml names PyPI here, whose torch is built for NVIDIA GPUs.
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu

RUN apt-get update \
    && apt-get install --yes --no-install-recommends libarchive13 libgomp1 \
    && rm -rf /var/lib/apt/lists/*
COPY requirements.txt /src/
RUN pip install --no-cache-dir --no-deps --index-url "$TORCH_INDEX" "$(grep '^torch==' /src/requirements.txt)" \
    && pip install --no-cache-dir --requirement /src/requirements.txt
COPY . /src
RUN pip install --no-cache-dir '/src[japanese,postgres,redis,s3]' \
    && useradd --create-home --uid 1000 riyu \
    && install --directory --owner riyu --mode 700 /data /storage

USER riyu
ENV RIYU_HOME=/data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["riyu"]
CMD ["serve", "--host", "0.0.0.0"]
