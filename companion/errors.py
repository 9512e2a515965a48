"""The one kind of failure that users are shown."""


class CompanionError(Exception):
    """Something the user can put right. The message names the cause, and the fix where there is one."""
