"""What every server does once. The forked ones in forked.py find it done."""

from io import BytesIO

from turtleking.screens.render import environment
from turtleking.server import engine

jinja = environment("en")
for name in jinja.list_templates(extensions=["html"]):
    jinja.get_template(name)

# From memory, since forked processes would share their position in a file.
_build = engine._build
with _build("br") as file:
    file.seek(0)
    _with_brotli = file.read()
engine._build = lambda encoding: BytesIO(_with_brotli) if encoding == "br" else _build(encoding)
