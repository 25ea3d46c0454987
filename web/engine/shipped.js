// The only files that the engine has of its own: the shipped templates, sources and amendments, from a zip.

import {unzipSync} from "fflate";

export const DATA_FOLDER = "/share/emend";

/**
 * Without "." and "..". A relative path stays one, and so names nothing here.
 * @param {string} path
 */
function plain(path) {
  /** @type {string[]} */
  const steps = [];
  for (const step of path.split("/")) {
    if (step === "..") steps.pop();
    else if (step && step !== ".") steps.push(step);
  }
  return (path.startsWith("/") ? "/" : "") + steps.join("/");
}

/**
 * @param {Uint8Array} data
 * @returns {Map<string, Uint8Array>} by their whole paths
 */
export function unpackShipped(data) {
  return new Map(Object.entries(unzipSync(data)).map(([name, bytes]) => [`${DATA_FOLDER}/${name}`, bytes]));
}

/**
 * @param {Map<string, Uint8Array>} files
 * @returns {import("./request.js").Servers}
 */
export function fileServers(files) {
  /** @type {Map<string, Set<string>>} */
  const folders = new Map();
  for (const path of files.keys()) {
    const steps = path.split("/");
    for (let depth = 2; depth < steps.length; depth++) {
      const folder = steps.slice(0, depth).join("/");
      folders.set(folder, (folders.get(folder) ?? new Set()).add(steps[depth]));
    }
  }
  /** @param {import("./request.js").Request} request */
  const pathOf = (request) => plain(request.text("path") ?? "");

  return {
    data: (request) => request.answer("path", DATA_FOLDER),
    read(request) {
      const bytes = files.get(pathOf(request));
      if (bytes) request.answer("bytes", bytes);
    },
    look(request) {
      const path = pathOf(request);
      if (files.has(path)) request.answer("kind", "file");
      if (folders.has(path)) request.answer("kind", "folder");
    },
    resolve(request) {
      const path = pathOf(request);
      if (files.has(path) || folders.has(path)) request.answer("path", path);
    },
    list(request) {
      for (const name of folders.get(pathOf(request)) ?? []) request.answer("name", name);
    },
  };
}
