// @ts-nocheck: emscripten reads this file, and puts its functions among the wasm's imports. host.h declares them.
/* global mergeInto, LibraryManager, Module */

mergeInto(LibraryManager.library, {
  script_serve: function(request) {
    return Module["onServe"](request);
  },
  script_listen: function(number, message) {
    Module["onMessage"](number, message);
  },
  script_guard: function(seconds, job) {
    Module["onGuard"](seconds, job);
  },
});
