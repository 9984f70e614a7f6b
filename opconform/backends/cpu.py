"""What Linux says about this machine's CPU. Other systems say nothing."""

import re
from pathlib import Path

CPU_INFO = Path("/proc/cpuinfo")


def cpu_facts() -> dict[str, str]:
    text = CPU_INFO.read_text() if CPU_INFO.exists() else ""
    return dict(re.findall(r"^(model name|flags|Features)\s*: (.*)$", text, re.MULTILINE))


def cpu_flags() -> list[str]:
    facts = cpu_facts()
    return facts.get("flags", facts.get("Features", "")).split()
