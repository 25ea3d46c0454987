// What kind of file some bytes start: the kinds that the library asks about, by libmagic's names for them.

/* eslint-disable no-control-regex */

/** @type {[string, RegExp][]} */
const SIGNATURES = [
  ["application/pdf", /^(\xEF\xBB\xBF|\n)?%PDF-/],
  ["image/png", /^\x89PNG\r\n\x1A\n/],
  ["image/jpeg", /^\xFF\xD8\xFF/],
  ["image/gif", /^GIF8/],
  ["image/tiff", /^(II[*+]\0|MM\0[*+])/],
  ["image/webp", /^RIFF.{4}WEBP/s],
  ["image/heic", /^.{4}ftyp(hei[cxms]|hev[cxms]|mif1|msf1)/s],
  ["image/avif", /^.{4}ftypavi[fs]/s],
  ["image/bmp", /^BM.{12}[\x0C\x10\x28\x34\x38\x40\x6C\x7C]\0\0\0/s],
  ["image/vnd.djvu", /^AT&TFORM/],
  ["application/x-ole-storage", /^\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1/],
  ["application/msword", /^(\xDB\xA5\x2D\0|\x31\xBE\0\0|\xFE[\x32\x34\x37]\0)/],
  ["text/rtf", /^\{\\rtf/],
  ["application/vnd.wordperfect", /^\xFFWPC/],
  ["application/postscript", /^\x04?%!/],
  ["application/x-mobipocket-ebook", /^.{60}BOOKMOBI/s],
  ["application/gzip", /^\x1F\x8B/],
  ["application/x-bzip2", /^BZh/],
  ["application/x-xz", /^\xFD7zXZ\0/],
  ["application/zstd", /^[\x22-\x28]\xB5\x2F\xFD/],
  ["application/x-7z-compressed", /^7z\xBC\xAF\x27\x1C/],
  ["application/x-rar", /^Rar!\x1A\x07/],
  ["application/x-tar", /^.{257}ustar[\0 ]/s],
];

const LONGEST_SIGNATURE = 512;

/** @param {import("./request.js").Request} request */
export function identify(request) {
  const head = String.fromCharCode(...request.bytes("bytes")?.subarray(0, LONGEST_SIGNATURE) ?? []);
  request.answer("type", SIGNATURES.find(([, signature]) => signature.test(head))?.[0] ?? "application/octet-stream");
}
