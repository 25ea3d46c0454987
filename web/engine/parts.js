// The parts that the page carries within itself, as web/build.js packs them: gzipped, in base64.

/**
 * @param {string} text
 * @returns {Uint8Array<ArrayBuffer>}
 */
function fromBase64(text) {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

/**
 * A new copy each time, so it may be transferred to a worker.
 * @param {"worker" | "engine" | "pdfium" | "data" | "licences"} name
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function part(name) {
  const packed = document.querySelector(`script[data-part="${name}"]`)?.textContent;
  if (!packed) throw new Error(`This copy of the page is incomplete: it lacks its part "${name}".`);
  const stream = new Response(fromBase64(packed)).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}
