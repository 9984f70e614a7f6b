"""Resolve ND4J's class path with Maven, and rewrite the lock that ships in the package."""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ND4J_VERSION = "1.0.0-M2.1"
PLATFORMS = ("linux-x86_64", "linux-arm64", "macosx-arm64")
NATIVE_ROOTS = (
    f"org.nd4j:nd4j-native:{ND4J_VERSION}",
    "org.bytedeco:openblas:0.3.19-1.5.7",
    "org.bytedeco:javacpp:1.5.7",
)
PLAIN_ROOTS = ("org.slf4j:slf4j-nop:1.7.36",)
LIST_GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:list"
LOCK = Path(__file__).resolve().parents[1] / "opconform/backends/nd4j/nd4j.lock.json"


def dependency(root: str, classifier: str = "") -> str:
    group, artifact, version = root.split(":")
    return (
        f"<dependency><groupId>{group}</groupId><artifactId>{artifact}</artifactId>"
        f"<version>{version}</version><classifier>{classifier}</classifier></dependency>"
    )


def pom(platform: str) -> str:
    dependencies = [dependency(root, classifier) for root in NATIVE_ROOTS for classifier in ("", platform)]
    dependencies += [dependency(root) for root in PLAIN_ROOTS]
    return (
        "<project><modelVersion>4.0.0</modelVersion><groupId>opconform</groupId><artifactId>lock</artifactId>"
        f"<version>1</version><dependencies>{''.join(dependencies)}</dependencies></project>"
    )


def resolve(platform: str) -> dict[str, Path]:
    """The class path, as files by group:artifact:version[:classifier]."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(pom(platform))
        options = [
            "-DincludeScope=runtime",
            "-DoutputAbsoluteArtifactFilename",
            "-DoutputFile=list.txt",
            # ND4J's own POMs would otherwise add the native jars of the machine that runs Maven.
            f"-Djavacpp.platform={platform}",
        ]
        command = ["mvn", "--batch-mode", "--quiet", "--strict-checksums", LIST_GOAL, *options]
        subprocess.run(command, cwd=folder, check=True)
        listing = Path(folder, "list.txt").read_text()
    jars = {}
    for line in listing.splitlines():
        if ":jar:" in line:
            group, artifact, _, *classifier, version, _, file = line.split(" -- ")[0].strip().split(":")
            jars[":".join([group, artifact, version, *classifier])] = Path(file)
    return jars


def pin(coordinates: str, file: Path) -> dict[str, str | int]:
    content = file.read_bytes()
    return {"coordinates": coordinates, "sha256": hashlib.sha256(content).hexdigest(), "size": len(content)}


def main() -> None:
    if not shutil.which("mvn"):
        sys.exit("Rewriting the lock needs Maven: put mvn on PATH.")
    try:
        resolved = {platform: resolve(platform) for platform in PLATFORMS}
    except subprocess.CalledProcessError:
        sys.exit("Maven could not resolve the class path. The lock is unchanged.")
    shared = set.intersection(*map(set, resolved.values()))
    lock = {
        "format": 1,
        "version": ND4J_VERSION,
        "shared": [pin(name, resolved[PLATFORMS[0]][name]) for name in sorted(shared)],
        "platforms": {
            platform: [pin(name, jars[name]) for name in sorted(jars.keys() - shared)]
            for platform, jars in resolved.items()
        },
    }
    LOCK.write_text(json.dumps(lock, indent=2) + "\n")
    print(f"Wrote {LOCK}")


if __name__ == "__main__":
    main()
