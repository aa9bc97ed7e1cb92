"""What Neo4j Browser needs to open on a portal: an address, a style sheet and saved queries."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit
from zipfile import ZipFile

from tagneo.files import PathLike, atomic_write
from tagneo.server.jars import cache_folder
from tagneo.services.lookup import find_tag, open_portal
from tagneo.services.outputs import check_suffix
from tagneo.store.catalog import read_portals
from tagneo.store.connection import Connection
from tagneo.store.cypher import FOLDER
from tagneo.store.server_info import read_example_tags, read_web_settings

SAVED = FOLDER / "browser"


@dataclass(frozen=True)
class Browser:
    """`page` is Browser's address. `url` adds the server, the user and the `opening` command."""

    page: str
    url: str
    opening: str

    def save_queries(self, path: PathLike | None = None) -> Path:
        """Write the zip file that becomes a folder of favourites when dropped on Browser."""
        if path is None:
            cache_folder().mkdir(parents=True, exist_ok=True)
            path = cache_folder() / "tagneo-queries.zip"
        check_suffix(path, (".zip",))
        style = json.dumps(json.loads((SAVED / "style.grass").read_bytes()))
        scripts = {
            "0-parameters.cypher": f"// 0. Choose a portal and tags\n{self.opening}",
            "0-style.cypher": f"// 0. Apply the style\n:style {style}",
            # Otherwise Browser adds every link among a result's tags, and a branch becomes a ball.
            "0-trees.cypher": "// 0. Draw branches as trees\n:config {autoComplete: false}",
            **{file.name: file.read_text("utf-8") for file in sorted(SAVED.glob("*.cypher"))},
        }
        with atomic_write(path) as scratch, ZipFile(scratch, "w") as archive:
            for name, script in scripts.items():
                archive.writestr(f"tagneo/{name}", script)
        return Path(path).expanduser().resolve()


def browser_for(connection: Connection, portal: str | None, tag: str | None) -> Browser:
    """Browser's address, set to a portal and a tag: by default, the first of each."""
    parameters = dict.fromkeys(["portal", "tag", "other"], "")
    if name := portal or next(iter(read_portals(connection)), None):
        store = open_portal(connection, name)
        tags = [*([find_tag(store, tag).name] if tag else []), *read_example_tags(store)]
        parameters |= zip(parameters, [store.name, *dict.fromkeys(tags)], strict=False)
    address, page, opening = connection.address, _page(connection), _opening(parameters)
    # Browser knows no self-signed schemes: the web browser decides whom it trusts.
    server = address.uri.replace("+ssc://", "+s://").replace("://", f"://{address.user}@")
    options = {"dbms": server, "db": address.database, "cmd": "edit", "arg": opening}
    given = {name: value for name, value in options.items() if value}
    return Browser(page, f"{page}?{urlencode(given, quote_via=quote)}", opening)


def _page(connection: Connection) -> str:
    """Browser's page, on the host that we reach the server by, at the port that it names."""
    settings = {"server.http.advertised_address": ":7474"} | read_web_settings(connection)
    scheme = "https" if settings.get("server.https.enabled") == "true" else "http"
    port = settings[f"server.{scheme}.advertised_address"].rpartition(":")[2]
    host = re.sub(r":\d+$", "", urlsplit(connection.address.uri).netloc)
    return f"{scheme}://{host}:{port}/browser/"


def _opening(parameters: Mapping[str, str]) -> str:
    """The command that sets the parameters of the saved queries."""
    values = ", ".join(f"{name}: {_quoted(value)}" for name, value in parameters.items())
    return f":param {{{values}}}"


def _quoted(text: str) -> str:
    """A Cypher string, with escapes for characters that Browser misreads in URLs and scripts."""
    escaped = json.dumps(text, ensure_ascii=False)
    return re.sub(r"[&#%+;/]", lambda sign: f"\\u{ord(sign[0]):04x}", escaped)
