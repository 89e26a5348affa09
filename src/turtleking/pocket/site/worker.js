// Runs the app. Each message is a request, and gets one answer with the same number.
import { startPython } from "./python.js";
import { bridge } from "./store.js";

const ready = startPython().then(({ carrier, compiled }) => {
  postMessage({ started: true, compiled });
  return carrier.Carrier(bridge, (game, revision) => postMessage({ game, revision }));
});

onmessage = async ({ data: { number, request, upload } }) => {
  try {
    const answer = await (await ready).send(JSON.stringify(request), upload);
    const [about, body] = answer.toJs();
    answer.destroy();
    postMessage({ number, ...JSON.parse(about), body });
  } catch (error) {
    console.error(error);
    postMessage({ number, failed: true });
  }
};
