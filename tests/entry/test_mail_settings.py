import ssl
import subprocess

import pytest
from aiosmtpd.smtp import AuthResult

from benchmarks.installation import Installation
from tagger_site import environment
from tests.entry.smtp import link_in, mail_server
from tests.support import program


@pytest.mark.parametrize("url", ["host:25", "smtp://", "http://a:secret@b", "smtp://a:secret/@b"])
def test_a_wrong_address_is_refused_without_repeating_it(url, monkeypatch):
    monkeypatch.setenv("EMAIL_URL", url)
    with pytest.raises(SystemExit, match="must look like") as refusal:
        environment.mail_server()
    assert "secret" not in str(refusal.value)


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_a_password_goes_only_over_tls_to_a_server_that_is_trusted(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    line = [program("openssl"), *request.split(), "-keyout", key, "-out", certificate]
    subprocess.run(line, check=True, capture_output=True)
    tls, logins = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    tls.load_cert_chain(certificate, key)

    def admit(server, session, envelope, mechanism, login):
        logins.append(tuple(login))
        return AuthResult(success=True)

    with mail_server(tls_context=tls, authenticator=admit) as inbox:
        site = Installation(
            tmp_path / "data",
            EMAIL_URL=f"smtp://me%40example.org:p%2Fw@127.0.0.1:{inbox.port}",
            TAGWRIGHT_URL="https://tags.example.org",
        )
        site.output("migrate")
        assert "CERTIFICATE_VERIFY_FAILED" in site.run("invite", "bo@example.org").stderr
        site.environment["SSL_CERT_FILE"] = str(certificate)
        assert site.output("invite", "bo@example.org") == ""
    assert logins == [(b"me@example.org", b"p/w")]
    assert inbox[0]["From"] == "Tagwright <tagwright@tags.example.org>"
    assert link_in(inbox[0]).startswith("https://tags.example.org/join/?")
