"""Options that several commands share."""

from pathlib import Path

import click

from companion.store.folder import default_folder

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, readable=False),
    default=default_folder,
    envvar="COMPANION_DATA",
    metavar="DIR",
    help="The folder of saves, settings and box files.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
