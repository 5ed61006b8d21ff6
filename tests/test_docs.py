import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def test_the_command_reference_is_current():
    script = [sys.executable, ROOT / "scripts" / "write-reference"]
    written = subprocess.run(script, capture_output=True, encoding="utf-8", check=True).stdout
    assert (ROOT / "docs" / "commands.md").read_text("utf-8") == written


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
