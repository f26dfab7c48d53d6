/* exported serveGuest */
// The worker in which a student's program runs. The page ends it if it does not answer in time.

const ALARM = 14; // SIGALRM
const ALARM_EVERY = 40; // milliseconds
const MOST_WRITTEN = 100e6; // bytes in one run, as its files are held in memory
const SMALL = 150e6; // bytes. A worker never gives memory back, so a larger one is replaced.

async function serveGuest(python, part) {
  python.install(await part("guest"));
  const guest = python.pyimport("guest");
  let [memory, written, due, looks, hasNumpy] = [Infinity, [0, 0], Infinity, 0, false];

  // Python looks here for a signal now and then. No other thread can put one here, so the look reads the clock.
  python.setInterruptBuffer({
    get 0() {
      if (++looks % 20 || performance.now() < due) return 0;
      due = performance.now() + ALARM_EVERY;
      return ALARM;
    },
    set 0(_) {},
  });
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + 65536 * pages > memory) throw new RangeError("it has had its share");
    return grow.call(this, pages);
  };
  const write = python.FS.write;
  python.FS.write = (stream, buffer, offset, length, ...rest) => {
    const kind = Number(stream.path.startsWith("/streams/")); // so that there is room left to tell of it
    if ((written[kind] += length) > MOST_WRITTEN) throw new python.FS.ErrnoError(python.ERRNO_CODES.ENOSPC);
    return write(stream, buffer, offset, length, ...rest);
  };

  self.onmessage = async ({ data: request }) => {
    const sources = Object.entries(request.files).filter(([path]) => path.startsWith(request.folder));
    written = [0, 0];
    if (!hasNumpy && sources.some(([, data]) => atob(data).includes("numpy"))) {
      python.install(await part("numpy"));
      hasNumpy = python.pyimport("numpy");
    }
    postMessage({ hasBegun: true });
    [memory, due] = [request.memory, 0];
    try {
      guest.run(JSON.stringify(request), (told) => postMessage({ told }));
      due = Infinity;
      postMessage(python._module.HEAP8.length < SMALL ? { isReady: true } : { isSpoilt: true });
    } catch (error) {
      const isTooDeep = /call stack|recursion/i.test(error.message);
      postMessage({ told: JSON.stringify({ status: 1, errors: String(error), isTooDeep }), isSpoilt: true });
    }
  };
  postMessage({ isReady: true });
}
