"""What a person sees and taps: `await handle(request, games)` gives a response."""

from turtleking.screens.messages import Request, Response, Site
from turtleking.screens.routes import handle

__all__ = ["Request", "Response", "Site", "handle"]
