"""Players' names, which follow the PRECIS profile for nicknames (RFC 8266)."""

from unicodedata import category, normalize

from precis_i18n import get_profile

from canfield._errors import InputError

MAX_LENGTH = 32
_PROFILE = get_profile("NicknameCasePreserved")
# Symbols, which the profile allows, but which are drawn as nothing.
_BLANKS = dict.fromkeys([0x2800, 0xFFFC, 0x1D159], " ")


def new_name(typed: str) -> str:
    """The name as it will be shown."""
    name = " ".join(typed.translate(_BLANKS).split())
    try:
        name = name and _PROFILE.enforce(name)
    except UnicodeEncodeError as error:
        refused = " ".join(f"U+{ord(each):04X}" for each in error.object[error.start : error.end])
        raise InputError(
            f"a name can't have {refused} as its character {error.start + 1}: "
            "it is invisible, or not allowed there"
        ) from None
    if not 0 < len(name) <= MAX_LENGTH or category(name[0]).startswith("M"):
        raise InputError(f"a name must have 1 to {MAX_LENGTH} characters, the first a visible one")
    return name


def folded(name: str) -> str:
    """What no two accounts share."""
    return normalize("NFKC", " ".join(name.split())).casefold()


def likeness(name: str) -> str:
    """What two names share if they are too alike for both to be taken."""
    is_invisible = _PROFILE.base.ucd.default_ignorable
    visible = "".join(each for each in name.translate(_BLANKS) if not is_invisible(ord(each)))
    return folded(folded(visible))  # folding can leave spaces to tidy
