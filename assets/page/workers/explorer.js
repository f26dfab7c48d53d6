/* exported serveExplorer */
// The worker in which our own Python runs. It answers each message with a frame.

async function serveExplorer(python, part, setup) {
  postMessage({ progress: 0.45 });
  python.install(await part("numpy"));
  python.pyimport("numpy");
  postMessage({ progress: 0.75 });
  python.install(await part("ours"));
  const session = python.pyimport("explorer.live.session").warmed_up(python.toPy(setup));
  self.onmessage = ({ data }) => {
    try {
      const began = performance.now();
      postMessage({ frame: session.answer(data), milliseconds: performance.now() - began }); // for the benchmark
    } catch (error) {
      postMessage({ slip: String(error), isFatal: !(error instanceof python.ffi.PythonError) });
    }
  };
  postMessage({ isReady: true });
}
