"""A child of `honka scan`, which does batches until none is free. Its arguments are comparisons' pks."""

import sys
from contextlib import suppress

from honka.scanning.processes import end_with_parent

if __name__ == "__main__":
    end_with_parent()

    from honka.errors import HonkaError
    from honka.scanning.batches import do_next
    from honka.schema.connection import connect

    # The parent takes over what is left, and reports a failure that it meets too.
    with suppress(HonkaError), connect() as db:
        while do_next(db, list(map(int, sys.argv[1:]))):
            pass
