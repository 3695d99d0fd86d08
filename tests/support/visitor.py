"""A person's browser, without the browser: cookies, the CSRF token and one kept connection."""

import json
import re
from http.client import HTTPConnection, HTTPException
from http.cookies import SimpleCookie
from typing import Any
from urllib.parse import urlencode
from uuid import uuid4


class Refused(Exception):
    """The server answered, with an error."""


class Visitor:
    def __init__(self, port: int | None, **cookies: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=120)
        self.cookies = {"csrftoken": uuid4().hex} | cookies

    def ask(self, path: str, body: bytes | None = None, **headers: str) -> bytes:
        """Raises `OSError` where no whole answer came. A redirect is not followed."""
        headers |= {"Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items())}
        headers |= {"X-CSRFToken": self.cookies["csrftoken"]}
        try:
            self.connection.request("GET" if body is None else "POST", path, body, headers)
            response = self.connection.getresponse()
            content = response.read()
        except (OSError, HTTPException) as error:
            self.connection.close()
            raise ConnectionError(path) from error
        for line in response.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: one.value for name, one in SimpleCookie(line).items()}
        self.location = response.headers["Location"]
        if response.status >= 400:
            raise Refused(response.status, path, re.sub(rb"<[^>]*>|\s+", b" ", content)[:300])
        return content

    def send(self, path: str, body: Any) -> Any:
        content = json.dumps(body).encode()
        return json.loads(self.ask(path, content, **{"Content-Type": "application/json"}))

    def submit(self, path: str, **fields: object) -> bytes:
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.ask(path, urlencode(fields).encode(), **kind)

    def upload(self, path: str, field: str, name: str, content: bytes) -> bytes:
        edge = uuid4().hex
        head = f'--{edge}\r\nContent-Disposition: form-data; name="{field}"; filename="{name}"'
        body = f"{head}\r\n\r\n".encode() + content + f"\r\n--{edge}--\r\n".encode()
        return self.ask(path, body, **{"Content-Type": f"multipart/form-data; boundary={edge}"})


def signed_in(user: Any, port: int | None) -> Visitor:
    """For a process that has `become` the server's machine."""
    from django.test import Client

    (client := Client()).force_login(user)
    return Visitor(port, sessionid=client.cookies["sessionid"].value)
