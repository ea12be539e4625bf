FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 TAGWRIGHT_DATA_DIR=/data
WORKDIR /app
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN python -m compileall -q . \
    && useradd --create-home tagwright \
    && install -d -o tagwright -m 700 /data /storage

USER tagwright
EXPOSE 8000
ENTRYPOINT ["python", "manage.py"]
CMD ["serve", "--host", "0.0.0.0"]
