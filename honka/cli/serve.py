"""`honka serve`."""

import click


@click.command(
    epilog="""\b
Examples:
  honka serve --open                            # for you alone
  honka serve --port 8080 --host 0.0.0.0        # for a class: read-only
  HONKA_TOKEN=… honka serve --host 0.0.0.0      # those with the token may give verdicts"""
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, show_default=True, help="0 takes any free port."
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="The address to listen on. Beyond loopback the site is read-only unless a token is given.",
)
@click.option(
    "--token",
    envvar="HONKA_TOKEN",
    help="Let anyone read, and those who show this secret make changes. "
    "Prefer HONKA_TOKEN, which `ps` does not list.",
)
@click.option(
    "--allow-host",
    "other_names",
    multiple=True,
    metavar="NAME",
    help="Also answer to this host name, such as a proxy's. May be repeated.",
)
@click.option("--read-only", is_flag=True, help="Let anyone read, and nobody make changes.")
@click.option(
    "--private", is_flag=True, help="Ask for the token to read too, whatever the other options say."
)
@click.option("--open", "open_browser", is_flag=True, help="Open the site in your browser.")
@click.option(
    "--workers",
    type=click.IntRange(0, 32),
    help="How many processes answer visitors. By default one more than the cores, up to 6. 0 saves memory.",
)
def serve(
    port: int,
    host: str,
    token: str | None,
    other_names: tuple[str, ...],
    read_only: bool,
    private: bool,
    open_browser: bool,
    workers: int | None,
) -> None:
    """Open the reading room: search, read and review in a browser, with a JSON API.

    Unless you share it, only the link that this prints opens it.
    """
    from honka.web.access import Access
    from honka.web.server import serve

    serve(Access(host, token, other_names, read_only, private), port, open_browser, workers)
