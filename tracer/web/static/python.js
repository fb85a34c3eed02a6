// Reaches tracer.web.respond: on the server that sent this page, or on Pyodide in a worker.

export function connect(pyodideUrl, say) {
  const send = pyodideUrl ? inBrowser(pyodideUrl, say) : onServer;
  return async (request) => {
    try {
      return JSON.parse(await send(JSON.stringify(request)));
    } catch (error) {
      return { error: error.message, field: "text" };
    }
  };
}

async function onServer(body) {
  const reply = await fetch("respond", { method: "POST", body }).catch(() => null);
  if (reply?.ok) return reply.text();
  throw new Error(reply?.status === 413 ? "This is too long for the page." : "No answer came. Is tracer serve still running?");
}

function inBrowser(pyodideUrl, say) {
  say("Python is loading…");
  const worker = new Worker("worker.js", { type: "module" });
  const waiting = [];
  let failure = null;
  const fail = () => {
    failure = new Error("Python could not be loaded. Check the connection, and reload the page.");
    say(failure.message);
    for (const { reject } of waiting.splice(0)) reject(failure);
  };
  worker.onerror = fail;
  worker.onmessage = ({ data }) => {
    if (data.failed) fail();
    else if (data.ready) say("");
    else if (data.error) waiting.shift().reject(new Error(data.error));
    else waiting.shift().resolve(data.reply);
  };
  worker.postMessage(new URL(pyodideUrl, location.href).href);
  return (body) =>
    new Promise((resolve, reject) => {
      if (failure) return reject(failure);
      waiting.push({ resolve, reject });
      worker.postMessage(body);
    });
}
