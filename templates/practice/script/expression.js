// The arithmetic that students may type, as in quizgen/maths/expression.py. Nothing is run as code.

const TOKEN =
  / ?(?:((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d{1,3})?)(?![\d._])|([a-z]\w*)|(\*\*|[-+*/^(),]))/gy;
const MAX_DEPTH = 80;
const UNARY_PRECEDENCE = 7;

/** Each operator's precedence and function.
 * @type {Map<string, [number, (a: number, b: number) => number]>} */
const OPERATORS = new Map([
  ["+", [5, (a, b) => a + b]],
  ["-", [5, (a, b) => a - b]],
  ["*", [6, multiplyFactors]],
  ["/", [6, (a, b) => a / b]],
  ["^", [8, Math.pow]],
]);
const FUNCTIONS = new Map([
  ["ln", Math.log],
  ["log2", Math.log2],
  ["log10", Math.log10],
  ["sqrt", Math.sqrt],
]);
const LOGARITHMS = ["ln", "log", "log2", "log10"];

export class ParseError extends Error {}

/** @param {number} value */
function requireFinite(value) {
  if (!(Math.abs(value) < 1e100)) throw new ParseError();
  return value;
}

/** Multiply `a` by `b`, with the convention that 0 log(0) is 0.
 * @param {number} a @param {number} b */
function multiplyFactors(a, b) {
  if ((a === 0 && b === -Infinity) || (a === -Infinity && b === 0)) return 0;
  return a * b;
}

class Evaluator {
  /** @param {string} text @param {number} base the base of a bare `log` */
  constructor(text, base) {
    const matches = [...text.matchAll(TOKEN)];
    if (matches.map(([match]) => match).join("") !== text) throw new ParseError();
    this.base = base;
    this.tokens = matches.map(([, number, name, sign]) => ({
      kind: number ? "number" : name ? "name" : "sign",
      text: number ?? name ?? (sign === "**" ? "^" : sign),
    }));
  }

  get next() {
    return this.tokens[0] ?? { kind: "end", text: "" };
  }

  popToken() {
    const token = this.next;
    this.tokens.shift();
    return token;
  }

  /** @param {string} sign */
  acceptToken(sign) {
    return this.next.text === sign && Boolean(this.popToken());
  }

  /** Parse the comma-separated values after an opening bracket. @param {number} depth */
  parseArguments(depth) {
    const values = [this.parseExpression(0, depth)];
    while (this.acceptToken(",")) values.push(this.parseExpression(0, depth));
    if (!this.acceptToken(")")) throw new ParseError();
    return values;
  }

  /** @param {number} minPrecedence @param {number} depth @returns {number} */
  parseExpression(minPrecedence, depth) {
    let left = this.parseOperand(depth + 1);
    for (;;) {
      const implied = this.next.kind === "name" || this.next.text === "("; // as in 2 log2(3)
      const sign = implied ? "*" : this.next.text;
      const operator = OPERATORS.get(sign);
      if (!operator || operator[0] <= minPrecedence) return left;
      if (!implied) this.popToken();
      const right = this.parseExpression(operator[0] - Number(sign === "^"), depth + 1);
      if (sign !== "*") [left, right].forEach(requireFinite);
      left = requireFinite(operator[1](left, right));
    }
  }

  /** @param {number} depth @returns {number} */
  parseOperand(depth) {
    if (depth > MAX_DEPTH) throw new ParseError();
    const { kind, text } = this.popToken();
    if (kind === "number") return requireFinite(Number(text));
    if (text === "-") return -requireFinite(this.parseExpression(UNARY_PRECEDENCE, depth));
    if (text === "+") return this.parseExpression(UNARY_PRECEDENCE, depth);
    if (text === "(") {
      const values = this.parseArguments(depth);
      if (values.length === 1) return values[0];
    } else if (kind === "name" && this.acceptToken("(")) {
      return this.callFunction(text, this.parseArguments(depth));
    } else if (kind === "name" && this.next.kind === "number") {
      return this.callFunction(text, [requireFinite(Number(this.popToken().text))]); // as in ln 2
    } else if (text === "e") {
      return Math.E;
    }
    throw new ParseError();
  }

  /** @param {string} name @param {number[]} values */
  callFunction(name, values) {
    values.forEach(requireFinite);
    if (LOGARITHMS.includes(name) && values.length === 1 && values[0] === 0) return -Infinity;
    if (name === "log" && values.length <= 2) {
      return requireFinite(Math.log(values[0]) / requireFinite(Math.log(values[1] ?? this.base)));
    }
    const apply = FUNCTIONS.get(name);
    if (!apply || values.length > 1) throw new ParseError();
    return requireFinite(apply(values[0]));
  }
}

/** @param {string} text lower case, with single spaces @param {number} base */
export function evaluateExpression(text, base) {
  const evaluator = new Evaluator(text.trim().replace(/ +/g, " "), base);
  const value = evaluator.parseExpression(0, 0);
  if (evaluator.tokens.length) throw new ParseError();
  return requireFinite(value);
}
