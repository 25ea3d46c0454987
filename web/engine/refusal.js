// What a host throws when it cannot serve a request.

/** Its message is the cause that emend gives to the user. Any other exception is a fault, and ends the engine. */
export class Refusal extends Error {
  /** @param {string} why */
  constructor(why) {
    super(why);
    this.name = "Refusal";
  }
}
