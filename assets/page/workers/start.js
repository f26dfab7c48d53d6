// Starts Pyodide in a worker, from the page's own files.

const HERE = "https://page.invalid/"; // a name that can never be on a network

export async function startPython(files, load, fail) {
  // Pyodide asks for its files by address. The page's policy would refuse any real request.
  self.fetch = async (address) =>
    new Response(files.get(String(address).replace(HERE, "")), {
      headers: { "Content-Type": "application/wasm" },
    });
  // It would only log this failure, and then wait for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(fail);
  const [{ loadPyodide }, core] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  const python = await loadPyodide({
    indexURL: HERE,
    createPyodideModule: core.default,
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
