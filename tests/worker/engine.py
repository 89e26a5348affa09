"""Runs Python in the real engine, as the static site has it."""

import json

from playwright.async_api import async_playwright

from tests.browser.chromium import launch_options
from tests.browser.static_host import StaticHost

_RUN = """async ([release, code, given]) => {
  const { startPython } = await import(`./${release}/worker/python.js`);
  const { python, sheetLibraries } = await startPython();
  sheetLibraries.add(await (await fetch(`${release}/sheet-libraries.zip`)).arrayBuffer());
  const builtins = python.pyimport("builtins"), names = builtins.dict();
  names.set("given", given);
  const json = "import json\\ngiven = json.loads(given)";
  builtins.exec(`${json}\\n${code}\\nanswer = json.dumps(answer)`, names);
  return names.get("answer");
}"""


async def answer_in_the_engine(site, code, given=None):
    """The code reads `given` and sets `answer`."""
    (release,) = site.glob("release-*")
    with StaticHost(site) as host:
        async with async_playwright() as playwright:
            page = await (await playwright.chromium.launch(**launch_options(light=True))).new_page()
            await page.goto(f"{host.url}manifest.json")
            return json.loads(await page.evaluate(_RUN, [release.name, code, json.dumps(given)]))
