"""The models that ship with the engine. README.md says what each is made from."""

from pathlib import Path

SHIPPED = Path(__file__).parent
