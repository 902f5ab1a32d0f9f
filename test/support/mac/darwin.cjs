// Makes a Node on Linux say that it runs on macOS.
// This one picks its native code by the system's name, so it must be loaded under the true one.
require('libsql');
Object.defineProperty(process, 'platform', { value: 'darwin' });
// The launcher drops NODE_OPTIONS, and starts whichever Node has run `init`.
process.execPath = `${__dirname}/node`;
