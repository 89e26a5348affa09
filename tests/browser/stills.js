// A page that talks to no server, and whose time stands still at `moment`. See stills.py.
globalThis.moment = 0;
globalThis.sent = [];
Date.now = () => 1000 * globalThis.moment;
globalThis.fetch = async (path, { method } = {}) => {
  if (path === "/now") return new Response(`${globalThis.moment}`);
  if (method === "POST" && !path.endsWith("/here")) globalThis.sent.push(path);
  return new Promise(() => {});
};
globalThis.WebSocket = class {
  constructor() {
    this.send();
  }
  send() {
    queueMicrotask(() => this.onmessage?.({ data: "" }));
  }
  close() {}
};

globalThis.showStill = async ([html, moment, assets]) => {
  const [page, styles, clock] = await Promise.all(
    ["client/page", "client/styles", "screens/play/dealt_game/clock"].map(
      (name) => import(`${assets}/${name}.js`),
    ),
  );
  const shown = page.parse(html);
  const scripts = shown.dataset.script?.split(" ").filter(Boolean) ?? [];
  await Promise.all(scripts.map((name) => import(`${assets}/screens/${name}.js`)));
  await styles.stylesFor({ dataset: { styles: `${assets}/screens/frame/all.css` } });
  // An empty page ends whatever the last one was doing.
  page.open(page.parse(`<div id="page" lang="${document.documentElement.lang}"></div>`));
  sessionStorage.clear();
  Object.assign(globalThis, { moment, sent: [] });
  page.open(shown);
  const needsClock = scripts.some((name) => /felt|scenes|directing/.test(name));
  do await new Promise((go) => setTimeout(go));
  while (needsClock && !clock.isSet());
  await document.fonts.ready;
  turtleKingClock.skip(1000);
};
