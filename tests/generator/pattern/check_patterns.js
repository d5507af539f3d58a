// Holds the pattern compiler to node's RegExp, on the corpora's patterns and on seeded random ones.
// Usage: node check_patterns.js ANSWER_PROGRAM CORPORA [COUNT [SEED]]
"use strict";
const { execFileSync } = require("child_process");
const fs = require("fs");
const path = require("path");

const [program, corpora, count = 4000, firstSeed = 1] = process.argv.slice(2);
let seed = Number(firstSeed);

function below(limit) {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return Math.floor((seed / 2 ** 32) * limit);
}
const pick = (items) => items[below(items.length)];
const times = (n, make) => Array.from({ length: n }, make);

function ask(questions) {
  const input = questions.map((question) => JSON.stringify(question)).join("\n");
  return execFileSync(program, { input, maxBuffer: 2 ** 30 }).toString().trim().split("\n").map(JSON.parse);
}

function corpusPatterns() {
  const found = new Set();
  const note = (key, value) => {
    if (key === "pattern" && typeof value === "string") found.add(value);
    if (key === "patternProperties" && value) Object.keys(value).forEach((source) => found.add(source));
    return value;
  };
  const read = (name) => fs.readFileSync(path.join(corpora, name), "utf8");
  for (const folder of ["real-schemas", "json-schema-test-suite"])
    for (const name of fs.readdirSync(path.join(corpora, folder), { recursive: true }).sort())
      if (name.endsWith(".json")) JSON.parse(read(path.join(folder, name)), note);
  for (const name of ["exports.jsonl", "user-reports.jsonl"])
    read(name).trim().split("\n").forEach((line) => JSON.parse(line, note));
  return [...found];
}

const ATOMS = ["a", "a", "b", "b", "c", "-", " ", ".", "é", "🐲", "\\n", "\\d", "\\w", "\\W", "\\s", "\\S", "[ab]",
  "[^a]", "[^]", "[b-é]", "\\p{L}", "\\P{Ll}", "[^\\p{Nd}b]", "\\u{1F432}", "\\ud83d\\udc32", "\\x41"];
const LETTERS = [..."aaaabbbbc- 1Aé🐲\n\u2028"];

function randomTerm(depth) {
  const kind = below(depth ? 12 : 7);
  if (kind === 0) return pick(["^", "$", "\\b", "\\B"]);
  if (kind >= 10) return `(${pick(["?=", "?!", "?<=", "?<!"])}${randomPattern(depth - 1)})`;
  const atom = kind < 7 ? pick(ATOMS) : `(${pick(["", "?:"])}${randomPattern(depth - 1)})`;
  return atom + pick(["", "", "", "", "", "*", "+", "?", "*?", "{2}", "{0,2}", "{1,4}", "{2,}", "{3}", "{3,}", "{0}"]);
}

function randomPattern(depth) {
  return times(pick([1, 1, 1, 2, 3]), () => times(below(4), () => randomTerm(depth)).join("")).join("|");
}

function mutate(text, letters) {
  const characters = [...text];
  for (let edits = below(3); edits >= 0; edits--)
    characters.splice(below(characters.length + 1), below(2), ...times(below(2), () => pick(letters)));
  return characters.join("");
}

// A search from each code point: V8's own also tries between the halves of a surrogate pair.
function oracle(source) {
  try {
    new RegExp(source, "u");
  } catch {
    const legacy = new RegExp(source);
    return (text) => (/[\ud800-\udfff]/.test(text) ? undefined : legacy.test(text));
  }
  const expression = new RegExp(`^[^]*?(?:${source})`, "u");
  return (text) => expression.test(text);
}

function faultsOf(question, answer) {
  const matches = oracle(question.pattern);
  const plain = answer.plain && new RegExp(answer.plain, "u");
  const faults = [];
  question.texts.forEach((text, i) => {
    const verdict = answer.verdicts[i];
    if (matches(text) === !verdict) faults.push(["verdict", text]);
    if (plain && plain.test(text) !== verdict) faults.push(["plain", answer.plain, text]);
    if (answer[verdict ? "matching" : "failing"] === null) faults.push(["said impossible", text]);
  });
  if (typeof answer.matching === "string" && matches(answer.matching) === false) faults.push(["drawn", answer.matching]);
  if (typeof answer.failing === "string" && matches(answer.failing)) faults.push(["drawn to fail", answer.failing]);
  return faults;
}

function check(title, sources, mayRefuse) {
  const drawn = ask(sources.map((pattern) => ({ pattern, texts: [] })));
  const questions = sources.map((pattern, i) => {
    const sample = drawn[i].matching ?? "";
    const near = times(30, () => mutate(sample, [...LETTERS, ...sample, ...pattern]));
    return { pattern, texts: [sample, ...near, ...times(30, () => times(below(8), () => pick(LETTERS)).join(""))] };
  });
  let wrong = 0, refused = 0, matched = 0;
  ask(questions).forEach((answer, i) => {
    const tooLarge = mayRefuse && answer.error?.includes("too large");
    const faults = answer.error ? (tooLarge ? [] : [answer.error]) : faultsOf(questions[i], answer);
    refused += Boolean(answer.error);
    matched += answer.verdicts?.filter(Boolean).length ?? 0;
    if (faults.length && wrong++ < 10) console.error(JSON.stringify([sources[i], faults[0]]));
  });
  console.log(`${title}: ${sources.length} patterns, ${refused} refused, ${wrong} wrong; ${matched} texts matched`);
  if (wrong || !matched || refused > sources.length / 100) process.exitCode = 1;
}

check("corpora", corpusPatterns(), false);
check("random", times(Number(count), () => pick(["", "^"]) + `(?:${randomPattern(2)})` + pick(["", "$"])), true);

function compiles(source, flags) {
  try {
    return Boolean(new RegExp(source, flags));
  } catch {
    return false;
  }
}

// The format takes all that the u flag allows, and nothing that is malformed both with and without it.
function checkRegexFormat(sources) {
  const texts = sources.flatMap((source) => [source, ...times(10, () => mutate(source, [..."()[]{}\\^$*+?|-,<>=!:019kpux"]))]);
  const verdicts = ask([{ format: "regex", texts }])[0].verdicts;
  const withoutUnicodeEscapes = (text) => text.replace(/\\u\{\w+\}/g, "\\u0041").replace(/\\[pP]\{[A-Za-z][\w=]*\}/g, "\\d");
  const hasModifiers = (text) => /\(\?[ims-]+:/.test(text); // newer than some releases of node
  const wrong = texts.filter((text, i) =>
    verdicts[i] ? !compiles(text, "u") && !compiles(withoutUnicodeEscapes(text), "") && !hasModifiers(text) : compiles(text, "u"));
  const accepted = verdicts.filter(Boolean).length;
  console.log(`the format regex: ${accepted} of ${texts.length} texts accepted, ${wrong.length} wrong`, ...wrong.slice(0, 10));
  if (wrong.length || !accepted || accepted === texts.length) process.exitCode = 1;
}

checkRegexFormat([...corpusPatterns(), ...times(Number(count), () => randomPattern(2))]);
