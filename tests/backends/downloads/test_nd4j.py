import pytest

from opconform.backends.downloads.transfer import basic_auth
from opconform.backends.nd4j import download as nd4j
from opconform.backends.protocol import Setup, UnavailableError


def fetched():
    return [file.read_bytes() for file in nd4j.nd4j_jars(Setup())]


def failure(offline=False, nd4j_jars=None):
    with pytest.raises(UnavailableError, match="--nd4j-jars") as caught:
        nd4j.nd4j_jars(Setup.of({"nd4j-jars": nd4j_jars}, offline))
    return str(caught.value)


@pytest.mark.parametrize("platform", ["linux-x86_64", "linux-arm64", "macosx-arm64"])
def test_the_shipped_lock_has_each_platforms_native_jars_and_no_others(platform):
    lock = nd4j.read_lock()
    names = [jar.pin.name for jar in lock.class_paths[platform]]
    assert len(set(names)) == len(names)
    assert f"nd4j-native-{lock.version}-{platform}.jar" in names
    assert not [name for name in names for other in lock.class_paths.keys() - {platform} if other in name]


def test_a_lock_of_another_format(jars):
    nd4j.LOCK_FILE.write_text('{"format": 2}')
    with pytest.raises(UnavailableError, match="format 2"):
        fetched()


def test_default_repository(public, jars, capsys):
    public.files.update(jars)
    assert fetched() == fetched() == list(jars.values())
    assert len(public.seen) == 2
    assert capsys.readouterr() == ("", "Fetching 2 jars of ND4J 1.0 (0.3 MB)\n")


def test_a_second_try_fetches_only_the_rest(public, jars):
    first, second = jars
    public.files[first] = jars[first]
    public.files[second] = lambda handler: handler.reply(200, b"nat", {"Content-Length": 1000})
    assert "core-1.0-cpu.jar" in failure()
    public.files = {second: jars[second]}
    assert fetched() == list(jars.values())


def test_a_passing_server_error_is_retried(public, jars):
    def busy_once(handler):
        public.files.update(jars)
        handler.reply(503)

    public.files.update(dict.fromkeys(jars, busy_once))
    assert fetched() == list(jars.values())


def test_a_failing_mirror_never_leads_to_the_public_repository(public, serve, jars, settings):
    public.files.update(jars)
    settings(mirrors=[{"id": "work", "mirrorOf": "*", "url": f"http://me:secret@{serve().host}/maven"}])
    message = failure()
    assert "HTTP 404" in message
    assert "secret" not in message
    assert not public.seen


def test_credentials_go_to_the_mirror_and_no_further(serve, jars, settings, monkeypatch):
    storage = serve(jars)
    mirror = serve({path: storage.url + path for path in jars})
    mirror.login = basic_auth("me", "secret")["Authorization"]
    monkeypatch.setenv("WORK_PASSWORD", "secret")
    token = "<httpHeaders><property><name>Token</name><value>t</value></property></httpHeaders>"
    settings(
        mirrors=[{"id": "work", "mirrorOf": "central", "url": f"{mirror.url}/maven/"}],
        servers=[
            {"id": "other", "username": "you", "password": "${env.NOT_SET}"},
            {"id": "work", "username": "me", "password": "${env.WORK_PASSWORD}", "configuration": token},
        ],
    )
    assert fetched() == list(jars.values())
    assert {request.headers["Token"] for request in mirror.seen} == {"t"}
    assert {request.headers[name] for request in storage.seen for name in ("Token", "Authorization")} == {
        None
    }


def test_mirror_in_a_folder(jars, settings, home):
    for path, content in jars.items():
        (home / path[1:]).parent.mkdir(parents=True)
        (home / path[1:]).write_bytes(content)
    settings(mirrors=[{"mirrorOf": "*", "url": "file://${user.home}/maven"}])
    assert fetched() == list(jars.values())


def test_own_jars(home):
    assert "cannot list" in failure(nd4j_jars=home / "absent")
    assert "no .jar file" in failure(nd4j_jars=home)
    for name in ("b.jar", "a.jar", "notes.txt"):
        (home / name).touch()
    assert nd4j.nd4j_jars(Setup.of({"nd4j-jars": home})) == [home / "a.jar", home / "b.jar"]


def test_unsupported_platform(monkeypatch):
    monkeypatch.setattr("platform.system", lambda: "Windows")
    assert "no pinned build for windows" in failure()


def test_an_aarch64_machine_asks_for_the_arm64_jars(monkeypatch, tmp_path):
    monkeypatch.setenv("OPCONFORM_CACHE", str(tmp_path))
    monkeypatch.setattr("platform.system", lambda: "Linux")
    monkeypatch.setattr("platform.machine", lambda: "aarch64")
    asked = []
    monkeypatch.setattr(nd4j, "fetch", lambda jars, *_: asked.extend(jars))
    nd4j.nd4j_jars(Setup())
    assert asked == nd4j.read_lock().class_paths["linux-arm64"]
