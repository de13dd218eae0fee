"""Writes commands.md from the commands' own help."""

from pathlib import Path

import click

from honka.cli.main import honka

PAGE = Path(__file__).with_suffix(".md")
INTRODUCTION = """\
# Commands

`make docs` writes this page from each command's `--help`.

- Data goes to standard output, and notes and progress to standard error.
- `--format jsonl` prints one object for each query, in order. `--format csv` prints one row for each result.
- A terminal is shown `�` for each control character in a text or a note. CSV that goes to a file or a pipe
  keeps them, and JSON Lines escapes them.
- Bad input exits with a status other than 0, and one message. With `--file`, a bad line gives
  `{"query": …, "error": …, "code": …, "params": …}`, the other lines are still answered, and the status
  is 1. [Codes](reading-room.md#json-api) are those of the JSON API.
- Errors, notes and a scan's summary are in Japanese when the locale is (`LC_ALL`, `LC_MESSAGES` or `LANG`).
  `HONKA_LANG=ja` or `HONKA_LANG=en` overrides it. Help, results and progress bars are in English.
- A poem's id is `corpus:number`, such as `kokin:49`. `古今49` and `新古今集 245` work too.

For shell completion, put one of these lines in your shell's start-up file:

```sh
eval "$(_HONKA_COMPLETE=bash_source honka)"      # ~/.bashrc
eval "$(_HONKA_COMPLETE=zsh_source honka)"       # ~/.zshrc
_HONKA_COMPLETE=fish_source honka | source       # ~/.config/fish/config.fish
```
"""


def contexts(command=honka, name="honka", parent=None):
    """A context for the command and for each below it."""
    context = click.Context(command, parent, name, **command.context_settings, terminal_width=100)
    yield context
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            yield from contexts(command.get_command(context, child), child, context)


def page():
    sections = (
        f"## {context.command_path}\n\n```text\n{context.get_help()}\n```\n" for context in contexts()
    )
    return "\n".join([INTRODUCTION, *sections])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
