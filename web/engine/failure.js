// What the engine throws when it cannot go on.

const WORDS = {
  memory: "emend ran out of memory",
  depth: "emend ran out of stack: something is nested too deeply, or calls itself without end",
  fault: "emend stopped on a fault of its own",
};

/** After one, every call of that engine throws it again. Load a new engine. */
export class EngineFailure extends Error {
  /**
   * @param {keyof typeof WORDS} kind
   * @param {unknown} [cause]
   */
  constructor(kind, cause) {
    super(kind === "fault" && cause instanceof Error ? `${WORDS.fault} (${cause.message})` : WORDS[kind], {cause});
    this.name = "EngineFailure";
    this.kind = kind;
  }
}

/**
 * @param {unknown} thrown from within the wasm
 * @param {string} printed what C last wrote to standard error
 */
export function failureOf(thrown, printed) {
  if (thrown instanceof EngineFailure) return thrown;
  const said = `${printed} ${thrown instanceof Error ? thrown.message : ""}`;
  // Browsers agree on neither the class nor the words.
  if (/call stack|too much recursion|stack overflow/i.test(said)) return new EngineFailure("depth", thrown);
  if (/out of memory|allocation failed|cannot allocate/i.test(said)) return new EngineFailure("memory", thrown);
  return new EngineFailure("fault", thrown);
}
