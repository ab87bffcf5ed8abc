"""Line icons, 24 by 24, in the colour of the text around them."""

_LINES = {
    "menu": "M4 6h16M4 12h16M4 18h16",
    "help": "M8.5 9a3.5 3.5 0 1 1 5 3.2q-1.5.8-1.5 2.3M12 19v.1",
    "talk": "M4 5h16v11H11l-5 4v-4H4ZM8 10.5h.1m3.9 0h.1m3.9 0h.1",
    "sound": "M4 10v4h4l5 4V6l-5 4ZM16 9q2 3 0 6M19 6q4 6 0 12",
    "mute": "M4 10v4h4l5 4V6l-5 4ZM17 10l4 4m0-4-4 4",
    "options": "M4 7h3m4 0h9M4 17h9m4 0h3M9 5a2 2 0 1 0 .1 0M15 15a2 2 0 1 0 .1 0",
    "crown": "M5 18 3 7l5.5 4L12 5l3.5 6L21 7l-2 11Z",
    "list": "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
    "bulb": "M9 18h6M10 21h4M9 15a6.5 6.5 0 1 1 6 0Z",
    "voice": "M12 7Q8 4 3 5v13q5-1 9 2 4-3 9-2V5q-5-1-9 2v13",
    "bell": "M5 17h14l-2-3V9A5 5 0 0 0 7 9v5ZM10 20.5h4",
    "key": "M11 12a4 4 0 1 0 0 .1M11 12h10v4m-4-4v3",
    "globe": "M12 3a9 9 0 1 0 .1 0M3 12h18M12 3q-8 9 0 18 8-9 0-18",
    "share": "M12 15V4M8 8l4-4 4 4M5 13v6h14v-6",
    "close": "m6 6 12 12M18 6 6 18",
    "plus": "M12 5v14M5 12h14",
    "first": "M6 5v14M18 5l-8 7 8 7",
    "previous": "m15 5-8 7 8 7",
    "next": "m9 5 8 7-8 7",
    "last": "M18 5v14M6 5l8 7-8 7",
    "play": "M7 4v16l13-8Z",
    "pause": "M8 5v14M16 5v14",
}
ICONS = {
    f"icon-{name}": f'<path d="{d}" fill="none" stroke="currentColor" stroke-width="2.2"/>'
    for name, d in _LINES.items()
}
