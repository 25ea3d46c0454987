// What system.c asks of Node. Emscripten reads this file, and puts its functions among the wasm's imports.
/* global mergeInto, LibraryManager, FS */

mergeInto(LibraryManager.library, {
  node_isatty: function(fd) {
    return require("tty").isatty(fd);
  },
  node_never_seek: function(fd) {
    FS.streams[fd].seekable = false;
  },
});
