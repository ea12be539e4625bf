"""Real servers on loopback."""

import subprocess
from contextlib import contextmanager

import pytest

from benchmarks.installation import POSTGRESQL, free_port
from tests.support import program

needs_postgresql = pytest.mark.skipif(not POSTGRESQL, reason="runs under scripts/with-servers")


class RedisServer:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        line = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port)]
        self.process = subprocess.Popen(
            [*line, "--save", ""], cwd=self.folder, stdout=subprocess.PIPE, text=True
        )
        next(text for text in self.process.stdout if "Ready to accept" in text)

    def kill(self):
        with self.process:
            self.process.kill()


@contextmanager
def running_redis(folder):
    server = RedisServer(folder)
    server.start()
    try:
        yield server
    finally:
        server.kill()


@contextmanager
def running_s3():
    """The variables that point a site at a bucket of moto's S3 server, and that bucket."""
    import boto3
    from moto.server import ThreadedMotoServer

    server = ThreadedMotoServer("127.0.0.1", free_port(), verbose=False)
    server.start()
    variables = {
        "TAGWRIGHT_STORAGE": "s3://tags/site",
        "AWS_ENDPOINT_URL": "http://{}:{}".format(*server.get_host_and_port()),
        "AWS_ACCESS_KEY_ID": "tests",
        "AWS_SECRET_ACCESS_KEY": "tests",
        "AWS_EC2_METADATA_DISABLED": "true",
    }
    s3 = boto3.resource(
        "s3",
        "us-east-1",
        endpoint_url=variables["AWS_ENDPOINT_URL"],
        aws_access_key_id="tests",
        aws_secret_access_key="tests",
    )
    try:
        bucket = s3.create_bucket(Bucket="tags")
        bucket.objects.delete()  # moto's servers share their objects within a process.
        yield variables, bucket
    finally:
        server.stop()


@contextmanager
def running(site, *arguments, **options):
    with site.spawn(*arguments, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
