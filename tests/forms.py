"""Sends a page's form as a browser without scripts would."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.forms, self._select, self._text = [], None, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.forms.append({"marks": {given.get("action"), given.get("id")}, "fields": {}})
        if not self.forms:
            return
        form = self.forms[-1]
        form["marks"] |= {given.get("name"), given.get("id")}
        if tag == "textarea":
            self._text = given["name"]
        elif tag == "select":
            self._select = given["name"]
        elif tag == "option" and "selected" in given:
            form["fields"][self._select] = given["value"]
        elif tag == "input" and "name" in given and given.get("type") != "submit":
            if given.get("type") not in ("checkbox", "radio"):
                self._send(given["name"], given.get("value") or "")
            elif "checked" in given:
                self._send(given["name"], given.get("value", "on"))

    def handle_data(self, data):
        if self._text:
            self._send(self._text, data)

    def handle_endtag(self, tag):
        self._text = None

    def _send(self, name, value):
        """Several fields of one name become a list."""
        fields = self.forms[-1]["fields"]
        before = fields.get(name)
        fields[name] = (
            value if before is None else [*([before] if isinstance(before, str) else before), value]
        )


def fields_of(response, mark):
    """Of the form with this action, or that holds a control with this name or id."""
    return next(form["fields"] for form in _Forms(response.text).forms if mark in form["marks"])
