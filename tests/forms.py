"""Sends a page's form as a browser without scripts would."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.forms, self._select = [], None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "form":
            self.forms.append({"marks": {given.get("action"), given.get("id")}, "fields": {}})
        if not self.forms:
            return
        form = self.forms[-1]
        form["marks"] |= {given.get("name"), given.get("id")}
        if tag == "select":
            self._select = given["name"]
        elif tag == "option" and "selected" in given:
            form["fields"][self._select] = given["value"]
        elif tag == "input" and "name" in given and given.get("type") != "submit":
            if given.get("type") not in ("checkbox", "radio"):
                form["fields"][given["name"]] = given.get("value") or ""
            elif "checked" in given:
                form["fields"][given["name"]] = given.get("value", "on")


def fields_of(response, mark):
    """Of the form with this action, or that holds a control with this name or id."""
    return next(form["fields"] for form in _Forms(response.text).forms if mark in form["marks"])
