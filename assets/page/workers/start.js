/* global _createPyodideModule, unpack, serveExplorer, serveGuest */
// Both workers run one script: Pyodide's, and then this folder's. WebKit would let them import nothing.

const HERE = "https://page.invalid/"; // a name that can never be on a network

async function startPython(files, fail) {
  // Pyodide asks for its files by address. The page's policy would refuse any real request.
  self.fetch = async (address) =>
    new Response(files.get(String(address).replace(HERE, "")), {
      headers: { "Content-Type": "application/wasm" },
    });
  // It would only log this failure, and then wait for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(fail);
  const python = await self.loadPyodide({
    indexURL: HERE,
    createPyodideModule: _createPyodideModule,
    lockFileContents: new TextDecoder().decode(files.get("pyodide-lock.json")),
    jsglobals: Object.create(null),
    enableRunUntilComplete: false,
    env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" },
  });
  python.install = (library) => {
    for (const [name, bytes] of library) {
      const path = `${python._api.sitePackages}/${name}`;
      python.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      python.FS.writeFile(path, bytes);
    }
  };
  return python;
}

self.onmessage = async ({ data: { parts, setup } }) => {
  const fail = (error) => postMessage({ failure: String(error) });
  const part = (name) => unpack(parts[name]);
  try {
    const python = await startPython(await part("python"), fail);
    await (setup ? serveExplorer(python, part, setup) : serveGuest(python, part));
  } catch (error) {
    fail(error);
  }
};
