"""What a mail server's refusal means: for that mail, and for all the others."""

import re
import smtplib
import ssl

from .failures import Failure

_WRONG_SIGN_IN = (530, 534, 535)  # the operator can mend these, and then the mail should go
# RFC 3463's codes for one address or mailbox, and the words of servers that give none.
_OF_ONE_MAILBOX = re.compile(
    r"\b[45]\.(1\.[0-36]|2\.\d)\b|unknown|no such|not exist|not found|unrouteable|mailbox", re.I
)


def is_permanent(error: Exception) -> bool:
    """Whether the mail server would refuse this mail again."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        codes = [code for code, _ in error.recipients.values()]
    elif isinstance(error, smtplib.SMTPDataError | smtplib.SMTPSenderRefused):
        codes = [error.smtp_code]
    else:
        return isinstance(error, ValueError)  # an address that cannot be written in a header
    return all(code >= 500 and code not in _WRONG_SIGN_IN for code in codes)


def failure_of(error: Exception) -> Failure | None:
    """None if only one recipient's address is at fault, which is no fault of the site's."""
    code, said = _reply_in(error)
    if isinstance(error, smtplib.SMTPNotSupportedError | ssl.SSLError):
        return Failure("insecure", error)
    if not code:
        return Failure("unreachable", error) if isinstance(error, OSError) else None
    is_about_them = (
        isinstance(error, smtplib.SMTPRecipientsRefused) and "sender" not in said.lower()
    )
    if is_about_them and _OF_ONE_MAILBOX.search(said):
        return None
    if isinstance(error, smtplib.SMTPAuthenticationError) or code in _WRONG_SIGN_IN:
        return Failure("sign_in", in_words(error))
    is_about_mail = not isinstance(error, smtplib.SMTPConnectError | smtplib.SMTPHeloError)
    return Failure("refused" if is_about_mail else "unreachable", in_words(error))


def in_words(error: BaseException | None) -> str:
    code, said = _reply_in(error)
    return f"{code} {said}" if code else str(error)


def _reply_in(error: BaseException | None) -> tuple[int, str]:
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        code, said = next(iter(error.recipients.values()))
        return code, said.decode(errors="replace")
    if isinstance(error, smtplib.SMTPResponseException):
        reply = error.smtp_error
        return error.smtp_code, reply if isinstance(reply, str) else reply.decode(errors="replace")
    return 0, ""
