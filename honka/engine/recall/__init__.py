"""Stage one: the few hundred poems that are worth a close look."""
