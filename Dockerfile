FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 TAGWRIGHT_DATA_DIR=/data
# The dependencies come first, so that a change of code does not install them again.
COPY requirements.txt /tmp/
RUN pip install --no-cache-dir -r /tmp/requirements.txt
RUN --mount=target=/source pip install --no-cache-dir /source \
    && useradd --create-home tagwright \
    && install -d -o tagwright -m 700 /data /storage

USER tagwright
WORKDIR /data
EXPOSE 8000
ENTRYPOINT ["tagwright"]
CMD ["serve", "--host", "0.0.0.0"]
