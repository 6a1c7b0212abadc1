"""Flags that several sub-commands share."""

from pathlib import Path

import click

mock = click.option(
    "--mock", is_flag=True, help="Use mock pins, with a virtual table on the owner's page."
)
config = click.option(
    "--config", type=click.Path(path_type=Path), metavar="FILE", help="The settings file (TOML)."
)
data = click.option(
    "--data", type=click.Path(path_type=Path), metavar="DIR", help="Where games are saved."
)
seed = click.option("--seed", type=int, metavar="N", help="Make every roll and cue repeatable.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
