// Python, off the page's own thread. The first message says where Pyodide is; the rest are requests.

async function start(indexURL) {
  const archive = fetch("tracer.zip", { cache: "no-cache" }).then((reply) => reply.arrayBuffer());
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  const pyodide = await loadPyodide({ indexURL });
  pyodide.unpackArchive(await archive, "zip");
  pyodide.pyimport("tracer.web.exercise");
  return pyodide.pyimport("tracer.web.respond").respond_json;
}

onmessage = ({ data }) => {
  const python = start(data);
  python.then(() => postMessage({ ready: true }), () => postMessage({ failed: true }));
  onmessage = async ({ data }) => {
    const respond = await python;
    try {
      postMessage({ reply: respond(data) });
    } catch (error) {
      postMessage({ error: error.message });
    }
  };
};
