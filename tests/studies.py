"""Saved studies, and ways to alter them behind the program's back."""

import json
import zipfile
from pathlib import Path

FIXTURES = Path(__file__).parent / "fixtures"


def rewrite(path, change):
    """Pass each member's name and bytes through `change`. None drops the member."""
    with zipfile.ZipFile(path) as archive:
        members = {name: change(name, archive.read(name)) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():
            if data is not None:
                archive.writestr(name, data)


def edit_record(path, change):
    def edited(name, data):
        if name != "study.json":
            return data
        record = json.loads(data)
        change(record)
        return json.dumps(record)

    rewrite(path, edited)


def record_in(path):
    with zipfile.ZipFile(path) as archive:
        return json.loads(archive.read("study.json"))
