"""Loopback servers, and a home, cache and configuration that belong to one test."""

import hashlib
import io
import json
import os
import random
import re
import shutil
import socket
import ssl
import subprocess
import sys
import threading
import zipfile
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from opconform.backends.downloads import machine, maven_repositories, maven_settings, pip_config
from opconform.backends.downloads.cache import Pin
from opconform.backends.nd4j import download as nd4j
from opconform.backends.nnacl import download as nnacl


class Handler(BaseHTTPRequestHandler):
    """Serves `server.files`: bytes are content, a str redirects, an int is a status, a function answers."""

    def do_GET(self):
        self.server.seen.append(SimpleNamespace(path=self.path, headers=self.headers))
        path = urlsplit(self.path).path
        answer = self.server.files.get(path, 404)
        if self.server.login and self.headers["Authorization"] != self.server.login:
            answer = 401
        if callable(answer):
            answer(self)
        elif isinstance(answer, int):
            self.reply(answer)
        elif isinstance(answer, str):
            self.reply(302, headers={"Location": answer})
        elif self.headers["Range"] and self.server.ranges:
            first, last = map(int, self.headers["Range"].removeprefix("bytes=").split("-"))
            self.reply(
                206, answer[first : last + 1], {"Content-Range": f"bytes {first}-{last}/{len(answer)}"}
            )
        else:
            self.reply(200, answer)

    def reply(self, status, body=b"", headers=None):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.server.sent += len(body)
        with suppress(ConnectionError):
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def start(files=(), tls=None):
            server = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
            if tls:
                server.socket = tls.wrap_socket(server.socket, server_side=True)
            server.files, server.seen, server.sent = dict(files), [], 0
            server.ranges, server.login = True, None
            server.host = f"127.0.0.1:{server.server_port}"
            server.url = f"{'https' if tls else 'http'}://{server.host}"
            threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
            stack.callback(server.shutdown)
            return server

        yield start


@pytest.fixture
def tls(home):
    """What a server needs to offer the certificate in the home folder's file `cert`, which nobody trusts."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl to make a certificate")
    command = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=test -addext"
    subprocess.run(
        [*command.split(), "subjectAltName=IP:127.0.0.1"], cwd=home, check=True, capture_output=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(home / "cert", home / "key")
    return context


@pytest.fixture
def dead_host():
    """A port that we hold and do not listen on."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{holder.getsockname()[1]}"


@pytest.fixture(autouse=True)
def public(serve, monkeypatch):
    """Stands in for both default registries."""
    server = serve()
    monkeypatch.setattr(pip_config, "PYPI_SIMPLE_ENDPOINT", f"{server.url}/simple/")
    monkeypatch.setattr(maven_repositories, "DEFAULT_MAVEN_REPOSITORY", f"{server.url}/maven")
    return server


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    for name in list(os.environ):
        if re.match(r"PIP_|XDG_|NETRC|M2_|.*_PROXY$|.*_CA_BUNDLE$", name.upper()):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("OPCONFORM_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("MAVEN_HOME", str(tmp_path / "maven"))
    monkeypatch.setattr(maven_settings, "shutil", SimpleNamespace(which=lambda name: None))
    monkeypatch.setattr(pip_config, "global_folders", lambda: [tmp_path / "etc"])
    monkeypatch.setattr(pip_config, "sys", SimpleNamespace(prefix=tmp_path / "venv", platform=sys.platform))
    return tmp_path


@pytest.fixture
def wheel(monkeypatch):
    """A small wheel, pinned in place of the real one, and the files of an index that offers it."""
    library, padding = random.Random(0).randbytes(100_000), random.Random(1).randbytes(1_000_000)
    build = nnacl.Build(
        Pin("libnnacl.so", hashlib.sha256(library).hexdigest(), len(library)), ("a-b-c", "d-e-f")
    )
    monkeypatch.setattr(nnacl, "BUILDS", {machine.this_platform(): build})

    def pack(members):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return packed.getvalue()

    def page(url):
        return f'<a href="{url}">{build.wheels[1]}</a>'.encode()

    name, member = build.wheels[1], "mindspore/lib/libnnacl.so"
    content = pack({member: library, "nnacl/op.h": b"int op;", "padding": padding})
    files = {"/simple/mindspore/": page(f"../../files/{name}"), f"/files/{name}": content}
    return SimpleNamespace(
        library=library,
        member=member,
        name=name,
        path=f"/files/{name}",
        content=content,
        files=files,
        pack=pack,
        page=page,
    )


@pytest.fixture
def jars(home, monkeypatch):
    """Two jars, locked in place of the real ones, by their paths in a repository."""
    plain, native = b"plain" * 100, b"native" * 50_000

    def entry(coordinates, content):
        return [
            {"coordinates": coordinates, "sha256": hashlib.sha256(content).hexdigest(), "size": len(content)}
        ]

    platforms = {machine.this_platform(): entry("org.demo:core:1.0:cpu", native)}
    lock = {"format": 1, "version": "1.0", "shared": entry("org.demo:api:1.0", plain), "platforms": platforms}
    monkeypatch.setattr(nd4j, "LOCK_FILE", home / "lock.json")
    nd4j.LOCK_FILE.write_text(json.dumps(lock))
    return {"/maven/org/demo/api/1.0/api-1.0.jar": plain, "/maven/org/demo/core/1.0/core-1.0-cpu.jar": native}


@pytest.fixture
def settings(home):
    """Writes settings.xml. Each keyword is a section, given as XML or as a list of its entries' fields."""

    def write(file=".m2/settings.xml", **sections):
        body = ""
        for section, entries in sections.items():
            tag = "proxy" if section == "proxies" else section[:-1]
            if not isinstance(entries, str):
                fields = ("".join(f"<{key}>{value}</{key}>" for key, value in row.items()) for row in entries)
                entries = "".join(f"<{tag}>{row}</{tag}>" for row in fields)
            body += f"<{section}>{entries}</{section}>"
        (home / file).parent.mkdir(parents=True, exist_ok=True)
        (home / file).write_text(f'<settings xmlns="urn:maven-settings">{body}</settings>')

    return write
